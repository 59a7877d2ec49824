package dev.cupo.openapi;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASFactory;
import org.eclipse.microprofile.openapi.OASFilter;
import org.eclipse.microprofile.openapi.models.OpenAPI;
import org.eclipse.microprofile.openapi.models.Operation;
import org.eclipse.microprofile.openapi.models.PathItem;
import org.eclipse.microprofile.openapi.models.Paths;
import org.eclipse.microprofile.openapi.models.headers.Header;
import org.eclipse.microprofile.openapi.models.media.Schema;
import org.eclipse.microprofile.openapi.models.responses.APIResponse;
import org.eclipse.microprofile.openapi.models.responses.APIResponses;
import org.jspecify.annotations.Nullable;

/**
 * Adds the limits to a MicroProfile OpenAPI document. This jar names it in {@code mp.openapi.filter}; a filter of the
 * application's own extends it, or calls {@link #filterOpenAPI} last.
 */
public class MicroProfileFilter implements OASFilter {
    private static final Method SET_TYPE = Stream.of(Schema.class.getMethods())
            .filter(method -> List.of("setType", "addType").contains(method.getName()))
            .filter(method -> List.of(method.getParameterTypes()).equals(List.of(Schema.SchemaType.class)))
            .findFirst()
            .orElseThrow();

    private record Place(String path, PathItem item, PathItem.HttpMethod method, Operation original) {
        /** The operation is replaced whole, because the server may be reading it. */
        void write(Api.Edition edition) {
            item.setOperation(
                    method,
                    edition.of(method.name(), path)
                            .map(addendum -> amend(original, addendum))
                            .orElse(original));
        }
    }

    @Override
    public void filterOpenAPI(OpenAPI document) {
        List<Place> places = new ArrayList<>();
        Paths paths = document.getPaths();
        Addendum.copy(paths == null ? null : paths.getPathItems())
                .forEach((path, item) -> item.getOperations()
                        .forEach((method, operation) -> places.add(new Place(path, item, method, operation))));
        Rendezvous.keepCurrent(edition -> places.forEach(place -> place.write(edition)));
    }

    private static Operation amend(Operation own, Addendum addendum) {
        APIResponses declared = own.getResponses() != null ? own.getResponses() : OASFactory.createAPIResponses();
        APIResponses responses = OASFactory.createAPIResponses().extensions(declared.getExtensions());
        addendum.responses(declared.getAPIResponses(), MicroProfileFilter::refusal, MicroProfileFilter::withHeaders)
                .forEach(responses::addAPIResponse);
        return OASFactory.createOperation()
                .tags(own.getTags())
                .summary(own.getSummary())
                .description(addendum.description(own.getDescription()))
                .externalDocs(own.getExternalDocs())
                .operationId(own.getOperationId())
                .parameters(own.getParameters())
                .requestBody(own.getRequestBody())
                .responses(responses)
                .callbacks(own.getCallbacks())
                .deprecated(own.getDeprecated())
                .security(own.getSecurity())
                .servers(own.getServers())
                .extensions(addendum.extensions(own.getExtensions()));
    }

    private static APIResponse refusal(String description, @Nullable Example example) {
        APIResponse response = OASFactory.createAPIResponse().description(description);
        return example == null
                ? response
                : response.content(OASFactory.createContent()
                        .addMediaType(
                                example.mediaType(),
                                OASFactory.createMediaType().example(example.value())));
    }

    private static APIResponse withHeaders(APIResponse own, List<Addendum.Header> added) {
        if (own.getRef() != null) {
            return own;
        }
        Map<String, Header> headers = Addendum.copy(own.getHeaders());
        added.forEach(header -> headers.putIfAbsent(
                header.name(),
                OASFactory.createHeader()
                        .description(header.description())
                        .schema(schema(header.isInteger() ? Schema.SchemaType.INTEGER : Schema.SchemaType.STRING))));
        return OASFactory.createAPIResponse()
                .description(own.getDescription())
                .headers(headers)
                .content(own.getContent())
                .links(own.getLinks())
                .extensions(own.getExtensions());
    }

    /** By reflection, because version 4 of the API replaced {@code setType} with {@code addType}. */
    private static Schema schema(Schema.SchemaType type) {
        Schema schema = OASFactory.createSchema();
        try {
            SET_TYPE.invoke(schema, type);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("This server's OpenAPI model does not take a type", e);
        }
        return schema;
    }
}
