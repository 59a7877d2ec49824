package dev.cupo.store.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;

/** What an {@link Archive} keeps under one name. A newer item hides the older ones of its name, even once expired. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record Item(Name name, long expiresAt, byte[] value) {

    /** Ordered by a hash that nobody can steer, so that no choice of keys makes a look-up slow. */
    @SuppressWarnings("ArrayRecordComponent") // Compared by content.
    record Name(long hash, byte[] bytes) implements Comparable<Name> {

        static Name of(String text) {
            byte[] bytes = text.getBytes(UTF_8);
            try {
                byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
                return new Name(ByteBuffer.wrap(digest).getLong(), bytes);
            } catch (NoSuchAlgorithmException e) {
                throw new AssertionError("Every JDK has SHA-256", e);
            }
        }

        @Override
        public int compareTo(Name other) {
            return hash != other.hash ? Long.compare(hash, other.hash) : Arrays.compareUnsigned(bytes, other.bytes);
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Name name && compareTo(name) == 0;
        }

        @Override
        public int hashCode() {
            return (int) hash;
        }

        @Override
        public String toString() {
            return new String(bytes, UTF_8);
        }
    }

    /** Its bytes on disk. */
    int size() {
        return 2 * Long.BYTES + 2 * Integer.BYTES + name.bytes.length + value.length;
    }

    void write(ByteBuffer out) {
        out.putLong(name.hash).putInt(name.bytes.length).put(name.bytes);
        out.putLong(expiresAt).putInt(value.length).put(value);
    }

    /** The next item in a frame of this file. */
    static Item read(ByteBuffer in, Path file) throws DamageException {
        try {
            return new Item(new Name(in.getLong(), bytes(in)), in.getLong(), bytes(in));
        } catch (BufferUnderflowException e) {
            throw new DamageException(file);
        }
    }

    private static byte[] bytes(ByteBuffer in) {
        byte[] bytes = new byte[Frame.count(in, Byte.BYTES)];
        in.get(bytes);
        return bytes;
    }
}
