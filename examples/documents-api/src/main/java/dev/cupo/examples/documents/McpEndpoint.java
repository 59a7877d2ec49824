package dev.cupo.examples.documents;

import dev.cupo.servlet.ServletCupo;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.DefaultServerTransportSecurityValidator;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import jakarta.servlet.ServletException;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Serves the {@link Tools} over Streamable HTTP with the official MCP SDK, which knows nothing of Cupo. */
@WebServlet("/mcp")
public final class McpEndpoint extends HttpServlet {
    private final transient HttpServletStatelessServerTransport transport =
            HttpServletStatelessServerTransport.builder()
                    .httpHeaderValidator(
                            DefaultServerTransportSecurityValidator.builder().build())
                    .contextExtractor(Tools::contextOf)
                    .build();

    @Override
    public void init() {
        McpServer.sync(transport)
                .serverInfo("documents-api", "1")
                .immediateExecution(true)
                .tools(new Tools(getServletContext()).all())
                .build();
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
            throws ServletException, IOException {
        if (ServletCupo.admission(request).facts().get("owner") == null) {
            response.setHeader("WWW-Authenticate", "Bearer");
            response.setStatus(HttpServletResponse.SC_UNAUTHORIZED);
        } else {
            transport.service(request, response);
        }
    }

    @Override
    public void destroy() {
        transport.destroy();
    }
}
