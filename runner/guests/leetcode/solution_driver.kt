import java.util.*; {solution}

// Runs a bare `class Solution`.
object Mazefuzz {
    val quoted = Regex("\"((?:[^\"\\\\]++|\\\\.)*+)\"")
    val escaped = Regex("\\\\(.)")
    fun rows(lines: List<String>) = lines.toTypedArray()
    fun number(line: String) = line.toInt()
    fun list(line: String) = line.trim('[', ']').split(",").filter { it != "" }.map { it.trim().toInt() }.toIntArray()
    fun strings(line: String) = quoted.findAll(line).map { it.groupValues[1].replace(escaped, "$1") }.toList().toTypedArray()
    fun innerLists(line: String) = line.split("],[").filter { it != "[]" }
    fun matrix(line: String) = innerLists(line).map(::list).toTypedArray()
    fun letters(line: String) = innerLists(line).map { strings(it).joinToString("").toCharArray() }.toTypedArray()
    fun shown(value: Any?, isItem: Boolean = false): String = when {
        isItem && (value is String || value is Char) -> "\"" + "$value".replace("\\", "\\\\").replace("\"", "\\\"") + "\""
        value is Iterable<*> -> value.joinToString(",", "[", "]") { shown(it, true) }
        value == null || !value.javaClass.isArray -> "$value"
        else -> shown((0 until java.lang.reflect.Array.getLength(value)).map { java.lang.reflect.Array.get(value, it) })
    }
}

// Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
fun main() {
    val answers = System.out
    System.setOut(System.err) // What it prints is debugging.
    for (call in System.`in`.bufferedReader().readText().trim().split("\n\n")) {
        val lines = call.split("\n")
        answers.println(Mazefuzz.shown({callee}({arguments})))
    }
}
