package dts

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// resolve finds what a request names. It may be called for several at once.
func (l *linker) resolve(r *request) {
	if r.path != "" || r.isExternal || r.err != nil {
		return
	}
	if l.isPeeker() {
		r.path = l.sources.Resolver.DeclarationFile(r.specifier, r.importer.path)
		if r.path == "" {
			r.err = errors.ErrUnsupported
		}
		return
	}
	switch resolution, err := l.locate(r); {
	case err != nil:
		r.err = err
	case resolution.External:
		r.isExternal, r.specifier = true, resolution.Path
	default:
		r.path = resolution.Path
	}
}

// locate lets plugins say what is external. They find code, so their other answers count only where no types are found.
func (l *linker) locate(r *request) (resolve.Resolution, error) {
	s := l.sources
	if r.isReference {
		return s.Resolver.Entry(r.importer.referencedFile(r.specifier))
	}
	var target *graph.Target
	if s.Plugins != nil {
		var err error
		target, err = s.Plugins.Resolve(graph.Import{Specifier: r.specifier, Importer: r.importer.path, Kind: analyze.StaticImport})
		if err != nil && s.FromPlugins {
			return resolve.Resolution{}, err
		}
	}
	if target != nil && (target.External || s.FromPlugins) {
		return target.Resolution, nil
	}
	kind := r.kind
	if l.followsNode && !r.importer.isES {
		kind = resolve.Require
	}
	resolution, err := s.Resolver.Declarations(r.specifier, r.importer.path, kind)
	if err != nil && target != nil && filepath.IsAbs(target.Path) {
		return target.Resolution, nil
	}
	return resolution, err
}

// externalOf returns the external that a request names, or nil.
func (l *linker) externalOf(r *request) *external {
	l.resolve(r)
	if !r.isExternal {
		return nil
	}
	specifier := r.specifier
	if isRelative(specifier) {
		specifier = graph.RelativeSpecifier(l.entryDir, filepath.Join(filepath.Dir(r.importer.path), specifier))
	}
	key := [2]string{specifier, r.attributes}
	if l.externals[key] == nil {
		l.externals[key] = &external{specifier: specifier, attributes: r.attributes, request: r, bindings: map[importName]*symbol{}}
	}
	return l.externals[key]
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// moduleOf returns the module that a request names, which must be no external, or the reason why there is none.
func (l *linker) moduleOf(r *request) (*module, *diag.Message) {
	l.resolve(r)
	isScript := l.modules[r.path] != nil && l.modules[r.path].isScript
	if !l.isPeeker() && (r.err != nil || isScript || !l.sources.isTyped(r.path) && resolve.Extension(r.path) != ".json") {
		if m := l.shimFor(r); m != nil {
			return m, nil
		}
	}
	if r.err != nil || l.sources.methodFor(r.path) == noMethod {
		return nil, l.explainMissingTypes(r)
	}
	if l.modules[r.path] == nil {
		l.add([]string{r.path})
	}
	switch m := l.modules[r.path]; {
	case len(m.failures) > 0:
		return nil, &m.failures[0]
	case m.isScript:
		return nil, r.importer.errorAt(r.span, "%s is not a module: it has no import or export", m.source.file.Path)
	default:
		return m, nil
	}
}

func (l *linker) explainMissingTypes(r *request) *diag.Message {
	if l.isPeeker() {
		return &diag.Message{}
	}
	message := r.importer.errorAt(r.span, "cannot find the types of %q", r.specifier)
	if failure, ok := errors.AsType[*resolve.Error](r.err); ok {
		message.Text, message.Notes = failure.Text, failure.Hints
		return message
	}
	if graph.IsInstalled(r.path) && graph.IsScript(r.path) {
		return message.Note("install its @types package, or leave it as an import with --external %s", r.specifier)
	}
	return message.Note("describe it with declare module '*%s' in a .d.ts file", filepath.Ext(r.path)).
		Note("or export it through a constant with a type annotation")
}

// peek returns an external's own declarations, or nil if they cannot be found.
func (l *linker) peek(e *external) *module {
	if e.peeked == nil {
		e.peeked = &request{importer: e.request.importer, specifier: e.request.specifier}
	}
	m, _ := l.peeker.moduleOf(e.peeked)
	return m
}
