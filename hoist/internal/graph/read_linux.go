package graph

import (
	"io"
	"os"
	"syscall"
)

// readFile returns a file's bytes, with one to spare for the scanner's sentinel.
// It makes four system calls, where package os makes ten.
func readFile(path string) ([]byte, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return os.ReadFile(path) // That tries again after a signal, and words the error.
	}
	var stat syscall.Stat_t
	if err := syscall.Fstat(fd, &stat); err != nil || stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
		pipe := os.NewFile(uintptr(fd), path) // It has no size, and can be read only once.
		defer pipe.Close()
		return io.ReadAll(io.LimitReader(pipe, MaxFileSize+1))
	}
	defer syscall.Close(fd)
	if stat.Size > MaxFileSize {
		return nil, errTooLarge
	}
	data := make([]byte, stat.Size+1)
	if n, _ := syscall.Read(fd, data); int64(n) != stat.Size {
		return os.ReadFile(path) // It is being written.
	}
	return data[:stat.Size], nil
}
