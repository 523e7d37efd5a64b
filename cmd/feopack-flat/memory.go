package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// firstCollection is the heap size at which a one-shot build first collects garbage.
const firstCollection = 1 << 30

// postponeCollection turns the collector off until the heap is large. Nearly
// all that a build allocates is in use until the process ends, so collecting
// earlier only costs time. GOGC and GOMEMLIMIT, if set, have the last word.
func postponeCollection() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	percent := debug.SetGCPercent(-1)
	limit := debug.SetMemoryLimit(firstCollection)
	// A heap that stayed above the limit would be collected without pause, so
	// the first collection, which frees this object, restores the usual pace.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}, struct{}{})
}
