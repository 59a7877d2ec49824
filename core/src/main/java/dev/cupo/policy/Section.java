package dev.cupo.policy;

import java.util.function.BiConsumer;

/**
 * Reads and checks the properties of an optional module. A tool that validates policies finds those on its class path
 * with {@link java.util.ServiceLoader}, and calls each before {@link Settings#check}.
 */
public interface Section extends BiConsumer<Settings, Policy> {}
