package dev.cupo.servlet;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.Locale;

/**
 * JDK 17 remembers the last record whose {@code equals}, {@code hashCode} or {@code toString} it linked, and with it
 * the class loader of an application that has been undeployed. Later JDKs hold that record softly.
 */
final class RecordLinks {
    private RecordLinks() {}

    /** Has the JDK link those methods for a class of its own, which takes the application's place. */
    static void release() {
        if (Runtime.version().feature() > 17) {
            return;
        }
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        try {
            MethodHandle component =
                    lookup.findVirtual(Locale.class, "getLanguage", MethodType.methodType(String.class));
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(lookup, method, MethodHandle.class, Locale.class, "language", component);
            }
        } catch (Throwable e) {
            throw new IllegalStateException("Cannot link a record's methods", e);
        }
    }
}
