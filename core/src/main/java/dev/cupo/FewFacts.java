package dev.cupo;

import org.jspecify.annotations.Nullable;

/** Up to three facts. A policy interns the names that it asks for, so a literal is found without reading its text. */
final class FewFacts implements Facts {
    private final String name1;
    private final String name2;
    private final String name3;
    private final @Nullable String value1;
    private final @Nullable String value2;
    private final @Nullable String value3;

    FewFacts(
            String name1,
            @Nullable String value1,
            String name2,
            @Nullable String value2,
            String name3,
            @Nullable String value3) {
        this.name1 = name1;
        this.name2 = name2;
        this.name3 = name3;
        this.value1 = value1;
        this.value2 = value2;
        this.value3 = value3;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public @Nullable String get(String name) {
        return name == name1 ? value1 : name == name2 ? value2 : name == name3 ? value3 : byText(name);
    }

    private @Nullable String byText(String name) {
        return name.equals(name1) ? value1 : name.equals(name2) ? value2 : name.equals(name3) ? value3 : null;
    }
}
