//go:build amd64 || arm64

package main

import (
	"runtime"
	"runtime/debug"
	"testing"
	"unsafe"
)

// This depends on how the runtime sizes and frees stacks. If that changes, builds only get slower.
func TestTheHeapReusesTheUntouchedBlock(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	block := mapUntouched()
	for stats := (runtime.MemStats{StackInuse: preparedSize}); stats.StackInuse >= preparedSize; runtime.Gosched() {
		runtime.ReadMemStats(&stats)
	}
	large := make([]byte, preparedSize)
	if middle := uintptr(unsafe.Pointer(&large[len(large)/2])); middle < block || middle >= block+preparedSize {
		t.Errorf("the heap went on at %#x, outside the block at %#x", middle, block)
	}
}
