// Package stack lets recursion use the memory limit, which arrives as GOMEMLIMIT.
package stack

import "runtime/debug"

// Growing a stack visits every frame, so endless recursion in a larger one would time out instead.
const largest = 256 << 20

func init() {
	// A stack grows by copying itself into one of twice the size, and both must fit.
	size := debug.SetMemoryLimit(-1) / 2
	if size > largest {
		size = largest
	}
	debug.SetMaxStack(int(size))
}
