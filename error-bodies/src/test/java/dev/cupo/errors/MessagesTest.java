package dev.cupo.errors;

import static dev.cupo.errors.Samples.RETRY_AT;
import static dev.cupo.errors.Samples.retryIn18Seconds;
import static dev.cupo.errors.Samples.twentyPerMinute;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.ResourceBundle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessagesTest {
    @ParameterizedTest
    @CsvSource({
        "1,SECONDS,per second,por segundo",
        "1,MINUTES,per minute,por minuto",
        "5,MINUTES,every 5 minutes,cada 5 minutos",
        "24,HOURS,every 24 hours,cada 24 horas",
        "1,DAYS,per day,al día",
        "2,WEEKS,every 2 weeks,cada 2 semanas",
        "1,MONTHS,per month,al mes"
    })
    void periods(long count, ChronoUnit unit, String english, String spanish) {
        assertThat(new RatePeriod(count, unit).inWords("en")).isEqualTo(english);
        assertThat(new RatePeriod(count, unit).inWords("es")).isEqualTo(spanish);
    }

    @ParameterizedTest
    @CsvSource({
        "1,1 second,1 segundo",
        "300,300 seconds,300 segundos",
        "601,11 minutes,11 minutos",
        "86400,24 hours,24 horas",
        "259201,4 days,4 días"
    })
    void waitsAreRoundedUp(long seconds, String english, String spanish) {
        Refusal.Builder refusal = twentyPerMinute().retryAfter(seconds, RETRY_AT);

        assertThat(explain("en", null, refusal).message()).endsWith(" in " + english + ".");
        assertThat(explain("es", null, refusal).message()).endsWith(" en " + spanish + ".");
    }

    @Test
    void aQuotaOfOneIsSingular() {
        assertThat(explain("en", null, twentyPerMinute().quota(1)).message()).contains("1 request per minute");
        assertThat(explain("es", null, twentyPerMinute().quota(1)).message()).contains("1 solicitud por minuto");
    }

    @Test
    void spanishHasEveryEnglishPhrase() {
        assertThat(ResourceBundle.getBundle("dev.cupo.errors.messages", Locale.forLanguageTag("es"))
                        .keySet())
                .isEqualTo(ResourceBundle.getBundle("dev.cupo.errors.messages", Locale.ENGLISH)
                        .keySet());
    }

    @Test
    void aTemplateIsFilledOnce() {
        Refusal.Builder refusal = retryIn18Seconds()
                .field("{quota}")
                .messages(
                        Map.of("es", "{label}: {quota} {period}, {retry_after} = {wait}; {field} { } {{quota}} l'a {"));

        assertThat(explain("es", null, refusal).message())
                .isEqualTo("writes: 20 por minuto, 18 = 18 segundos; {quota} { } {20} l'a {");
    }

    @Test
    void aTemplateThatPromisesAWaitGivesWayWhenThereIsNone() {
        Explanation explanation = explain("auto", "fr", twentyPerMinute().messages(Map.of("fr", "{retry_after} s")));

        assertThat(explanation.message()).isEqualTo("You have reached the limit of 20 requests per minute.");
        assertThat(explanation.language()).isEqualTo("en");
    }

    @Test
    void findsUnknownPlaceholders() {
        assertThat(ErrorBodies.unknownPlaceholder("{quota} {period} {retry_after} {wait} {label} {field} {}"))
                .isEmpty();
        assertThat(ErrorBodies.unknownPlaceholder("{quota} {retry-after} {x}")).contains("retry-after");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                                         | en
            ES-co                        | es
            de, es;q=0.5, en;q=0.4       | es
            en;q=0.25 , es ; q=0.3       | es
            en-GB, es                    | en
            es;q=0                       | en
            de, *                        | en
            pt-BR                        | pt
            ;;,,-,q=,en;q=x,en;q=0.-1,es | es
            """)
    void followsAcceptLanguage(String header, String language) {
        assertThat(explain("auto", header, twentyPerMinute()).language()).isEqualTo(language);
    }

    @Test
    void readsOnlyTheStartOfAHugeHeader() {
        assertThat(explain(null, "es," + "x-".repeat(500_000), twentyPerMinute())
                        .language())
                .isEqualTo("es");
        assertThat(explain(null, "de,".repeat(500_000) + "es", twentyPerMinute())
                        .language())
                .isEqualTo("en");
        assertThat(explain(null, "-".repeat(500_000), twentyPerMinute()).language())
                .isEqualTo("en");
    }

    @Test
    void aFixedLanguageIgnoresTheClient() {
        assertThat(explain(" EN ", "es", twentyPerMinute()).language()).isEqualTo("en");
    }

    @Test
    void aTemplateMakesItsLanguageAvailable() {
        Refusal.Builder refusal = twentyPerMinute().messages(Map.of("fr", "Limite de {quota} atteinte."));

        assertThat(explain("auto", "fr-CA, es;q=0.9", refusal).message()).isEqualTo("Limite de 20 atteinte.");
        assertThat(explain("auto", "es", refusal).message()).startsWith("Has alcanzado");
    }

    @Test
    void placeholdersStayInTheLanguageOfTheirTemplate() {
        Map<String, String> english = Map.of("", "Only {quota} {period}");
        Map<String, String> both = Map.of("", "Solo {quota} {period}", "en", "Only {quota} {period}");

        assertThat(explain("auto", "es", twentyPerMinute().messages(english)).message())
                .isEqualTo("Only 20 per minute");
        assertThat(explain("auto", "es", twentyPerMinute().messages(both)).message())
                .isEqualTo("Solo 20 por minuto");
    }

    @Test
    void aUsersBundleAddsALanguageAndEnglishFillsItsGaps() {
        Explanation explanation = explain("pt", null, twentyPerMinute().period(5, ChronoUnit.MINUTES));

        assertThat(explanation.message()).isEqualTo("Você atingiu o limite de 20 solicitações a cada 5 minutos.");
        assertThat(explanation.title()).isEqualTo("Too Many Requests");
    }

    @Test
    void aLanguageWithNoBundleIsRejected() {
        assertThat(ErrorBodies.speaks("de")).isFalse();
        assertThat(ErrorBodies.speaks("../x")).isFalse();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new ErrorBodies(StandardStyle.FLAT, "de", null))
                .withMessageContaining("messages_de.properties");
    }

    private static Explanation explain(String language, String acceptLanguage, Refusal.Builder refusal) {
        return new ErrorBodies(StandardStyle.FLAT, language, null)
                .explain(refusal.build(), acceptLanguage, null, f -> null);
    }
}
