package graph

import (
	"path/filepath"
	"strings"
)

// Relative returns the way from a folder to a path, with "/" between its parts.
func Relative(dir, path string) string {
	if len(path) > len(dir)+1 && path[len(dir)] == filepath.Separator && path[:len(dir)] == dir {
		path = path[len(dir)+1:] // Most paths are of this kind, and Rel is slow.
	} else if relative, err := filepath.Rel(dir, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// RelativeSpecifier is like [Relative], and starts with "./" or "../".
func RelativeSpecifier(dir, path string) string {
	relative := Relative(dir, path)
	if strings.HasPrefix(relative, "../") {
		return relative
	}
	return "./" + relative
}

// Stem returns a file's name without its folder and its extension.
func Stem(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}

// IsInstalled reports whether an absolute path lies under node_modules.
func IsInstalled(path string) bool {
	const separator = string(filepath.Separator)
	return strings.Contains(path, separator+"node_modules"+separator)
}
