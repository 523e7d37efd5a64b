package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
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
	useHugePages()
	limit := debug.SetMemoryLimit(firstCollection)
	// A heap that stayed above the limit would be collected without pause, so then the usual pace returns.
	onceHeapIsLarge(func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
}

// onceHeapIsLarge calls a function after the first collection that leaves much in use.
func onceHeapIsLarge(do func()) {
	runtime.AddCleanup(new(*byte), func(struct{}) { // Each collection frees such an object.
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		if live[0].Value.Uint64() > firstCollection/4 {
			do()
		} else {
			onceHeapIsLarge(do)
		}
	}, struct{}{})
}
