package dev.cupo.errors;

/** The shape of a refusal's body. Name a class of your own in {@code cupo.errors}; it must be thread-safe. */
@FunctionalInterface
public interface BodyStyle {

    /** Writes the body. The explanation's text is raw: escape it for the format that you write. */
    Body render(Explanation explanation);
}
