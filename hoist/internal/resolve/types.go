package resolve

import (
	"path/filepath"
	"slices"
	"strings"
)

// declarationExtensions is the order in which extensions are tried for types.
var declarationExtensions = [...]string{".ts", ".tsx", ".d.ts", ".mts", ".d.mts", ".cts", ".d.cts", ".js", ".jsx", ".mjs", ".cjs", ".json"}

// Declarations is like [Resolver.Resolve], but finds the file that tsc takes a
// module's types from: a TypeScript source or a declaration file, by the "types"
// condition or field or under @types. If there is none, it finds the JavaScript.
func (r *Resolver) Declarations(specifier, importer string, kind Kind) (Resolution, error) {
	s := r.newSearch(specifier, importer, kind)
	s.wantsTypes = true
	return s.run()
}

// DeclarationFile returns the declaration file of a module, even of an external
// one. It returns "" if the module has none, or is a source.
func (r *Resolver) DeclarationFile(specifier, importer string) string {
	s := r.newSearch(specifier, importer, Import)
	s.wantsTypes, s.ignoresExternals = true, true
	if s.start() && !s.result.External && IsDeclaration(s.result.Path) {
		return s.result.Path
	}
	return ""
}

// typesOfPackage resolves a bare specifier to the package's own types, else to those under @types.
func (s *search) typesOfPackage(from *folder, name, subpath string) bool {
	isFound := s.inNodeModules(from, name, subpath)
	if isFound && IsTypeScript(s.result.Path) {
		return true
	}
	separate := *s
	separate.err, separate.trace = nil, nil
	if separate.inNodeModules(from, "@types/"+strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1), subpath) {
		s.result, s.err = separate.result, nil
		return true
	}
	return isFound
}

// typesOfScript resolves "a.js" to its source or its declaration file.
func (s *search) typesOfScript(f *folder, name string) bool {
	declaration := declarationOfScript(name)
	return s.source(f, name) && IsTypeScript(s.result.Path) || declaration != "" && s.exactly(f, declaration)
}

// typesVersion resolves a subpath of a package by its "typesVersions", whose
// first range is by convention the one for the newest TypeScript.
func (s *search) typesVersion(p *Package, subpath string) bool {
	for _, paths := range p.typesVersions.members() {
		key := strings.TrimPrefix(subpath, "./")
		if subpath == "." {
			key = filepath.ToSlash(filepath.Clean(p.types))
		}
		targets, star := newSubpathTable(paths).match(key)
		return slices.ContainsFunc(targets.texts(), func(target string) bool { return s.main(p.folder, strings.Replace(target, "*", star, 1)) })
	}
	return false
}

// IsDeclaration reports whether a path ends in .d.ts, .d.mts or .d.cts.
func IsDeclaration(path string) bool {
	return IsTypeScript(path) && strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), ".d")
}

// declarationOfScript returns "a.d.mts" for "a.mjs", and "" for a name that is no script's.
func declarationOfScript(name string) string {
	switch extension := filepath.Ext(name); extension {
	case ".js", ".mjs", ".cjs":
		return strings.TrimSuffix(name, extension) + ".d" + strings.Replace(extension, "js", "ts", 1)
	}
	return ""
}

// scriptOfDeclaration returns "a.mjs" for "a.d.mts", and any other name as it is.
func scriptOfDeclaration(name string) string {
	if !IsDeclaration(name) {
		return name
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, ".d"+extension) + strings.Replace(extension, "ts", "js", 1)
}
