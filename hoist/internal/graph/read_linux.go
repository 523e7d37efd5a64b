package graph

import (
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
	defer syscall.Close(fd)
	var stat syscall.Stat_t
	if err := syscall.Fstat(fd, &stat); err != nil {
		return nil, err
	}
	if stat.Size > MaxFileSize {
		return nil, errTooLarge
	}
	data := make([]byte, stat.Size+1)
	if n, _ := syscall.Read(fd, data); int64(n) != stat.Size {
		return os.ReadFile(path) // It is being written, or is no plain file.
	}
	return data[:stat.Size], nil
}
