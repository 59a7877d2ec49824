package dev.cupo.http.body;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Bytes that a client sent, as Cupo reads them and as an application would. */
public final class Payload implements Entity {
    private static final JsonMapper USUAL = JsonMapper.shared();
    private static final JsonMapper STRICT = JsonMapper.builder(JsonFactory.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .streamReadConstraints(
                            StreamReadConstraints.builder().maxNestingDepth(100).build())
                    .build())
            .build();

    private final byte[] bytes;

    public Payload(byte[] bytes) {
        this.bytes = bytes;
    }

    public RequestBody asBody() {
        return new RequestBody(header -> List.of(), () -> this, () -> Bound.ofBuffer(1 << 20));
    }

    /** What an application with Jackson's defaults gets. */
    public Optional<JsonNode> asJson() {
        return read(USUAL);
    }

    /** Whether it is JSON that every parser reads alike. */
    public boolean isPlainJson() {
        return read(STRICT).isPresent();
    }

    private Optional<JsonNode> read(JsonMapper mapper) {
        try {
            return Optional.of(mapper.readTree(bytes));
        } catch (JacksonException | NumberFormatException malformed) {
            return Optional.empty();
        }
    }

    @Override
    public InputStream open() {
        return new ByteArrayInputStream(bytes);
    }

    @Override
    public void restore(byte[] read) {}
}
