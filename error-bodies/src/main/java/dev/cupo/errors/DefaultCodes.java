package dev.cupo.errors;

/** What each style calls a cause when the policy names no code or type. Clients branch on these: never rename one. */
final class DefaultCodes {
    private DefaultCodes() {}

    static String code(BodyStyle style, Cause cause) {
        if (style == StandardStyle.SPANISH) {
            return spanish(cause);
        } else if (style == StandardStyle.ENVELOPE && cause.isSpentQuota()) {
            return "rate_limit_exceeded";
        } else if (style == StandardStyle.FLAT && cause.isSpentQuota()) {
            return "Too many requests";
        }
        return english(cause);
    }

    static String envelopeType(Cause cause) {
        return switch (cause) {
            case RATE, CONCURRENCY, CAPACITY -> "rate_limit_error";
            case STORE_FAILURE -> "api_error";
            case IDEMPOTENCY_KEY_REUSED, IDEMPOTENCY_IN_PROGRESS, IDEMPOTENCY_RESPONSE_NOT_KEPT -> "idempotency_error";
            default -> "invalid_request_error";
        };
    }

    private static String english(Cause cause) {
        return switch (cause) {
            case RATE -> "rate_limited";
            case CONCURRENCY -> "concurrency_limited";
            case CAPACITY -> "capacity_exceeded";
            case STORE_FAILURE -> "service_unavailable";
            default -> cause.key();
        };
    }

    private static String spanish(Cause cause) {
        return switch (cause) {
            case RATE, CONCURRENCY, CAPACITY -> "LIMITE_EXCEDIDO";
            case MISSING_FACT -> "DATO_REQUERIDO";
            case AMBIGUOUS_FACT -> "DATO_AMBIGUO";
            case BAD_COST -> "CANTIDAD_INVALIDA";
            case STORE_FAILURE -> "SERVICIO_NO_DISPONIBLE";
            case BODY_TOO_LARGE -> "CUERPO_DEMASIADO_GRANDE";
            case TOO_MANY_ITEMS -> "DEMASIADOS_ELEMENTOS";
            case VALUE_TOO_LARGE -> "VALOR_DEMASIADO_GRANDE";
            case UNREADABLE_BODY -> "CUERPO_ILEGIBLE";
            // Named after the header, and alike in every style, so that one client serves them all.
            case IDEMPOTENCY_KEY_REQUIRED,
                    IDEMPOTENCY_KEY_MALFORMED,
                    IDEMPOTENCY_SCOPE_MISSING,
                    IDEMPOTENCY_KEY_REUSED,
                    IDEMPOTENCY_IN_PROGRESS,
                    IDEMPOTENCY_RESPONSE_NOT_KEPT -> english(cause);
        };
    }
}
