//go:build !linux

package graph

import "os"

// readFile returns a file's bytes.
func readFile(path string) ([]byte, error) {
	if stat, err := os.Stat(path); err == nil && stat.Size() > MaxFileSize {
		return nil, errTooLarge
	}
	return os.ReadFile(path)
}
