package dev.cupo.examples.documents;

import dev.cupo.http.Admission;
import dev.cupo.servlet.ServletCupo;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import jakarta.servlet.ServletContext;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The business, as MCP tools. A refusal of {@link Admission#require} is left to propagate. */
record Tools(ServletContext servletContext) {
    private static final String ADMISSION = "admission";
    private static final JsonMapper JSON = JsonMapper.shared();

    private record Parameter(String name, String type, boolean required) {
        static final Parameter COMPANY = new Parameter("company_id", "string", true);
        static final Parameter DOCUMENT = new Parameter("document_id", "string", true);
    }

    static McpTransportContext contextOf(HttpServletRequest request) {
        return McpTransportContext.create(Map.of(ADMISSION, ServletCupo.admission(request)));
    }

    List<SyncToolSpecification> all() {
        return List.of(
                tool(
                        "list_companies",
                        "Lists the companies that the key can act for.",
                        (admission, arguments) ->
                                List.of(ApiError.found(admission.facts().get("owner")))),
                tool(
                        "create_document",
                        "Issues a document, and waits for its verdict for `wait` seconds, by default 10.",
                        (admission, arguments) ->
                                new Issuer(admission, servletContext).issue(JSON.treeToValue(arguments, Draft.class)),
                        Parameter.COMPANY,
                        new Parameter("buyer", "string", true),
                        new Parameter("total", "integer", true),
                        new Parameter("wait", "integer", false)),
                tool(
                        "get_document",
                        "Reads a document.",
                        (admission, arguments) -> document(admission).view(),
                        Parameter.COMPANY,
                        Parameter.DOCUMENT),
                tool(
                        "resend_document",
                        "Mails an accepted document to its buyer again.",
                        (admission, arguments) -> {
                            Document document = document(admission);
                            return document.mail(document.buyersAddress());
                        },
                        Parameter.COMPANY,
                        Parameter.DOCUMENT));
    }

    private static Document document(Admission admission) {
        return Directory.DEMO
                .named(admission.facts())
                .document(ApiError.found(admission.facts().get("document_id")));
    }

    private static SyncToolSpecification tool(
            String name, String description, BiFunction<Admission, JsonNode, Object> work, Parameter... parameters) {
        Tool tool =
                Tool.builder(name, schema(parameters)).description(description).build();
        return new SyncToolSpecification(tool, (context, call) -> {
            try {
                Admission admission = (Admission) Objects.requireNonNull(context.get(ADMISSION));
                return result(work.apply(admission, JSON.valueToTree(call.arguments())), false);
            } catch (ApiError error) {
                return result(error.getResponse().getEntity(), true);
            }
        });
    }

    private static Map<String, Object> schema(Parameter... parameters) {
        return Map.of(
                "type",
                "object",
                "properties",
                Stream.of(parameters).collect(Collectors.toMap(Parameter::name, each -> Map.of("type", each.type))),
                "required",
                Stream.of(parameters)
                        .filter(Parameter::required)
                        .map(Parameter::name)
                        .toList());
    }

    private static CallToolResult result(Object value, boolean isError) {
        return CallToolResult.builder()
                .addTextContent(JSON.writeValueAsString(value))
                .isError(isError)
                .build();
    }
}
