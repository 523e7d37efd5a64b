package dts

import (
	"bytes"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A shim is a script's "declare module", which gives types to what has none of its own:
//
//	declare module '*.svg' { const url: string; export default url; }
type shim struct {
	script  *source
	node    *syntax.AmbientModuleView
	pattern string
	module  *module
}

// shimFor returns the module that a shim makes of a specifier, or nil. An exact name wins, then the longest prefix.
func (l *linker) shimFor(r *request) *module {
	if l.shims == nil {
		l.shims = l.findShims(r.importer.project)
	}
	var best *shim
	for _, s := range l.shims {
		prefix, suffix, isPattern := strings.Cut(s.pattern, "*")
		if s.pattern == r.specifier {
			best = s
			break
		}
		fits := isPattern && strings.HasPrefix(r.specifier, prefix) && strings.HasSuffix(r.specifier, suffix)
		if fits && (best == nil || len(prefix) > strings.Index(best.pattern, "*")) {
			best = s
		}
	}
	if best == nil {
		return nil
	}
	if best.module == nil {
		best.module = bind(best.source(), func(*request) bool { return false })
		// A package that is written as such a script is inlined, and must not be declared for consumers too.
		if script := l.modules[r.path]; script != nil {
			script.ambientModules = nil
		}
	}
	return best.module
}

// source returns the shim's body as a file. All around it is blanked, so that places stay those of the script.
func (s *shim) source() *source {
	text := []byte("const anything: any; export = anything;") // declare module 'a';
	if body := s.script.tree.At(s.node.Body).Span; s.node.Body != syntax.None {
		blank := func(r rune) rune {
			if r == '\n' {
				return r
			}
			return ' '
		}
		text = append(bytes.Map(blank, []byte(s.script.file.Text[:body.Start+1])), s.script.file.Text[body.Start+1:body.End-1]...)
	}
	src := &source{path: s.script.path, file: &diag.File{Path: s.script.file.Path, ID: s.script.file.ID}, isShim: true, referencedFile: s.script.referencedFile}
	src.parse(new(syntax.Parser), text)
	return src
}

// findShims reads the project's declaration files. Few builds get here, and none before a module lacks types.
func (l *linker) findShims(project *resolve.Project) []*shim {
	paths := declarationsUnder(project)
	for _, c := range l.sources.compilations {
		paths = append(paths, c.files()...)
	}
	for path := range l.modules {
		paths = append(paths, path)
	}
	slices.Sort(paths)
	paths = slices.DeleteFunc(slices.Compact(paths), func(path string) bool {
		if !resolve.IsDeclaration(path) {
			return true
		}
		text, _ := graph.ReadText(path)
		return !bytes.Contains(text, []byte("declare module"))
	})

	shims := []*shim{}
	for _, src := range l.sources.load(paths) {
		b := &binder{module: &module{source: src}}
		if src.tree == nil || b.has(src.tree.Body, isModuleSyntax) {
			continue
		}
		for id := range src.tree.List(src.tree.Body) {
			if n := src.tree.At(b.unwrap(id).declaration); n.Kind == syntax.AmbientModule {
				shims = append(shims, &shim{script: src, node: n.AmbientModule(), pattern: src.tree.StringValue(n.AmbientModule().Name)})
			}
		}
	}
	return shims
}

// declarationsUnder returns the declaration files that a project includes, for which tsc may not have run.
func declarationsUnder(project *resolve.Project) (paths []string) {
	if project == nil {
		return nil
	}
	_ = filepath.WalkDir(filepath.Dir(project.Path), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "node_modules" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if resolve.IsDeclaration(path) && project.Includes(path) {
			paths = append(paths, path)
		}
		return nil // A folder that cannot be read holds no shim.
	})
	return paths
}
