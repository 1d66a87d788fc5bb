package leetcode;

/** LeetCode lets solutions use a Pair without defining one. */
public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }

    /** The inherited hash, key xor value, collides too often on grid cells. */
    @Override
    public int hashCode() {
        return 1009 * java.util.Objects.hashCode(getKey()) + java.util.Objects.hashCode(getValue());
    }
}
