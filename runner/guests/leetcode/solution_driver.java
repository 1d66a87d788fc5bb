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

    static String[] parts(String line, String separator) {
        return line.equals("[]") ? new String[0] : line.substring(1, line.length() - 1).split(separator);
    }

    static String[] innerLists(String line) {
        return parts(line, "(?<=\\]),(?=\\[)");
    }

    static int[] list(String line) {
        String[] words = parts(line, ",");
        int[] items = new int[words.length];
        for (int at = 0; at < items.length; at++) items[at] = number(words[at].trim());
        return items;
    }

    static String[] strings(String line) {
        java.util.List<String> items = new java.util.ArrayList<>();
        for (int at = line.indexOf('"'); at >= 0; at = line.indexOf('"', at + 1)) {
            StringBuilder text = new StringBuilder();
            while (line.charAt(++at) != '"') text.append(line.charAt(line.charAt(at) == '\\' ? ++at : at));
            items.add(text.toString());
        }
        return items.toArray(new String[0]);
    }

    static int[][] matrix(String line) {
        String[] parts = innerLists(line);
        int[][] grid = new int[parts.length][];
        for (int at = 0; at < parts.length; at++) grid[at] = list(parts[at]);
        return grid;
    }

    static char[][] letters(String line) {
        String[] parts = innerLists(line);
        char[][] grid = new char[parts.length][];
        for (int at = 0; at < parts.length; at++) grid[at] = String.join("", strings(parts[at])).toCharArray();
        return grid;
    }

    static String shown(Object value, boolean isItem) {
        if (isItem && (value instanceof String || value instanceof java.lang.Character))
            return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        if (value instanceof java.util.Collection) value = ((java.util.Collection<?>) value).toArray();
        if (value == null || !value.getClass().isArray()) return String.valueOf(value);
        String[] items = new String[java.lang.reflect.Array.getLength(value)];
        for (int at = 0; at < items.length; at++) items[at] = shown(java.lang.reflect.Array.get(value, at), true);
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
            answers.println(shown({callee}({arguments}), false));
        }
    }
}
