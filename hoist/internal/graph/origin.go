package graph

import (
	"encoding/base64"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// takeMapComment removes the comments that tell debuggers about the file, which
// would be wrong in a bundle, and prepares to follow the one that names its map.
func (s *Source) takeMapComment(draft analyze.Draft) {
	tree := draft.Tree
	for _, comment := range slices.Backward(tree.Comments) {
		text := tree.Text(comment)[2:]
		if text == "" || text[0] != '#' && text[0] != '@' {
			continue
		}
		key, value, _ := strings.Cut(strings.TrimLeft(strings.TrimSuffix(text, "*/"), "#@ \t"), "=")
		if key != "sourceMappingURL" && key != "sourceURL" && key != "debugId" {
			continue
		}
		// Engines heed these anywhere, but only a map that is named after all code is the file's.
		if len(tree.Tokens) > 0 && comment.Start < tree.Tokens[len(tree.Tokens)-1] {
			draft.Edits.Replace(edit.Expression, comment, edit.Text(strings.Repeat("\n", strings.Count(text, "\n"))))
			continue
		}
		draft.Edits.Remove(comment)
		if key == "sourceMappingURL" && s.traced == nil {
			s.followMap(comment, strings.TrimSpace(value))
		}
	}
}

// followMap prepares to read the map that a comment names.
func (s *Source) followMap(comment syntax.Span, address string) {
	s.mapComment, s.traced = comment, sync.OnceValues(func() (*sourcemap.Source, error) { return s.trace(address) })
	if path, isFile := filePath(filepath.Dir(s.Path), address); isFile {
		s.mapFile = path
	}
}

// traceThrough puts the maps of the plugins that made the code in the place of the file's own.
func (s *Source) traceThrough(code *Code) {
	if code == nil || code.Trace == nil {
		return
	}
	s.mapComment, s.traced = diag.WholeFile, sync.OnceValues(func() (*sourcemap.Source, error) { return code.Trace(s.File.Text) })
}

// Mapped returns the text as source maps know it: by absolute paths, and traced
// through the file's own map. That is read now, since tree shaking may spare the work.
func (s *Source) Mapped(log *diag.Log) *sourcemap.Source {
	if s.traced == nil {
		return s.untraced
	}
	traced, err := s.traced()
	if err == nil {
		return traced
	}
	// Many packages name maps that they do not ship, and their users can do nothing about it.
	if !s.IsInstalled || !errors.Is(err, fs.ErrNotExist) {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		log.Warnf(s.File, s.mapComment, "cannot use this source map: %v", err).Note("the bundle's map points to this file instead")
	}
	return s.untraced
}

func (s *Source) trace(address string) (*sourcemap.Source, error) {
	data, dir, err := s.readMap(address)
	if err != nil {
		return nil, err
	}
	origin, err := sourcemap.Parse(data)
	if err != nil {
		return nil, err
	}
	origin = origin.Rebase(func(source string, content *string) (string, *string) {
		path, isFile := filePath(dir, source)
		if !isFile {
			return source, content
		}
		if content == nil {
			if data, err := readFile(path); err == nil {
				content = new(unsafe.String(unsafe.SliceData(data), len(data)))
			}
		}
		return path, content
	})
	return sourcemap.NewSource(s.Path, s.File.Text, origin), nil
}

// readMap returns the map at an address, and the folder that its sources are relative to.
func (s *Source) readMap(address string) (data []byte, dir string, err error) {
	dir = filepath.Dir(s.Path)
	if rest, isInline := strings.CutPrefix(address, "data:"); isInline {
		header, payload, _ := strings.Cut(rest, ",")
		payload, err = url.PathUnescape(payload)
		if err != nil || !strings.HasSuffix(header, ";base64") {
			return []byte(payload), dir, err
		}
		data, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(payload, "="))
		return data, dir, err
	}
	if s.mapFile == "" {
		return nil, "", errors.New("it is not a local file")
	}
	data, err = os.ReadFile(s.mapFile)
	return data, filepath.Dir(s.mapFile), err
}

// filePath returns the absolute path that a URL means in a folder, if it means a file.
func filePath(dir, address string) (path string, isFile bool) {
	path = address
	if parsed, err := url.Parse(address); err == nil && !filepath.IsAbs(address) {
		if parsed.Scheme != "" && parsed.Scheme != "file" {
			return "", false
		}
		path = parsed.Path
		if parsed.Scheme == "file" {
			path = resolve.PathOfFileURL(parsed.Host, parsed.Path)
		}
	}
	path = filepath.FromSlash(path)
	if filepath.IsAbs(path) {
		return filepath.Clean(path), true
	}
	return filepath.Join(dir, path), address != ""
}

// largeText is the size from which a file is prepared for source maps while it is parsed.
const largeText = 1 << 20

func (l *loader) newMapped(path string, text []byte) *sourcemap.Source {
	mapped := sourcemap.NewSource(path, unsafe.String(unsafe.SliceData(text), len(text)), nil)
	if l.InputMaps && len(text) >= largeText {
		go mapped.Prepare()
	}
	return mapped
}

// PrepareMaps reads the sources' own maps and quotes their text, on the cores
// that sealing leaves idle, until stop is called.
func (g *Graph) PrepareMaps() (stop func()) {
	return parallel.WhenIdle(len(g.Modules), func(i int) {
		if m := &g.Modules[i]; m.HasText() {
			m.Mapped(new(diag.Log)).Prepare() // The emitter asks again, and reports.
		}
	})
}
