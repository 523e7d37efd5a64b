package syntax

import (
	"syscall"
	"unsafe"
)

const hugePageSize = 2 << 20

// adviseHugePages asks for the capacity of s to be mapped in huge pages. With
// small ones, a large file spends over a third of its time in page faults.
func adviseHugePages[E any](s []E) {
	var element E
	memory := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), cap(s)*int(unsafe.Sizeof(element)))
	if len(memory) >= 2*hugePageSize {
		_ = syscall.Madvise(memory, syscall.MADV_HUGEPAGE) // It is only advice.
	}
}
