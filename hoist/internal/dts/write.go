package dts

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A writer writes one file.
type writer struct {
	*bundle
	*file
	// symbols holds all that the file declares or imports.
	symbols []*symbol
	names   map[*symbol]string
	namer   rename.Namer
	// dir is the file's folder, which is known before its hash is.
	dir string

	// hasComment holds the comments about files that have been written.
	hasComment map[string]bool
	// shift holds the indentation of the statement that is being copied, in its source and here.
	shift struct{ from, to string }

	text    []byte
	runs    []sourcemap.Run
	builder sourcemap.Builder
	// mapped is the module whose run the builder is in.
	mapped *module
}

// write writes a chunk before the files that import it, since they hold its hash. Those are shared by fewer entries.
func (b *bundle) write() []File {
	var writers []*writer
	for i := 0; i < len(b.files); i++ { // With preserved modules, an import may add a file.
		w := &writer{bundle: b, file: b.files[i], names: map[*symbol]string{}, hasComment: map[string]bool{}}
		w.findSymbols()
		writers = append(writers, w)
	}
	slices.SortStableFunc(writers, func(a, b *writer) int { return cmp.Compare(len(b.entries), len(a.entries)) })
	var chunks []File
	for _, w := range writers {
		if written := w.writeFile(); w.entry != nil {
			b.written = append(b.written, written)
		} else {
			chunks = append(chunks, written)
		}
	}
	return append(b.written, chunks...)
}

// findSymbols lists what the file needs a name for, and has the other files export their share.
func (w *writer) findSymbols() {
	isListed := map[*symbol]bool{}
	need := func(symbols []*symbol) {
		for _, s := range symbols {
			if isListed[s] {
				continue
			}
			isListed[s], w.symbols = true, append(w.symbols, s)
			switch home := w.homeOf(s); {
			case home == nil && s.kind != imported:
				w.parts = append(w.parts, s.parts...)
			case home != nil && home != w.file && !w.isWhole(s):
				home.exportOf(s)
			}
		}
	}
	w.sortParts()
	for i := 0; i < len(w.parts); i++ {
		need(w.parts[i].needs)
	}
	first := len(w.parts)
	need(w.roots())
	for i := first; i < len(w.parts); i++ {
		need(w.parts[i].needs)
	}
	w.sortParts()
}

func (b *bundle) isWhole(s *symbol) bool { return s.kind == moduleNamespace && b.isImportedWhole(s) }

