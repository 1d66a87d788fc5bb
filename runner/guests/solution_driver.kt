import java.util.*; {solution}

// Runs a bare `class Solution`. Every call is in one process, as on LeetCode. A blank line ends each maze.
fun main() {
    val answers = System.out
    System.setOut(System.err) // What it prints is debugging.
    for (maze in System.`in`.bufferedReader().readText().trim().split("\n\n")) {
        answers.println({class}().{method}(maze.split("\n").toTypedArray()))
    }
}
