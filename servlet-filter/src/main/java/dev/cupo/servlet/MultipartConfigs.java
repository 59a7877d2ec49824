package dev.cupo.servlet;

import jakarta.servlet.MultipartConfigElement;
import jakarta.servlet.ServletContext;
import jakarta.servlet.ServletRegistration;
import jakarta.servlet.annotation.MultipartConfig;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;

/** Finds a servlet's multipart configuration, which the servlet API can set but not tell. */
final class MultipartConfigs {
    private static final String JETTY_ATTRIBUTE = "org.eclipse.jetty.multipartConfig";

    private MultipartConfigs() {}

    /** That of the request's servlet; one with no limits if none is to be found. */
    static MultipartConfigElement of(HttpServletRequest request) throws IOException {
        if (request.getAttribute(JETTY_ATTRIBUTE) instanceof MultipartConfigElement config) {
            return config;
        }
        ServletContext context = request.getServletContext();
        String servlet = Bridge.servletName(request);
        String attribute = MultipartConfigs.class.getName() + "." + servlet;
        if (context.getAttribute(attribute) instanceof MultipartConfigElement known) {
            return known;
        }
        MultipartConfigElement config = inWebXml(servlet, context)
                .or(() -> annotated(servlet, context))
                .orElseGet(() -> new MultipartConfigElement(""));
        context.setAttribute(attribute, config);
        return config;
    }

    private static Optional<MultipartConfigElement> inWebXml(String servlet, ServletContext context)
            throws IOException {
        try (InputStream xml = context.getResourceAsStream("/WEB-INF/web.xml")) {
            if (xml == null) {
                return Optional.empty();
            }
            DocumentBuilder parser = DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder();
            parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            NodeList configs = parser.parse(xml).getElementsByTagName("multipart-config");
            for (int i = 0; i < configs.getLength(); i++) {
                Element owner = (Element) configs.item(i).getParentNode();
                if (text(owner, "servlet-name", "").equals(servlet)) {
                    return Optional.of(new MultipartConfigElement(
                            text(owner, "location", ""),
                            Long.parseLong(text(owner, "max-file-size", "-1")),
                            Long.parseLong(text(owner, "max-request-size", "-1")),
                            0));
                }
            }
            return Optional.empty();
        } catch (ParserConfigurationException | SAXException e) {
            throw new IOException("web.xml cannot be read for its multipart-config", e);
        }
    }

    private static String text(Element parent, String tag, String otherwise) {
        NodeList found = parent.getElementsByTagName(tag);
        return found.getLength() == 0
                ? otherwise
                : found.item(0).getTextContent().strip();
    }

    private static Optional<MultipartConfigElement> annotated(String servlet, ServletContext context) {
        ServletRegistration registration = context.getServletRegistration(servlet);
        if (registration == null || registration.getClassName() == null) {
            return Optional.empty();
        }
        try {
            Class<?> type = Class.forName(registration.getClassName(), false, context.getClassLoader());
            return Optional.ofNullable(type.getAnnotation(MultipartConfig.class))
                    .map(MultipartConfigElement::new);
        } catch (ClassNotFoundException oneOfTheServers) {
            return Optional.empty();
        }
    }
}
