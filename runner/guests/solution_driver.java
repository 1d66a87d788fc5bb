import java.util.*; import java.util.function.*; import java.util.stream.*; import leetcode.*; {solution}

// Runs a bare `class Solution`. The imports share its first line, so that line numbers hold.
class MazefuzzMain {
    public static void main(String[] arguments) throws java.lang.Exception {
        String[] rows = new String(System.in.readAllBytes()).trim().split("\\s+");
        java.io.PrintStream answers = System.out;
        System.setOut(System.err); // What it prints is debugging.
        answers.println(new Solution().{method}(rows));
    }
}
