package dev.cupo.benchmarks;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Prints the tables of the sections that are named, or of all. */
public final class Main {
    private interface Section {
        void measure(Table table) throws Exception;
    }

    private Main() {}

    public static void main(String[] arguments) throws Exception {
        Map<String, Section> sections = new LinkedHashMap<>();
        sections.put("one", InProcess::oneLimit);
        sections.put("six", InProcess::sixLimits);
        sections.put("threads", InProcess::threads);
        sections.put("features", InProcess::features);
        sections.put("memory", InProcess::memory);
        sections.put("jcache", OnJCache::measure);
        sections.put("redis", OnRedis::measure);
        sections.put("http", OverHttp::limits);
        sections.put("bodies", OverHttp::bodies);
        sections.put("growth", Growth::measure);
        sections.put("disk", OnDisk::measure);
        sections.put("replay", Replaying::measure);

        List<String> words = List.of(arguments);
        boolean hasRounds = words.size() >= 2
                && words.get(0).equals("--rounds")
                && words.get(1).matches("[1-9][0-9]?");
        List<String> chosen = hasRounds ? words.subList(2, words.size()) : words;
        if (!sections.keySet().containsAll(chosen)) {
            System.err.println(
                    "Usage: bin/bench [--rounds N] [section ...], where the sections are " + sections.keySet());
            System.exit(2);
        }
        Table table = new Table(hasRounds ? Integer.parseInt(words.get(1)) : 3);
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            if (chosen.isEmpty() || chosen.contains(section.getKey())) {
                section.getValue().measure(table);
            }
        }
    }
}