// sortParts puts modules after their dependencies, and augmentations last, since the order of overloads matters.
func (w *writer) sortParts() {
	rank := func(isLater bool) int {
		if isLater {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(w.parts, func(a, b *part) int {
		return cmp.Or(
			cmp.Compare(rank(a.isAugmentation), rank(b.isAugmentation)),
			cmp.Compare(a.module.order, b.module.order), cmp.Compare(a.module.path, b.module.path),
			cmp.Compare(rank(a.generate != nil), rank(b.generate != nil)), cmp.Compare(a.Start, b.Start))
	})
}

func (w *writer) writeFile() File {
	name := w.name
	if name == "" {
		name = w.chunkName(w.chunkStem(), nil, w.public[w.entries[0]].name)
	}
	w.dir = path.Dir(name)
	w.chooseNames()
	w.text = make([]byte, 0, w.estimateSize())
	w.head()
	w.imports()
	w.body()
	w.tail()
	if w.name == "" {
		w.name = w.claimName(w.chunkName(w.chunkStem(), w.text, w.public[w.entries[0]].name))
	}
	written := File{Name: w.name, Text: w.text, Entry: w.entry}
	for _, p := range w.parts {
		written.Modules = append(written.Modules, p.module.path)
	}
	written.Modules = slices.Compact(written.Modules)
	if w.Maps {
		w.endRun()
		dir := filepath.Join(w.Dir, filepath.FromSlash(path.Dir(w.name)))
		// TypeScript ignores a declaration map that holds its sources, and reads their paths as they are.
		written.Map = sourcemap.Join(w.runs, sourcemap.Options{
			File: path.Base(w.name), ExcludeSources: true, Address: func(source string) string { return graph.Relative(dir, source) },
		})
	}
	return written
}

func (w *writer) estimateSize() (size int) {
	const perPart, perSymbol = 16, 64
	for _, p := range w.parts {
		size += int(p.End-p.Start) + perPart
		if len(p.comments) > 0 {
			size += int(p.Start - p.comments[0].Start)
		}
	}
	return size + size/32 + perSymbol*len(w.symbols)
}

// Hash returns the hash for a file's name.
func Hash(text []byte) []byte {
	hash := sha256.Sum256(text)
	return hash[:]
}

// chunkName returns a name with the ending of like, so that TypeScript takes both for the same kind of module.
func (b *bundle) chunkName(stem string, text []byte, like string) string {
	name := FileName(b.ChunkName(stem, Hash(text)))
	if endingOf(like) == ".d.ts" {
		return name // The chunk's folder may have another "type", and its pattern then says .mjs or .cjs.
	}
	return strings.TrimSuffix(name, endingOf(name)) + endingOf(like)
}

// claimName adds a number to a name that another file has.
func (b *bundle) claimName(wanted string) string {
	name, ending := wanted, endingOf(wanted)
	for i := 2; b.isTaken[strings.ToLower(name)]; i++ {
		name = strings.TrimSuffix(wanted, ending) + strconv.Itoa(i) + ending
	}
	b.isTaken[strings.ToLower(name)] = true
	return name
}

// endingOf returns the ".d.ts" of a declaration file's name.
func endingOf(name string) string { return name[len(name)-len(path.Ext(name))-len(".d"):] }

// scriptName returns what imports call a declaration file: "a.mjs" for "a.d.mts".
func scriptName(name string) string {
	return strings.TrimSuffix(name, endingOf(name)) + strings.Replace(strings.ToLower(path.Ext(name)), "ts", "js", 1)
}

func (w *writer) nameOf(s *symbol) string { return w.names[s] }

func (w *writer) printf(format string, args ...any) { w.print(fmt.Sprintf(format, args...)) }

// print writes text that has no source.
func (w *writer) print(text string) {
	w.text = append(w.text, text...)
	if w.Maps && text != "" {
		w.endRun()
		w.runs = append(w.runs, sourcemap.Unmapped(text))
	}
}

// printFor writes text that stands for what is at pos in a module.
func (w *writer) printFor(m *module, pos syntax.Pos, text string) {
	w.text = append(w.text, text...)
	if w.Maps {
		w.beginRun(m)
		w.builder.Mark(pos, "")
		w.builder.Advance(text)
	}
}

// copyText writes a stretch of a module, with each line moved as [writer.shift] says.
func (w *writer) copyText(m *module, span syntax.Span) {
	for w.shift.from != w.shift.to && !span.IsEmpty() {
		i := strings.Index(m.tree.Text(span), "\n"+w.shift.from)
		if i < 0 {
			break
		}
		end := span.Start + syntax.Pos(i)
		w.copyExactly(m, syntax.Span{Start: span.Start, End: end})
		span.Start = end + syntax.Pos(len("\n"+w.shift.from))
		w.printFor(m, end, "\n"+w.shift.to)
	}
	w.copyExactly(m, span)
}

func (w *writer) copyExactly(m *module, span syntax.Span) {
	if span.IsEmpty() {
		return
	}
	w.text = append(w.text, m.tree.Text(span)...)
	if w.Maps {
		w.beginRun(m)
		w.builder.Copy(span.Start, span.End, m.tree.TokensIn(span))
	}
}

func (w *writer) beginRun(m *module) {
	if w.mapped != m {
		w.endRun()
		w.builder.Reset(m.mapSource())
		w.mapped = m
	}
}

func (w *writer) endRun() {
	if w.mapped != nil {
		w.runs, w.mapped = append(w.runs, w.builder.Finish()), nil
	}
}
