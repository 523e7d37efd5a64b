package output

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

// FileNames say what a chunk's files are named after. An empty field leaves that to the options.
type FileNames struct {
	// Pattern and MapPattern are those for its code and its map, and Name is [name] in them.
	Pattern, MapPattern, Name string
}

// A PatternKind says what a pattern names.
type PatternKind uint8

// The kinds of pattern.
const (
	ChunkPattern PatternKind = iota
	AssetPattern
	MapPattern
)

// patternKeys holds the words that each kind of pattern may have in brackets, besides [hash] and [hash:N].
var patternKeys = [...][]string{
	ChunkPattern: {"name", "format"},
	AssetPattern: {"name", "ext", "extname"},
	MapPattern:   {"name", "format", "chunkhash"},
}

const minHashLength, defaultHashLength, maxHashLength = 4, 8, 32

var bracketed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[\w+(:\d+)?\]`) })

// fillPattern replaces the keys of a kind of pattern with their values, in that order, and each hash with one of its length.
func fillPattern(kind PatternKind, pattern string, hash func(length int) string, values ...string) string {
	return bracketed().ReplaceAllStringFunc(pattern, func(match string) string {
		key := strings.Trim(match, "[]")
		if i := slices.Index(patternKeys[kind], key); i >= 0 {
			return values[i]
		}
		key, digits, _ := strings.Cut(key, ":")
		if length, _ := strconv.Atoi(cmp.Or(digits, strconv.Itoa(defaultHashLength))); key == "hash" && minHashLength <= length && length <= maxHashLength {
			return hash(length)
		}
		return match
	})
}

// FillPattern returns the name that a pattern for chunks gives a file whose hash is known.
func FillPattern(pattern, name, format, hash string) string {
	return fillPattern(ChunkPattern, pattern, func(length int) string { return hash[:length] }, name, format)
}

// CheckPattern reports whether a pattern names a file in the output's folder, and logs why not under the name of its option.
func CheckPattern(kind PatternKind, option, pattern string, log *diag.Log) bool {
	rest := fillPattern(kind, pattern, func(int) string { return "x" }, "x", "x", "x")
	_, base := filepath.Split(rest)
	switch {
	case strings.Contains(rest, "["):
		log.Errorf(nil, diag.WholeFile, "%s %q has an unknown placeholder", option, pattern).As(diag.InvalidOption).
			Note("there are [%s], [hash], and [hash:N] for N from %d to %d", strings.Join(patternKeys[kind], "], ["), minHashLength, maxHashLength)
	case !filepath.IsLocal(rest) || base == "" || base == "." || base == "..":
		log.Errorf(nil, diag.WholeFile, "%s %q does not name a file in the output folder", option, pattern).As(diag.InvalidOption)
	default:
		return true
	}
	return false
}

// nameChunks gives each chunk of a program its preliminary name.
func (b *Bundle) nameChunks(chunks []*Chunk) error {
	names, err := ask(b.options.Hooks.FileNames, chunks, FileNames{})
	if err != nil {
		return err
	}
	// Names that are given in full come first, so that no other takes one.
	for i, c := range chunks {
		c.names = names[i]
		c.names.Name = b.sanitize(cmp.Or(c.names.Name, c.Chunk.Name))
		if i == 0 && len(b.Chunks) == 0 && b.options.FileName != "" {
			c.FileName = b.claim(b.options.FileName)
		} else if entry := c.Entry(); entry != nil && entry.FileName != "" {
			c.FileName = b.claim(entry.FileName)
		}
	}
	for _, c := range chunks {
		if c.FileName == "" {
			c.FileName = b.preliminaryName(c)
		}
		c.Name = c.FileName
	}
	return nil
}

func (b *Bundle) preliminaryName(c *Chunk) string {
	option, pattern := "chunkFileNames", b.options.ChunkFileNames
	if entry := c.Entry(); c.Chunk.IsEntry && (entry == nil || !entry.IsEmitted) {
		option, pattern = "entryFileNames", b.options.EntryFileNames
	}
	if c.names.Pattern != "" && CheckPattern(ChunkPattern, option, c.names.Pattern, b.log) {
		pattern = c.names.Pattern
	}
	if c.isSheetEntry() {
		c.extension, c.names.Name = sheetExtension, strings.TrimSuffix(c.names.Name, sheetExtension)
	}
	if c.extension != "" {
		pattern = withExtension(pattern, c.extension)
	}
	isHashed := false
	placeholder := func(length int) string {
		isHashed = true
		return b.newPlaceholder(c, length)
	}
	name := path.Clean(fillPattern(ChunkPattern, pattern, placeholder, c.names.Name, string(c.format.Format)))
	if !filepath.IsLocal(name) {
		b.refuse("the chunk name %q does not name a file in the output folder", c.names.Name)
	}
	if isHashed {
		return name
	}
	return b.claim(name)
}

// claim returns a file name that no other file has, in any letter case. A second "index.js" becomes "index2.js".
func (b *Bundle) claim(wanted string) string {
	name, key, extension := wanted, strings.ToLower(wanted), path.Ext(wanted)
	if base := strings.TrimPrefix(path.Base(wanted), "."); b.options.NumbersBeforeEndings && strings.Contains(base, ".") {
		extension = base[strings.Index(base, "."):]
	}
	for b.isTaken(name) {
		b.uses[key]++
		name = strings.TrimSuffix(wanted, extension) + strconv.Itoa(b.uses[key]) + extension
	}
	b.uses[strings.ToLower(name)] = 1
	return name
}

func (b *Bundle) isTaken(name string) bool { return b.uses[strings.ToLower(name)] > 0 }

// sanitize replaces the characters that some file system refuses, or that a URL would misread.
func (b *Bundle) sanitize(name string) string {
	if b.options.SanitizeFileName != nil {
		return b.options.SanitizeFileName(name)
	}
	return strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`:*?#%"<>|\`, r) {
			return '_'
		}
		return r
	}, name)
}
