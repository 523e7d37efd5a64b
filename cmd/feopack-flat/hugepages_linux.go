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
	// advisedSize is how much of the heap gets huge pages.
	advisedSize  = 256 << 20
	hugePageSize = 2 << 20
	// slowHugePage is about twice what the same memory costs in small pages.
	slowHugePage = 2 * time.Millisecond
)

// useHugePages makes fresh memory cheap. A build touches each page once, so with small ones
// it spends a third of its time in page faults. It allocates a block, asks the kernel for huge
// pages there, and gives the block back untouched, for the heap to grow into.
func useHugePages() {
	var limit unix.Rlimit
	if err := unix.Getrlimit(unix.RLIMIT_AS, &limit); err != nil || limit.Cur != unix.RLIM_INFINITY {
		return // Under ulimit -v, the block could be more than a small build is allowed.
	}
	block := adviseNewBlock()
	runtime.GC()
	go faultAhead(block)
}

// adviseNewBlock returns an address and no pointer, so that the block is garbage.
func adviseNewBlock() uintptr {
	block := make([]byte, advisedSize+hugePageSize)
	start := (uintptr(unsafe.Pointer(&block[0])) + hugePageSize - 1) &^ (hugePageSize - 1)
	advise(start, advisedSize, unix.MADV_HUGEPAGE)
	return start
}

// faultAhead maps the block's pages just before the heap reaches them, on a core
// that the build leaves idle. It goes back to small pages once a huge one is slow:
// a virtual machine may have given its free ones to the host, and getting one
// back takes twenty to a hundred times as long as clearing it.
func faultAhead(block uintptr) {
	inUse := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	used := func() uintptr {
		metrics.Read(inUse)
		return uintptr(inUse[0].Value.Uint64())
	}
	for offset := uintptr(0); offset < advisedSize; offset += hugePageSize {
		// The pauses grow, since a build may wait long for tsc or a plugin.
		for pause := 2 * time.Millisecond; offset > used()+2*hugePageSize; pause += pause / 8 {
			time.Sleep(pause)
		}
		start := time.Now()
		advise(block+offset, hugePageSize, unix.MADV_POPULATE_WRITE)
		if time.Since(start) > slowHugePage {
			advise(block, advisedSize, unix.MADV_NOHUGEPAGE)
		}
	}
}

// advise changes no byte of memory, so it does not matter if the kernel refuses.
// The call is raw, so that its time includes no wait for Go's scheduler.
func advise(address, size, advice uintptr) {
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, address, size, advice)
}
