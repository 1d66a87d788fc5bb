// Correct: a breadth-first search whose queue entries carry their own steps.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
)

type entry struct{ cell, key, steps int }

func main() {
	in := bufio.NewReader(os.Stdin)
	var h, w int
	fmt.Fscan(in, &h, &w)
	var cells []byte
	for r := 0; r < h; r++ {
		var row string
		fmt.Fscan(in, &row)
		cells = append(cells, row...)
	}
	seen := make([][2]bool, h*w)
	for queue := []entry{{bytes.IndexByte(cells, 'S'), 0, 0}}; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		if cells[e.cell] == 'K' {
			e.key = 1
		}
		if cells[e.cell] == 'W' || cells[e.cell] == 'D' && e.key == 0 || seen[e.cell][e.key] {
			continue
		}
		if cells[e.cell] == 'E' {
			fmt.Println(e.steps)
			return
		}
		seen[e.cell][e.key] = true
		for _, move := range []int{1, w, -1, -w} {
			queue = append(queue, entry{e.cell + move, e.key, e.steps + 1})
		}
	}
	fmt.Println(-1)
}
