package dev.cupo.errors;

import java.util.Map;

/**
 * A refusal put into words, ready for a {@link BodyStyle}.
 *
 * @param refusal what happened
 * @param code the policy's code, else the style's default; a style of your own gets the defaults of {@code problem}
 * @param language the lower-case tag of the message's language
 * @param message the finished message
 * @param requestId the client's id or a new one; empty only for the standard styles that show none
 * @param members what the {@link BodyHook} adds, reduced to strings, numbers, booleans, nulls, maps and lists
 */
public record Explanation(
        Refusal refusal, String code, String language, String message, String requestId, Map<String, Object> members) {

    /** The name of the HTTP status in the message's language, such as "Too Many Requests". */
    public String title() {
        return Phrasebook.orEnglish(language).title(refusal.status());
    }
}
