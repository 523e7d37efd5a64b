package hoist

import (
	"os"
	"syscall"
)

// reserve allocates a new file's blocks at once. Otherwise ext4 stops to do so
// when the file is renamed over an old one, which takes longer than writing it.
func reserve(file *os.File, size int) {
	const keepSize = 1
	_ = syscall.Fallocate(int(file.Fd()), keepSize, 0, int64(size)) // If that matters, writing fails too.
}
