package graph

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// addEntry returns an entry's task, or nil if it cannot be found.
func (l *loader) addEntry(entry EntryFile) *task {
	target, err := l.resolveEntry(entry)
	var code *Code
	if err == nil {
		code, err = l.codeOf(target)
	}
	if err != nil {
		l.report(err, nil, diag.WholeFile).As(diag.UnresolvedEntry)
		return nil
	}
	if code == nil && entry.Text != nil {
		code = &Code{Text: entry.Text}
	}
	reading := byExtension
	if IsSheet(target.Path) && !target.External {
		reading = asEntry
	}
	t := l.add(target, code, reading)
	t.usage |= entered
	t.hasNoFile = entry.Text != nil
	if l.ExternalPackages && !IsVirtual(target.Path) {
		pkg, _ := l.Resolver.Package(target.Path) // Loading the entry reports a fault.
		l.Resolver.ExternalizeDependencies(pkg)
	}
	return t
}

func (l *loader) resolveEntry(entry EntryFile) (Target, error) {
	switch {
	case entry.Text == nil:
		return l.resolve(Import{Specifier: entry.Path}, "")
	case filepath.IsAbs(entry.Path):
		return Target{Resolution: resolve.Resolution{Path: entry.Path}}, nil
	}
	return Target{Resolution: resolve.Resolution{Path: filepath.Join(l.Dir, entry.Path)}}, nil
}

// request returns the task of the module that a request names, or nil if that fails.
func (l *loader) request(importer *Source, request *analyze.Request) *task {
	if request.StandIn != "" {
		return l.addEnum(request.StandIn)
	}
	target, err := l.resolve(Import{request.Specifier, importer.ID, request.Kind}, importer.Path)
	if err != nil {
		l.reportUnresolved(importer, request, err)
		return nil
	}
	code, err := l.codeOf(target)
	if err != nil {
		l.report(err, importer.File, request.Span)
		return nil
	}
	isBuiltIn := !target.External && !target.Empty && (code == nil || !code.FromPlugin)
	if !isBuiltIn {
		return l.add(target, code, byExtension)
	}
	reading := readingOf(importer.Tree, request)
	if reading == byExtension && !l.checkType(importer, request, target.Path) {
		return nil
	}
	return l.add(target, code, reading)
}

// resolve asks the plugins, and then the resolver. The importer's path is empty for an entry.
func (l *loader) resolve(request Import, importerPath string) (Target, error) {
	if l.Plugins != nil {
		switch target, err := l.Plugins.Resolve(request); {
		case err != nil:
			return Target{}, err
		case target != nil:
			return *target, nil
		}
	}
	resolution, err := l.Options.Resolve(request.Specifier, importerPath, request.Kind)
	return Target{Resolution: resolution}, err
}

// Resolve returns what a specifier names where no plugin has a say. The importer's path is empty for an entry.
func (o *Options) Resolve(specifier, importer string, kind analyze.RequestKind) (resolve.Resolution, error) {
	if importer == "" {
		return o.Resolver.Entry(specifier)
	}
	importer = importerPath(o.Dir, importer)
	way := resolve.Import
	if kind == analyze.Require {
		way = resolve.Require
	}
	resolution, err := o.Resolver.Resolve(specifier, importer, way)
	if resolution.External {
		resolution.Path = o.externalSpecifier(resolution.Path, importer)
	}
	return resolution, err
}

// externalSpecifier restates a relative specifier from the first entry's
// folder, since the bundle takes that entry's place.
func (o *Options) externalSpecifier(specifier, importer string) string {
	if len(o.Entries) == 0 || !strings.HasPrefix(specifier, "./") && !strings.HasPrefix(specifier, "../") {
		return specifier
	}
	base := filepath.Dir(o.Entries[0].Path)
	if !filepath.IsAbs(base) {
		base = filepath.Join(o.Dir, base)
	}
	return RelativeSpecifier(base, filepath.Join(filepath.Dir(importer), specifier))
}

func (l *loader) codeOf(target Target) (*Code, error) {
	if l.Plugins == nil || target.External || target.Empty {
		return nil, nil
	}
	return l.Plugins.Load(target.Resolution)
}

// checkType reports whether a request may load a file, given its extension and the request's attributes.
func (l *loader) checkType(importer *Source, request *analyze.Request, path string) bool {
	extension := resolve.Extension(path)
	// Node requires any other file as JavaScript.
	if extension != "" && !IsBundleable(path) && (request.Kind != analyze.Require || extension == ".node") {
		l.log.Errorf(importer.File, request.Span, "cannot bundle %s: it is not JavaScript, TypeScript, JSON or CSS", Relative(l.Dir, path)).
			Note(`for its contents, import it with { type: "text" } or { type: "bytes" }; for a copy of it, write new URL(%q, import.meta.url)`, request.Specifier).
			Note("to leave the import as it is, pass --external %s", request.Specifier).As(diag.ParseError)
		return false
	}

	tree := importer.Tree
	for _, node := range tree.List(tree.Object(request.Attributes).Properties) {
		attribute := node.Property()
		switch {
		case tree.StringValue(attribute.Key) != "type" || tree.StringValue(attribute.Value) != "json":
			l.log.Errorf(importer.File, attribute.Span, `the only import attribute of a bundled file is type: "json", "text" or "bytes"`)
		case extension != ".json":
			l.log.Errorf(importer.File, attribute.Span, "%s is not a JSON file", Relative(l.Dir, path))
		default:
			continue
		}
		return false
	}
	return true
}

// report logs a failure to resolve, at the place of the request if there is one.
func (l *loader) report(err error, file *diag.File, span syntax.Span) *diag.Message {
	message := diag.Message{Text: err.Error(), File: file, Span: span}
	if failure, ok := errors.AsType[*resolve.Error](err); ok {
		message.Text, message.Notes = failure.Text, failure.Hints
		if failure.File != "" {
			message.File, message.Span = l.placeOf(failure.File, failure.Offset)
		}
	}
	return l.log.Add(message)
}

// placeOf finds an offset into a file's bytes in its decoded text, which has neither a BOM nor "\r".
func (l *loader) placeOf(path string, offset int) (*diag.File, syntax.Span) {
	file := NewFile(l.Dir, path)
	data, readErr := readFile(path)
	text, err := decode(data)
	if readErr != nil || err != nil {
		return file, diag.WholeFile
	}
	file.Text = string(text)
	before, _ := decode(data[:min(max(offset, 0), len(data))])
	at := syntax.Pos(min(len(before), len(text)))
	return file, syntax.Span{Start: at, End: at}
}
