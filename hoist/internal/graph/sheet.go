package graph

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/css"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A style sheet's stand-in is an empty module, which gives the sheet its place
// in the order of evaluation. A CSS module has a second one for its names:
//
//	import "./b.module.css"; // the rules of each sheet that it composes from
//	import "./a.module.css"; // its own rules
//	export const title = "title_e5xkqa big_3fwd2k";
//
// The sheets that @import leads to are no modules.

// IsSheet reports whether a file's ending is that of a style sheet.
func IsSheet(path string) bool { return resolve.Extension(path) == ".css" }

// sheets holds the style sheets of one [Load].
type sheets struct {
	// The lock is held while a sheet and all that it leads to are loaded.
	sync.Mutex
	byPath map[string]*css.Sheet
	// inputs holds the files that sheets name.
	inputs []string
}

// isSheet reports whether a task is a style sheet. What a plugin has made of one is a script if it parses as such.
func (t *task) isSheet(w *worker) bool {
	if t.Empty || !IsSheet(t.Path) {
		return false
	}
	if !t.isFromPlugin() {
		return true
	}
	t.code.mutex.Lock()
	defer t.code.mutex.Unlock()
	_, err := w.parser.Parse(slices.Grow(bytes.Clone(t.code.Text), 1), syntax.Options{Goal: syntax.GoalDetect})
	return err != nil
}

// sheetSource returns the stand-in of a style sheet, or of a CSS module's names.
func (l *loader) sheetSource(w *worker, t *task) *Source {
	l.sheets.Lock()
	defer l.sheets.Unlock()
	sheet := l.loadSheet(t.Path, t.code)
	if !sheet.IsModule() || t.reading != byExtension {
		source := l.standIn(w, t, nil, sheet.Size)
		source.Sheet = sheet
		return source
	}

	var text bytes.Buffer
	var composed []*css.Sheet
	for _, composition := range sheet.Compositions {
		target := composition.Target
		if target != nil && target != sheet && !slices.Contains(composed, target) && (target.IsModule() || !composition.IsValue) {
			composed = append(composed, target)
			t.targets = append(t.targets, l.add(Target{Resolution: resolve.Resolution{Path: target.Path}}, nil, byExtension))
		}
	}
	t.targets = append(t.targets, l.add(Target{Resolution: t.Resolution}, t.code, asRules))
	for _, target := range t.targets {
		fmt.Fprintf(&text, "import %s;\n", syntax.Quote(RelativeSpecifier(filepath.Dir(t.Path), target.Path)))
	}
	var names []string
	for name, classes := range sheet.Exports(l.log) {
		key, _ := json.Marshal(name) // A string can always be encoded.
		value, _ := json.Marshal(classes)
		names = append(names, string(key)+":"+string(value))
	}
	writeSplit(&text, []byte("{"+strings.Join(names, ",")+"}"))
	source := l.standIn(w, t, text.Bytes(), 0)
	source.IsSheetNames = true
	return source
}

// loadSheet returns a sheet whose references are all resolved. If it has a fault, that is logged.
func (l *loader) loadSheet(path string, code *Code) *css.Sheet {
	if sheet := l.sheets.byPath[path]; sheet != nil {
		return sheet
	}
	source := &Source{Path: path, File: NewFile(l.Dir, path)}
	data, err := (&task{Resolution: resolve.Resolution{Path: path}, code: code}).read()
	size := len(data)
	if err == nil {
		data, err = decode(data)
	}
	if err != nil {
		l.log.Errorf(source.File, diag.WholeFile, "%s", CannotRead(err))
		data = nil
	}
	source.File.Text = string(data)
	sheet := css.Parse(source.File, l.localSuffix(path), l.log)
	sheet.Path, sheet.Size = path, size
	if l.sheets.byPath == nil {
		l.sheets.byPath = map[string]*css.Sheet{}
	}
	l.sheets.byPath[path] = sheet
	l.mapSheet(sheet, source, code)
	l.resolveReferences(sheet)
	return sheet
}

// mapSheet prepares to follow the map that a sheet names, such as the one from Sass.
func (l *loader) mapSheet(sheet *css.Sheet, source *Source, code *Code) {
	source.untraced, source.IsInstalled = sourcemap.NewSource(sheet.Path, sheet.File.Text, nil), IsInstalled(sheet.Path)
	if sheet.MapURL != "" {
		source.followMap(sheet.MapComment, sheet.MapURL)
	}
	if l.InputMaps && source.mapFile != "" {
		l.sheets.inputs = append(l.sheets.inputs, source.mapFile)
	}
	source.traceThrough(code)
	sheet.Mapped = source.Mapped
}

