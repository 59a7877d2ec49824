package dev.cupo.store.embedded;

import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Items in the order of their names, each name once. */
interface Cursor {

    /** Null at the end. */
    @Nullable
    Item next() throws IOException;

    static Cursor sorting(Collection<Item> items) {
        // Sorting numbers first, each most of a hash and an index, spares nearly all comparisons a cache miss.
        Item[] unsorted = items.toArray(Item[]::new);
        long indexBits = 2L * Integer.highestOneBit(unsorted.length) - 1;
        long[] order = new long[unsorted.length];
        Arrays.setAll(order, i -> (unsorted[i].name().hash() & ~indexBits) | i);
        Arrays.sort(order);
        Item[] inOrder = new Item[order.length];
        Arrays.setAll(inOrder, i -> unsorted[(int) (order[i] & indexBits)]);
        Arrays.sort(inOrder, Comparator.comparing(Item::name));
        Iterator<Item> sorted = Arrays.asList(inOrder).iterator();
        return () -> sorted.hasNext() ? sorted.next() : null;
    }

    /** The newest item of each name. */
    static Cursor merging(List<Cursor> newestFirst) throws IOException {
        record Head(Item item, int age) implements Comparable<Head> {
            @Override
            public int compareTo(Head other) {
                int order = item.name().compareTo(other.item.name());
                return order != 0 ? order : Integer.compare(age, other.age);
            }
        }
        class Merge implements Cursor {
            private final Queue<Head> heads = new PriorityQueue<>();

            void advance(int age) throws IOException {
                Item item = newestFirst.get(age).next();
                if (item != null) {
                    heads.add(new Head(item, age));
                }
            }

            @Override
            public @Nullable Item next() throws IOException {
                Head newest = heads.peek();
                if (newest == null) {
                    return null;
                }
                while (!heads.isEmpty() && heads.element().item.name().equals(newest.item.name())) {
                    advance(heads.remove().age);
                }
                return newest.item;
            }
        }
        Merge merge = new Merge();
        for (int age = 0; age < newestFirst.size(); age++) {
            merge.advance(age);
        }
        return merge;
    }
}
