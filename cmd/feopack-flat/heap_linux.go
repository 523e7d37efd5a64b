//go:build amd64 || arm64

package main

import (
	"runtime"
	"runtime/metrics"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const (
	// preparedSize is how much of the heap is prepared.
	preparedSize = 256 << 20
	hugePageSize = 2 << 20
	// slowHugePage is about twice what the same memory costs in small pages.
	slowHugePage = 2 * time.Millisecond
)

// prepareHeap makes fresh memory cheap. A build touches each page once, so with
// small ones it spends a third of its time in page faults. Go has no setting for
// huge pages, but it reuses memory that it has mapped, and the advice stays.
func prepareHeap() {
	block := mapUntouched()
	advise(block, preparedSize, unix.MADV_HUGEPAGE)
	go faultAhead(block)
}

// mapUntouched has the runtime map a block and free it again, and returns its address.
// It is a goroutine's stack, since freeing anything else takes a collection, which costs 2 ms.
func mapUntouched() uintptr {
	tops := make(chan uintptr)
	go func() {
		growStack(nil)
		var local byte
		tops <- uintptr(unsafe.Pointer(&local))
	}()
	top := <-tops
	runtime.Gosched() // Let the goroutine end.
	return (top - preparedSize + hugePageSize) &^ (hugePageSize - 1)
}

// A ballast is so large that a stack must double to preparedSize to hold two.
type ballast [preparedSize/4 + 8]byte

// growStack has room in its frame for a copy of the ballast and for an argument.
//
//go:noinline
func growStack(never *ballast) {
	if never != nil {
		drop(*never)
	}
}

//go:noinline
func drop(ballast) {}

// faultAhead maps the block's pages just before the heap reaches them, on a core
// that the build leaves idle. It goes back to small pages once a huge one is slow:
// a virtual machine may have given its free ones to the host, and getting one
// back takes twenty to a hundred times as long as clearing it.
func faultAhead(block uintptr) {
	allocated := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	used := func() uintptr {
		metrics.Read(allocated)
		return uintptr(allocated[0].Value.Uint64())
	}
	for offset := uintptr(0); offset < preparedSize; offset += hugePageSize {
		for offset > used()+2*hugePageSize {
			time.Sleep(2 * time.Millisecond)
		}
		start := time.Now()
		advise(block+offset, hugePageSize, unix.MADV_POPULATE_WRITE)
		if time.Since(start) > slowHugePage {
			advise(block, preparedSize, unix.MADV_NOHUGEPAGE)
		}
	}
}

// advise changes no byte of memory, so it does not matter if the kernel refuses.
// The call is raw, so that its time includes no wait for Go's scheduler.
func advise(address, size, advice uintptr) {
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, address, size, advice)
}
