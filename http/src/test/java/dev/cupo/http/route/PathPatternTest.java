package dev.cupo.http.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathPatternTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            '  /api/* ',              /api/*
            post   /v1//invoices/,    POST /v1/invoices
            Post | put|POST /x,       POST|PUT /x
            /docs/{ id }/deliver,     /docs/{id}/deliver
            /a/**,                    /a/*
            POST *,                   POST /*
            /,                        /
            /v1/docs:batch,           /v1/docs:batch
            propfind /dav/*,          PROPFIND /dav/*
            tool   Resend_document,   TOOL Resend_document
            TOOL *,                   TOOL *
            """)
    void spacesAndLetterCaseAreTidied(String text, String tidy) {
        assertThat(PathPattern.parse(text)).hasToString(tidy).isEqualTo(PathPattern.parse(tidy));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',                   starts with /
            api/x,                starts with /
            GET api,              starts with /
            https://a.example/x,  starts with /
            /api*,                * is a whole segment
            *.json,               * is a whole segment
            /a/**/b,              * is a whole segment
            /docs/{id:\\d+},      no regular expression
            /docs/{id}.json,      a variable is a whole segment
            /docs/{},             a variable is a whole segment
            /docs/:id,            {id}
            /{id}/{id},           appears twice
            /search?q=1,          query
            /a;v=1,               matrix
            /a/../b,              resolved
            /a/%2e,               resolved
            /a/* /b/*,            commas
            /a|/b,                commas
            PSOT /x,              is not an HTTP method
            GET POST /x,          join several with |
            GET,                  needs a path
            TOOL,                 name of one tool
            TOOL send_*,          name of one tool
            TOOL a b,             name of one tool
            """)
    void whatCouldNeverMatchIsRefusedWithItsCause(String text, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> PathPattern.parse(text))
                .withMessageContainingAll("'" + text + "'", cause);
    }

    @Test
    void tellsItsParts() {
        PathPattern pattern = PathPattern.parse("put|post /{company}/*/{id}/*");

        assertThat(pattern.methods()).containsExactly("PUT", "POST");
        assertThat(pattern.path()).isEqualTo("/{company}/*/{id}/*");
        assertThat(pattern.variables()).containsExactly("company", "id");
        assertThat(pattern.tool()).isNull();
        assertThat(PathPattern.parse("TOOL send").tool()).isEqualTo("send");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            /api/*,      /api
            /api/*,      POST /api/{id}/*
            /docs/{id},  /docs/d1
            GET /x,      HEAD /x
            GET|PUT /x,  PUT /x
            TOOL *,      TOOL send
            /*,          TOOL *
            """)
    void theBroaderCoversTheNarrower(String broad, String narrow) {
        assertThat(PathPattern.parse(broad).covers(PathPattern.parse(narrow))).isTrue();
        assertThat(PathPattern.parse(narrow).covers(PathPattern.parse(broad))).isFalse();
    }
}
