package dev.cupo.examples.registry;

/** An entry of the register. Its members are named as clients see them. */
public record Organization(String number, String name, String director) {

    String extract() {
        return "Extract of " + number + ": " + name + ", represented by " + director + ".";
    }
}
