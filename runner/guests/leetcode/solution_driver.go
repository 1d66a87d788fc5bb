package main; import (mazefuzzJSON "encoding/json"; mazefuzzFmt "fmt"; mazefuzzIO "io"; mazefuzzOS "os"; mazefuzzReflect "reflect"; mazefuzzStrings "strings"); {solution}

func mazefuzzDecoded[Value any](line string) (value Value) {
	mazefuzzJSON.Unmarshal([]byte(line), &value)
	return
}

var (
	mazefuzz_number  = mazefuzzDecoded[int]
	mazefuzz_list    = mazefuzzDecoded[[]int]
	mazefuzz_strings = mazefuzzDecoded[[]string]
	mazefuzz_matrix  = mazefuzzDecoded[[][]int]
)

func mazefuzz_rows(lines []string) []string { return lines }

func mazefuzz_letters(line string) (grid [][]byte) {
	for _, row := range mazefuzzDecoded[[][]string](line) {
		grid = append(grid, []byte(mazefuzzStrings.Join(row, "")))
	}
	return
}

// The JSON package would write a nil slice as null, and a row of letters in base 64.
func mazefuzzShown(value mazefuzzReflect.Value, stringFormat string) string {
	switch value.Kind() {
	case mazefuzzReflect.String:
		return mazefuzzFmt.Sprintf(stringFormat, value.String())
	case mazefuzzReflect.Uint8:
		return mazefuzzFmt.Sprintf(stringFormat, string(rune(value.Uint())))
	case mazefuzzReflect.Slice, mazefuzzReflect.Array:
		items := make([]string, value.Len())
		for at := range items {
			items[at] = mazefuzzShown(value.Index(at), "%q")
		}
		return "[" + mazefuzzStrings.Join(items, ",") + "]"
	}
	return mazefuzzFmt.Sprint(value)
}

// Runs a bare function. Every call is in one process, as on LeetCode. A blank line ends each call's arguments.
func main() {
	text, _ := mazefuzzIO.ReadAll(mazefuzzOS.Stdin)
	answers := mazefuzzOS.Stdout
	mazefuzzOS.Stdout = mazefuzzOS.Stderr // What it prints is debugging.
	for _, call := range mazefuzzStrings.Split(mazefuzzStrings.TrimSpace(string(text)), "\n\n") {
		lines := mazefuzzStrings.Split(call, "\n")
		mazefuzzFmt.Fprintln(answers, mazefuzzShown(mazefuzzReflect.ValueOf({callee}({arguments})), "%s"))
	}
}
