//go:build !windows

package resolve

import "path/filepath"

// RealPath resolves the links in a path that exists.
func RealPath(path string) (string, error) { return filepath.EvalSymlinks(path) }
