package hoist

import (
	"bytes"
	"io"
)

// A Result is what a build made. A failed build has no Files.
type Result struct {
	Files    []File
	Warnings []Message

	inputs func() []string
}

// Inputs returns the absolute paths that the build depended on, sorted: the
// files that it read and, if it failed, the places where it missed one.
func (r *Result) Inputs() []string {
	if r.inputs == nil {
		return nil
	}
	return r.inputs()
}

// A FileKind tells what a [File] holds.
type FileKind string

// The kinds of file.
const (
	KindEntry     FileKind = "entry"
	KindChunk     FileKind = "chunk"
	KindSourcemap FileKind = "sourcemap"
	KindReport    FileKind = "report"
)

// A File is one file of an output.
type File struct {
	// Path is absolute. It is empty for the code of an output with neither File nor Dir.
	Path string
	Kind FileKind
	// Output indexes [Options.Outputs].
	Output int
	// RuntimeSize counts the bytes of code that are the bundler's runtime and helpers.
	RuntimeSize int

	// The text stays in the pieces that it was rendered in, which saves a copy.
	pieces     [][]byte
	executable bool
}

// Size returns the length of the file in bytes.
func (f *File) Size() int {
	size := 0
	for _, piece := range f.pieces {
		size += len(piece)
	}
	return size
}

// Bytes returns a copy of the file's contents.
func (f *File) Bytes() []byte { return bytes.Join(f.pieces, nil) }

// WriteTo writes the file's contents to w.
func (f *File) WriteTo(w io.Writer) (int64, error) { return writePieces(w, f.pieces) }
