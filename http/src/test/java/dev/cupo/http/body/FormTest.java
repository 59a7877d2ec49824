package dev.cupo.http.body;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FormTest {
    private static Map<String, List<String>> fields(String type, String body) throws BodyException {
        return Form.fields(body.getBytes(UTF_8), HeaderValue.parse(type), UTF_8);
    }

    @Test
    void onlyTheTwoTypesOfFormAreForms() {
        assertThat(Form.isForm("Multipart/Form-Data; boundary=b")).isTrue();
        assertThat(Form.isForm("application/json")).isFalse();
    }

    @Test
    void aQuotedParameterHidesNoOther() {
        assertThat(HeaderValue.parse("form-data; filename=\"a\\\"; name=b\"; name=user")
                        .parameters())
                .isEqualTo(Map.of("filename", "a\"; name=b", "name", "user"));
    }

    @Test
    void aFormHasTenThousandFieldsAtMost() throws BodyException {
        String most = "a=1&".repeat(9_999) + "a=1";
        assertThat(fields(Form.URL_ENCODED, most).get("a")).hasSize(10_000);
        assertThatExceptionOfType(BodyException.class).isThrownBy(() -> fields(Form.URL_ENCODED, most + "&b"));

        String part = "--b\r\nContent-Disposition: form-data; name=a\r\n\r\n1\r\n";
        assertThatExceptionOfType(BodyException.class)
                .isThrownBy(() -> fields(Form.MULTIPART + "; boundary=b", part.repeat(10_001) + "--b--"));
    }
}
