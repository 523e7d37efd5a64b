package format

import (
	"path"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// sourceSpecifier returns the literal by which the file imports a chunk or an external.
func (f *File) sourceSpecifier(source chunk.Source) string {
	if source.Chunk != nil {
		return f.specifierOf(f.files[source.Chunk.Index])
	}
	return f.externalSpecifier(source.External)
}

// specifierOf returns the literal by which the file imports another.
func (f *File) specifierOf(other *File) string {
	relative := f.relativePath(other.Name)
	switch {
	case f.options.Format.IsModule():
		relative = EscapeURL(relative)
	case f.options.Format == AMD:
		relative = f.options.AMD.relativeID(relative)
	}
	return syntax.Quote(relative)
}

func (f *File) externalSpecifier(id graph.ModuleID) string { return syntax.Quote(f.ExternalPath(id)) }

// ExternalPath returns the specifier by which the file imports an external.
func (f *File) ExternalPath(id graph.ModuleID) string {
	specifier := f.program.Modules[id].Path
	if place, found := f.options.Places[specifier]; found {
		specifier = place
	} else if replacement, found := f.options.Paths[specifier]; found {
		return replacement
	}
	if sheet := f.program.Modules[id].Sheet; sheet != nil {
		return f.relativePath(f.options.SheetFiles[sheet])
	}
	if !isRelative(specifier) {
		return specifier
	}
	relative := f.relativePath(specifier)
	if amd := &f.options.AMD; f.options.Format == AMD && (amd.LoadsExternals || amd.ForceJSExtension) {
		return amd.relativeID(relative)
	}
	return relative
}

func isRelative(specifier string) bool {
	return strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}

// relativeID returns a relative path as an AMD loader wants it, which adds ".js" by itself.
func (o *AMDOptions) relativeID(relative string) string {
	id := strings.TrimSuffix(relative, ".js")
	if o.ForceJSExtension {
		return id + ".js"
	}
	return id
}

// relativePath restates a path in the output's folder from the file's own.
func (f *File) relativePath(target string) string { return RelativePath(f.Name, target) }

// RelativePath returns the way from one file in a folder to another. It starts with "./" or "../".
func RelativePath(file, target string) string {
	from, to := strings.Split(file, "/"), strings.Split(path.Clean(target), "/")
	for len(from) > 1 && len(to) > 1 && from[0] == to[0] {
		from, to = from[1:], to[1:]
	}
	relative := strings.Repeat("../", len(from)-1) + strings.Join(to, "/")
	if !strings.HasPrefix(relative, "../") {
		return "./" + relative
	}
	return relative
}

// EscapeURL escapes what a URL would drop from a path, or take for its end.
func EscapeURL(path string) string { return urlEscaper.Replace(path) }

var urlEscaper = strings.NewReplacer("%", "%25", "#", "%23", "?", "%3F", "\n", "%0A", "\r", "%0D", "\t", "%09")
