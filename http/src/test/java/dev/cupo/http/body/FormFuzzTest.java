package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cupo.testing.FuzzTarget;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;

/** Any body can be read as a form, and any text comes back from a form as it went in. */
class FormFuzzTest extends FuzzTarget {
    private static final HeaderValue SIMPLE = HeaderValue.parse(Form.URL_ENCODED);
    private static final HeaderValue MULTIPART = HeaderValue.parse(Form.MULTIPART + "; boundary=b");

    @Override
    protected void check(byte[] input) throws BodyException {
        List<FormPart> parts = Multipart.parse(input, MULTIPART, ISO_8859_1).orElse(List.of());
        assertThat(parts.stream().mapToInt(FormPart::size).sum()).isBetween(0, input.length);
        assertThat(Form.fields(input, MULTIPART, ISO_8859_1)).hasSizeLessThanOrEqualTo(parts.size());
        assertThat(Form.fields(input, SIMPLE, ISO_8859_1)).doesNotContainKey("");

        String text = new String(input, ISO_8859_1);
        Map<String, List<String>> fields = Map.of("a", List.of(text));
        assertThat(fields("a=" + URLEncoder.encode(text, ISO_8859_1), SIMPLE)).isEqualTo(fields);
        if (!("\r\n" + text).contains("\r\n--b")) {
            String body = "--b\r\nContent-Disposition: form-data; name=a\r\n\r\n" + text + "\r\n--b--";
            assertThat(fields(body, MULTIPART)).isEqualTo(fields);
        }
    }

    private static Map<String, List<String>> fields(String body, HeaderValue type) throws BodyException {
        return Form.fields(body.getBytes(ISO_8859_1), type, ISO_8859_1);
    }
}
