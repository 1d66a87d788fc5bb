import java.util.*; import java.util.function.*; import java.util.stream.*; import leetcode.*; {solution}

// Runs a bare `class Solution`. The imports share its first line, so that line numbers hold.
// Lambdas and streams are left out, since a warm JVM would link them anew for each case.
class MazefuzzMain {
    static String[] rows(String[] lines) {
        return lines;
    }

    static int number(String line) {
        return Integer.parseInt(line);
    }

    /** Splits a list that has `margin` characters of brackets and quotes at each end. */
    static String[] parts(String line, int margin, String separator) {
        if (line.length() < 2 * margin || line.equals("[]")) return new String[0];
        return line.substring(margin, line.length() - margin).split(separator, -1);
    }

    static int[] list(String line) {
        String[] words = parts(line, 1, ",");
        int[] items = new int[words.length];
        for (int at = 0; at < items.length; at++) items[at] = number(words[at].trim());
        return items;
    }

    static String[] strings(String line) {
        return parts(line, 2, "\",\"");
    }

    static int[][] matrix(String line) {
        String[] parts = parts(line, 2, "\\],\\[");
        int[][] grid = new int[parts.length][];
        for (int at = 0; at < parts.length; at++) grid[at] = list("[" + parts[at] + "]");
        return grid;
    }

    static char[][] letters(String line) {
        String[] parts = parts(line, 3, "\"\\],\\[\"");
        char[][] grid = new char[parts.length][];
        for (int at = 0; at < parts.length; at++) grid[at] = parts[at].replace("\",\"", "").toCharArray();
        return grid;
    }

    static String shown(Object value, String quote) {
        if (value instanceof String || value instanceof java.lang.Character) return quote + value + quote;
        if (value instanceof java.util.Collection) value = ((java.util.Collection<?>) value).toArray();
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        String[] items = new String[java.lang.reflect.Array.getLength(value)];
        for (int at = 0; at < items.length; at++) items[at] = shown(java.lang.reflect.Array.get(value, at), "\"");
        return "[" + String.join(",", items) + "]";
    }

    // Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
    public static void main(String[] arguments) throws java.lang.Exception {
        java.io.ByteArrayOutputStream input = new java.io.ByteArrayOutputStream();
        for (int next; (next = System.in.read()) >= 0; ) input.write(next);
        java.io.PrintStream answers = System.out;
        System.setOut(System.err); // What it prints is debugging.
        for (String call : input.toString().split("\n\n")) {
            String[] lines = call.split("\n");
            answers.println(shown({callee}({arguments}), ""));
        }
    }
}
