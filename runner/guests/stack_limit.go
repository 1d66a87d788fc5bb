// Built with a user's Go program, so that endless recursion overflows the stack
// before it fills the memory.
package main

import (
	"os"
	"runtime/debug"
	"strconv"
)

func init() {
	if megabytes, err := strconv.Atoi(os.Getenv("MAZEFUZZ_STACK")); err == nil {
		debug.SetMaxStack(megabytes << 20)
	}
}
