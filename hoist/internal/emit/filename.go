package emit

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

var placeholder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\[(name|format|hash(:[4-9]|:[12]\d|:3[0-2])?)\]`)
})

// FillPattern replaces [name], [format], [hash] and [hash:N] in a pattern for file names. N is from 4 to 32.
func FillPattern(pattern, name, format, hash string) string {
	return placeholder().ReplaceAllStringFunc(pattern, func(match string) string {
		key, digits, _ := strings.Cut(strings.Trim(match, "[]"), ":")
		switch key {
		case "name":
			return name
		case "format":
			return format
		}
		length, _ := strconv.Atoi(cmp.Or(digits, "8"))
		return hash[:min(length, len(hash))]
	})
}

// nameFiles names the files after their patterns. A hash covers the file's
// text and that of every file it can load, since their names are in it. So the
// files are first written with the same stand-in for every hash.
func (b *bundle) nameFiles() {
	if b.FileName != "" {
		b.files[0].name = b.FileName
		return
	}
	hashes := slices.Repeat([]string{"0"}, len(b.files))
	b.fillPatterns(hashes)
	if !slices.ContainsFunc(b.files, (*file).isHashed) {
		return
	}
	b.writeModules(false)
	own := make([][]byte, len(b.files))
	parallel.Each(len(b.files), func(_, i int) {
		f, hash := b.files[i], sha256.New()
		fmt.Fprintln(hash, f.Minify, f.Maps)
		for _, part := range f.frame(f.assemble()) {
			for _, piece := range part.pieces {
				hash.Write(piece)
			}
		}
		own[i] = hash.Sum(nil)
	})
	loads := make([][]int, len(b.files))
	for i, f := range b.files {
		loads[i] = f.mentionedFiles()
	}
	parallel.Each(len(b.files), func(_, i int) {
		if !b.files[i].isHashed() {
			return
		}
		hash, isMet := sha256.New(), map[int]bool{i: true}
		for work := []int{i}; len(work) > 0; work = work[1:] {
			hash.Write(own[work[0]])
			for _, next := range loads[work[0]] {
				if !isMet[next] {
					isMet[next], work = true, append(work, next)
				}
			}
		}
		// One letter case, because some file systems have only one.
		hashes[i] = strings.ToLower(base32.StdEncoding.EncodeToString(hash.Sum(nil)))
	})
	b.fillPatterns(hashes)
}

func (f *file) pattern() string {
	if f.IsEntry {
		return f.EntryNames
	}
	return f.ChunkNames
}

func (f *file) isHashed() bool { return strings.Contains(f.pattern(), "[hash") }

// mentionedFiles returns the indexes of the files that the file imports or import()s.
func (f *file) mentionedFiles() (indexes []int) {
	for _, load := range f.Loads {
		if load.Chunk != nil {
			indexes = append(indexes, load.Chunk.Index)
		}
	}
	for _, m := range f.modules {
		for _, target := range m.DynamicImports() {
			if lazy := f.Chunks.Lazy[target]; lazy.Chunk != nil {
				indexes = append(indexes, lazy.Chunk.Index)
			}
		}
	}
	return indexes
}

// fillPatterns gives each file a name of its own. Those that would share one get a number, as in "index2.js".
func (b *bundle) fillPatterns(hashes []string) {
	uses := map[string]int{}
	for i, f := range b.files {
		wanted := path.Clean(FillPattern(f.pattern(), unsafeInNames.Replace(f.Chunk.Name), string(b.Format), hashes[i]))
		extension := path.Ext(wanted)
		for f.name = wanted; uses[strings.ToLower(f.name)] > 0; {
			uses[strings.ToLower(wanted)]++
			f.name = strings.TrimSuffix(wanted, extension) + strconv.Itoa(uses[strings.ToLower(wanted)]) + extension
		}
		uses[strings.ToLower(f.name)] = 1
	}
}

// unsafeInNames replaces the characters that some file system refuses, or that a URL would misread.
var unsafeInNames = strings.NewReplacer(":", "_", "*", "_", "?", "_", "#", "_", "%", "_", `"`, "_", "<", "_", ">", "_", "|", "_", `\`, "_")

// mapOptions describes the file's source map, whose sources are URLs relative to the file.
func (f *file) mapOptions() sourcemap.Options {
	dir := filepath.Join(f.Dir, filepath.FromSlash(path.Dir(f.name)))
	// Sources come in runs from one folder, and finding the way to one is slow.
	var lastFolder, way string
	address := func(source string) string {
		if !filepath.IsAbs(source) {
			return source
		}
		folder, name := filepath.Split(source)
		if folder != lastFolder {
			lastFolder, way = folder, strings.TrimSuffix(graph.Relative(dir, folder+"_"), "_")
		}
		return urlEscaper.Replace(way + name)
	}
	return sourcemap.Options{File: path.Base(f.name), ExcludeSources: f.MapsExcludeSources, Address: address}
}

// urlEscaper escapes what would not be part of the path in a URL.
var urlEscaper = strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F")
