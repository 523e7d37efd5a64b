package assets

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// A Kind tells what a [File] is. Reports use these words.
type Kind string

// The kinds.
const (
	Styles Kind = "css"
	Copy   Kind = "file"
	Worker Kind = "worker"
)

// A File is one that a [Collector] has added. Its methods answer once the bundle is generated.
type File struct {
	Kind Kind

	// Kind says which of these three is set.
	sheet  *output.Sheet
	copy   *output.Asset
	worker *output.Chunk

	sources []Source
}

// A Source is a file that goes into a [File].
type Source struct {
	Path string
	// Size is its length on disk, and Bytes what it takes in the output.
	Size, Bytes int
}

// Result returns the file's name in the output, and its length.
func (f *File) Result() (fileName string, size int) {
	switch f.Kind {
	case Styles:
		return f.sheet.FileName, (&rope.Part{Pieces: f.sheet.Code}).Size()
	case Worker:
		return f.worker.FileName, (&rope.Part{Pieces: f.worker.Code}).Size()
	}
	return f.copy.FileName, len(f.copy.Content)
}

// Sources returns what the file is made of.
func (f *File) Sources() []Source {
	if f.Kind != Worker {
		return f.sources
	}
	var sources []Source
	for _, m := range f.worker.Modules {
		if m.HasText() {
			sources = append(sources, Source{m.Path, m.Source.Size, m.Size()})
		}
	}
	return sources
}
