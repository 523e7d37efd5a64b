package main

import (
	"runtime"
	"syscall"
)

// hugeHeapSize is how much of the heap is asked to be in huge pages.
const hugeHeapSize = 256 << 20

// preferHugePages asks the kernel to back the heap with huge pages. A build
// touches each page once, so with small ones it spends a third of its time in
// page faults. Go has no setting for that, but it reuses memory that it has
// mapped: so this advises a large block that is never touched, and frees it.
func preferHugePages() {
	_ = syscall.Madvise(make([]byte, hugeHeapSize), syscall.MADV_HUGEPAGE) // It is only advice.
	runtime.GC()
}
