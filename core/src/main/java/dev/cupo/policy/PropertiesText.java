package dev.cupo.policy;

import java.io.IOException;
import java.io.StringReader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the text of a properties file, and notices what {@link Properties} alone would lose in silence. */
final class PropertiesText {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** An editor's invisible space after the backslash would otherwise end the value there. */
    private static final Pattern SPACE_AFTER_CONTINUATION = Pattern.compile("\\\\[ \\t]+$", Pattern.MULTILINE);

    private PropertiesText() {}

    static Map<String, String> parse(String text, String origin, List<String> faults) {
        Map<String, String> values = new HashMap<>();
        Properties reader = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                String name = Values.trim(key.toString());
                String earlier = values.put(name, Values.trim(value.toString()));
                if (earlier != null && !earlier.equals(values.get(name))) {
                    faults.add(name + ": It is given twice in " + origin + ", with different values. Keep one.");
                }
                return earlier;
            }
        };
        try {
            String clean = SPACE_AFTER_CONTINUATION
                    .matcher(text.replace(BYTE_ORDER_MARK, ""))
                    .replaceAll("\\\\");
            reader.load(new StringReader(clean));
        } catch (IOException | IllegalArgumentException e) {
            faults.add(origin + ": " + e.getMessage() + " Write a backslash as \\\\.");
        }
        return values;
    }
}
