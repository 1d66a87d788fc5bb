package main; import (mazefuzzFmt "fmt"; mazefuzzIO "io"; mazefuzzOS "os"; mazefuzzStrings "strings"); {solution}

// Runs a bare function. Every call is in one process, as on LeetCode. A blank line ends each maze.
func main() {
	text, _ := mazefuzzIO.ReadAll(mazefuzzOS.Stdin)
	answers := mazefuzzOS.Stdout
	mazefuzzOS.Stdout = mazefuzzOS.Stderr // What it prints is debugging.
	for _, maze := range mazefuzzStrings.Split(string(text), "\n\n") {
		mazefuzzFmt.Fprintln(answers, {method}(mazefuzzStrings.Fields(maze)))
	}
}
