package dev.cupo.openapi;

import io.swagger.v3.core.filter.AbstractSpecFilter;
import io.swagger.v3.core.model.ApiDescription;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.headers.Header;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.IntegerSchema;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.responses.ApiResponses;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds the limits to a Swagger Core document. Name it, or a subclass, as the configuration's {@code filterClass}.
 * Swagger makes one for each request, and each shows the policy of that moment.
 */
public class SwaggerFilter extends AbstractSpecFilter {
    private final Api.Edition edition = Rendezvous.edition();

    @Override
    public Optional<Operation> filterOperation(
            Operation operation,
            ApiDescription api,
            Map<String, List<String>> params,
            Map<String, String> cookies,
            Map<String, List<String>> headers) {
        return Optional.of(edition.of(api.getMethod(), api.getPath())
                .map(addendum -> amend(operation, addendum))
                .orElse(operation));
    }

    /** A copy, because Swagger keeps the original for the next request. */
    private static Operation amend(Operation own, Addendum addendum) {
        ApiResponses declared = Objects.requireNonNullElseGet(own.getResponses(), ApiResponses::new);
        ApiResponses responses = new ApiResponses().extensions(declared.getExtensions());
        responses.putAll(addendum.responses(declared, SwaggerFilter::refusal, SwaggerFilter::withHeaders));
        return new Operation()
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

    private static ApiResponse refusal(String description, @Nullable Example example) {
        ApiResponse response = new ApiResponse().description(description);
        return example == null
                ? response
                : response.content(
                        new Content().addMediaType(example.mediaType(), new MediaType().example(example.value())));
    }

    private static ApiResponse withHeaders(ApiResponse own, List<Addendum.Header> added) {
        if (own.get$ref() != null) {
            return own;
        }
        Map<String, Header> headers = Addendum.copy(own.getHeaders());
        added.forEach(header -> headers.putIfAbsent(
                header.name(),
                new Header()
                        .description(header.description())
                        .schema(header.isInteger() ? new IntegerSchema().format("int64") : new StringSchema())));
        return new ApiResponse()
                .description(own.getDescription())
                .headers(headers)
                .content(own.getContent())
                .links(own.getLinks())
                .extensions(own.getExtensions());
    }
}