// localSuffix returns the ending of a CSS module's local names, or "" for any
// other sheet. It is the same on every machine and for every output, and differs
// between packages and their versions, whose styles may meet on one page.
func (l *loader) localSuffix(path string) string {
	if !strings.HasSuffix(strings.ToLower(path), ".module.css") {
		return ""
	}
	identity := NewFile(l.Dir, path).Path
	if pkg, _ := l.Resolver.Package(importerPath(l.Dir, path)); pkg != nil && pkg.Name != "" {
		identity = pkg.Name + "@" + pkg.Version + "/" + Relative(pkg.Dir, path)
	}
	hash := sha256.Sum256([]byte(identity))
	return "_" + strings.ToLower(base32.StdEncoding.EncodeToString(hash[:])[:6])
}

func (l *loader) resolveReferences(sheet *css.Sheet) {
	target := func(reference css.Reference) *css.Sheet {
		found := l.resolveReference(sheet, reference)
		if found.Path == "" {
			return nil
		}
		if !IsSheet(found.Path) {
			l.log.Errorf(sheet.File, reference.Span, "%s is not a style sheet", Relative(l.Dir, found.Path))
			return nil
		}
		return l.loadSheet(found.Path, nil)
	}
	for i := range sheet.Imports {
		sheet.Imports[i].Target = target(sheet.Imports[i].Reference)
	}
	for i := range sheet.Compositions {
		composition := &sheet.Compositions[i]
		composition.Target = target(composition.From)
		if composition.Target == nil && composition.From.Address != "" && !l.log.Failed() {
			l.log.Errorf(sheet.File, composition.From.Span, "cannot take a name from a sheet that is not bundled")
		}
	}
	for i := range sheet.URLs {
		u := &sheet.URLs[i]
		u.Path = l.resolveReference(sheet, u.Reference).Path
		// Not the resolver's suffix: a font's "?#iefix" has to stay as it is.
		_, u.Suffix = CutURL(u.Address)
	}
}

// CutURL splits an address before its "?query#fragment".
func CutURL(address string) (path, suffix string) {
	if at := strings.IndexAny(address, "?#"); at >= 0 {
		return address[:at], address[at:]
	}
	return address, ""
}

// notRelative matches the addresses that do not start from their own file: "", "#a", "/a", "//host/a" and "data:a".
var notRelative = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^($|[#?/\\]|[a-zA-Z][a-zA-Z0-9+.-]*:)`) })

// IsRelativeURL reports whether an address names a file by the way from the one that it is in.
func IsRelativeURL(address string) bool { return !notRelative().MatchString(address) }

// resolveReference returns the file that a sheet names. Its Path is empty if that is left to the browser.
func (l *loader) resolveReference(sheet *css.Sheet, reference css.Reference) resolve.Resolution {
	if !IsRelativeURL(reference.Address) {
		return resolve.Resolution{}
	}
	found, err := l.Resolver.StyleReference(reference.Address, importerPath(l.Dir, sheet.Path))
	if err != nil {
		l.report(err, sheet.File, reference.Span).As(diag.UnresolvedImport).Exporter = reference.Address
	}
	if err != nil || found.External || found.Empty {
		return resolve.Resolution{}
	}
	l.sheets.inputs = append(l.sheets.inputs, found.Path)
	return found
}

// WithExternalSheets returns the graph of an output in which each sheet is a
// file that scripts go on importing.
func (g *Graph) WithExternalSheets() *Graph {
	external := &Graph{Modules: slices.Clone(g.Modules), Entries: g.Entries}
	for id := range external.Modules {
		m := &external.Modules[id]
		isEntry := func(entry Entry) bool { return entry.Module == ModuleID(id) }
		if m.Sheet != nil && !slices.ContainsFunc(g.Entries, isEntry) {
			source := *m.Source
			source.Info = new(analyze.Info)
			m.Kind, m.Source = External, &source
		}
	}
	return external
}

// HasSheets reports whether some module is a style sheet.
func (g *Graph) HasSheets() bool {
	return slices.ContainsFunc(g.Modules, func(m Module) bool { return m.Sheet != nil })
}
