package dev.cupo.cli;

import dev.cupo.limit.PolicyException;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** What a {@code web.xml} has to do with Cupo. */
record Descriptor(Map<String, String> parameters, List<Declared> filters, List<Declared> servlets) {
    record Declared(String name, String className, Map<String, String> parameters, List<String> mappings) {}

    static Descriptor of(Map<String, String> parameters) {
        return new Descriptor(parameters, List.of(), List.of());
    }

    static Descriptor read(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            DocumentBuilder parser = factory.newDocumentBuilder();
            // An old descriptor names a DTD. Neither that nor any other outside entity is fetched.
            parser.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            parser.setErrorHandler(new DefaultHandler());
            Element application = parser.parse(in).getDocumentElement();
            if (!application.getLocalName().equals("web-app")) {
                throw new IOException(file + " is no web.xml: its root element is " + application.getLocalName());
            }
            return new Descriptor(
                    parameters(application, "context-param"),
                    declared(application, "filter"),
                    declared(application, "servlet"));
        } catch (SAXException | ParserConfigurationException e) {
            String line = e instanceof SAXParseException at ? ", line " + at.getLineNumber() : "";
            throw new IOException(file + line + ": " + e.getMessage(), e);
        }
    }

    private static List<Declared> declared(Element application, String tag) {
        return elements(application, tag)
                .map(element -> {
                    String name = text(element, tag + "-name");
                    List<String> mappings = elements(application, tag + "-mapping")
                            .filter(mapping -> text(mapping, tag + "-name").equals(name))
                            .flatMap(mapping -> elements(mapping, "url-pattern"))
                            .map(pattern -> pattern.getTextContent().strip())
                            .toList();
                    return new Declared(
                            name, text(element, tag + "-class"), parameters(element, "init-param"), mappings);
                })
                .toList();
    }

    private static Map<String, String> parameters(Element parent, String tag) {
        Map<String, String> parameters = new HashMap<>();
        elements(parent, tag).forEach(parameter -> {
            String name = text(parameter, "param-name");
            if (parameters.put(name, text(parameter, "param-value")) != null) {
                throw new PolicyException(List.of(name + ": It is given twice as a " + tag + ". Keep one."));
            }
        });
        return parameters;
    }

    private static String text(Element parent, String tag) {
        return elements(parent, tag)
                .findFirst()
                .map(element -> element.getTextContent().strip())
                .orElse("");
    }

    private static Stream<Element> elements(Element parent, String tag) {
        NodeList found = parent.getElementsByTagNameNS("*", tag);
        return IntStream.range(0, found.getLength()).mapToObj(index -> (Element) found.item(index));
    }
}
