// Package stack lets recursion use the memory limit, which arrives as GOMEMLIMIT.
package stack

import "runtime/debug"

func init() {
	// A stack grows by copying itself into one of twice the size, and both must fit.
	debug.SetMaxStack(int(debug.SetMemoryLimit(-1) / 2))
}
