package graph

import (
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// IDOf returns the ID of the module that a resolution names.
func IDOf(resolution resolve.Resolution) string { return resolution.Path + resolution.Suffix }

// IsVirtual reports whether an ID names no file. By Rollup's convention, a
// plugin starts such an ID with a NUL, which tells other plugins to keep off.
func IsVirtual(id string) bool { return !filepath.IsAbs(id) || strings.Contains(id, "\x00") }

// NewFile returns the file, without its text, that messages about a module point into.
func NewFile(dir, id string) *diag.File {
	path, hasNUL := strings.CutPrefix(id, "\x00")
	if filepath.IsAbs(path) {
		path = Relative(dir, path)
	}
	if hasNUL {
		path = `\0` + path
	}
	return &diag.File{ID: id, Path: path}
}

// importerPath returns the path from which a module's imports are resolved.
// Those of a virtual module start at the working folder.
func importerPath(dir, path string) string {
	if IsVirtual(path) {
		return filepath.Join(dir, "virtual.js")
	}
	return path
}
