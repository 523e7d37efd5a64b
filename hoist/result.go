package hoist

import (
	"bytes"
	"io"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A Result is what a build made. A failed build has no Files.
type Result struct {
	Files    []File
	Warnings []Message

	// dir is the working folder, and read holds the files that were loaded.
	dir      string
	read     []string
	resolver *resolve.Resolver
	cleaning cleaning
}

// Inputs returns the absolute paths that the build depended on, sorted: the
// files that it read and, if it failed, the places where it missed one. A
// path that ends in a separator is a folder whose list of files matters.
func (r *Result) Inputs() []string {
	inputs := r.unsortedInputs()
	slices.Sort(inputs)
	return slices.Compact(inputs)
}

func (r *Result) unsortedInputs() []string {
	if r.resolver == nil {
		return nil
	}
	return slices.Concat(r.read, r.resolver.Consulted())
}

// collect locates a build's messages. It keeps the warnings, and returns the errors.
func (r *Result) collect(log *diag.Log) (errors []Message) {
	var locator diag.Locator
	for _, logged := range log.Messages() {
		if message := locate(logged, &locator); logged.IsWarning {
			r.Warnings = append(r.Warnings, message)
		} else {
			errors = append(errors, message)
		}
	}
	return errors
}

func locate(logged *diag.Message, locator *diag.Locator) Message {
	message := Message{Severity: SeverityError, Text: logged.Text, Notes: logged.Notes}
	if logged.IsWarning {
		message.Severity = SeverityWarning
	}
	if logged.File != nil {
		message.Path = logged.File.Path
	}
	if logged.File != nil && logged.Span != diag.WholeFile {
		message.Line, message.Column = locator.Locate(logged.File, logged.Span.Start)
		message.Frame = diag.Frame(logged.File, logged.Span, message.Line)
	}
	return message
}

// A FileKind tells what a [File] holds.
type FileKind string

// The kinds of file.
const (
	KindEntry       FileKind = "entry"
	KindChunk       FileKind = "chunk"
	KindSourcemap   FileKind = "sourcemap"
	KindAsset       FileKind = "asset"
	KindReport      FileKind = "report"
	KindDeclaration FileKind = "declaration"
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

	// name is relative to the output's folder, with "/" between its parts.
	name string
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
