import java.util.*; import java.util.function.*; import java.util.stream.*; import leetcode.*; {solution}

// Runs a bare `class Solution`. The imports share its first line, so that line numbers hold.
// Every call is in one process, as on LeetCode. A blank line ends each maze.
class MazefuzzMain {
    public static void main(String[] arguments) throws java.lang.Exception {
        java.io.BufferedReader lines = new java.io.BufferedReader(new java.io.InputStreamReader(System.in));
        java.io.PrintStream answers = System.out;
        System.setOut(System.err); // What it prints is debugging.
        for (String maze : lines.lines().collect(java.util.stream.Collectors.joining("\n")).split("\n\n")) {
            answers.println(new {class}().{method}(maze.split("\n")));
        }
    }
}
