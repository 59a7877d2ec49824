package dev.cupo;

import dev.cupo.store.StoreException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The overrides and the audit trail, as one record of the default store, so that they change together. */
record Register(List<QuotaOverride> overrides, List<AuditEntry> trail) {
    static final Register EMPTY = new Register(List.of(), List.of());

    private static final byte FORMAT = 1;
    private static final long NO_END = Long.MAX_VALUE;

    byte[] toBytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeByte(FORMAT);
            out.writeInt(overrides.size());
            for (QuotaOverride override : overrides) {
                write(out, override.limit(), override.fact(), override.value());
                out.writeLong(override.quota());
                write(out, override.who(), override.why());
                out.writeLong(millis(override.until()));
            }
            out.writeInt(trail.size());
            for (AuditEntry entry : trail) {
                out.writeLong(entry.at().toEpochMilli());
                write(
                        out,
                        entry.action().name(),
                        entry.limit(),
                        entry.subject(),
                        entry.detail(),
                        entry.who(),
                        entry.why());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static void write(DataOutput out, String... texts) throws IOException {
        for (String text : texts) {
            out.writeUTF(text);
        }
    }

    static Register of(byte @Nullable [] bytes) {
        if (bytes == null) {
            return EMPTY;
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            byte format = in.readByte();
            if (format != FORMAT) {
                throw new IOException("they have format " + format + ", and this version of Cupo reads " + FORMAT);
            }
            List<QuotaOverride> overrides = new ArrayList<>();
            for (int count = count(in); count > 0; count--) {
                overrides.add(new QuotaOverride(
                        in.readUTF(),
                        in.readUTF(),
                        in.readUTF(),
                        in.readLong(),
                        in.readUTF(),
                        in.readUTF(),
                        end(in.readLong())));
            }
            List<AuditEntry> trail = new ArrayList<>();
            for (int count = count(in); count > 0; count--) {
                trail.add(new AuditEntry(
                        Instant.ofEpochMilli(in.readLong()),
                        AuditEntry.Action.valueOf(in.readUTF()),
                        in.readUTF(),
                        in.readUTF(),
                        in.readUTF(),
                        in.readUTF(),
                        in.readUTF()));
            }
            if (in.available() > 0) {
                throw new IOException("they go on past their end");
            }
            return new Register(List.copyOf(overrides), List.copyOf(trail));
        } catch (IOException | IllegalArgumentException e) {
            String cause = e instanceof EOFException ? "they end too soon" : e.getMessage();
            throw new StoreException("The stored overrides cannot be read: " + cause, e);
        }
    }

    private static int count(DataInputStream in) throws IOException {
        int count = in.readInt();
        if (count < 0) {
            throw new IOException("they have a count of " + count);
        }
        return count;
    }

    private static long millis(@Nullable Instant end) {
        return end == null || end.isAfter(Instant.ofEpochMilli(NO_END)) ? NO_END : end.toEpochMilli();
    }

    private static @Nullable Instant end(long millis) {
        return millis == NO_END ? null : Instant.ofEpochMilli(millis);
    }
}
