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
	if types, ok := s.types(); ok {
		return types, nil
	}
	return s.run()
}

// DeclarationFile returns the declaration file of a module, even of an external
// one. It returns "" if the module has none, or is a source.
func (r *Resolver) DeclarationFile(specifier, importer string) string {
	s := r.newSearch(specifier, importer, Import)
	s.wantsTypes, s.ignoresExternals = true, true
	if types, ok := s.types(); ok && !types.External && IsDeclaration(types.Path) {
		return types.Path
	}
	return ""
}

// types tries every way to a module's types before any JavaScript can end the search, as tsc does.
// The last is that of its older resolution, which finds a "types" field that "exports" does not repeat.
func (s search) types() (Resolution, bool) {
	for _, ignoresExports := range []bool{false, true} {
		attempt := s
		attempt.onlyTypes, attempt.ignoresExports = true, ignoresExports
		if attempt.start() && attempt.err == nil {
			return attempt.result, true
		}
	}
	return Resolution{}, false
}

// mappedTypes resolves to the first active target that has types. Node would stop at the first one, whatever it has.
func (s *search) mappedTypes(p *Package, targets value, star string) bool {
	for condition, nested := range targets.members() {
		if s.isActive(condition) && s.mappedTypes(p, nested, star) {
			return true
		}
	}
	for element := range targets.elements() {
		if s.mappedTypes(p, element, star) {
			return true
		}
	}
	path := strings.ReplaceAll(targets.text(), "*", star)
	if !isValidTarget(path, false) {
		return false
	}
	f, name := s.walk(p.folder, path)
	return s.sourceOfOutput(p, path) || f != nil && name != "" && s.fileOrSource(f, name)
}

// SourcePaths returns, as "paths" would say it, where the targets of a project's own "imports" and "exports"
// that lie in "outDir" come from. tsc works that out by itself only while it writes to that folder.
// For a folder that has no project, only those of Options.Library count.
func (r *Resolver) SourcePaths(project *Project, dir string) map[string][]string {
	if project == nil {
		project = &Project{Path: filepath.Join(dir, "tsconfig.json")}
	}
	paths := map[string][]string{}
	p, _ := r.Package(project.Path)
	if p == nil {
		return paths
	}
	roots := []string{project.RootDir}
	if project.RootDir == "" {
		roots = []string{p.Dir, filepath.Join(p.Dir, "src")}
	}
	s := search{Resolver: r, project: project, wantsTypes: true}
	add := func(key string, targets value) {
		target, outcome := s.choose(targets, false)
		for _, outDir := range []string{project.OutDir, project.DeclarationDir} {
			if rest, ok := pathBelow(outDir, filepath.Join(p.Dir, target.text())); ok && outcome == chosen {
				for _, root := range roots {
					paths[key] = append(paths[key], filepath.Join(root, scriptOfDeclaration(rest)))
				}
			}
		}
		if sources := r.options.Library.sourcesOf(p, target.text()); sources != nil && outcome == chosen && strings.Count(target.text(), "*") < 2 {
			paths[key] = append(paths[key], sources...)
		}
	}
	for key, targets := range p.imports.members() {
		add(key, targets)
	}
	if exports, err := r.exportTable(p); err == nil && p.Name != "" {
		for key, targets := range exports.exact {
			add(p.Name+strings.TrimPrefix(key, "."), targets)
		}
		for _, pattern := range exports.patterns {
			add(p.Name+strings.TrimPrefix(pattern.prefix, ".")+"*"+pattern.suffix, pattern.target)
		}
	}
	return paths
}

// typesOfPackage resolves a bare specifier to the package's own types, else to those under @types.
func (s *search) typesOfPackage(from *folder, name, subpath string) bool {
	if isFound := s.inNodeModules(from, name, subpath); isFound || !s.onlyTypes {
		return isFound
	}
	separate := *s
	separate.err, separate.trace = nil, nil
	name = "@types/" + strings.Replace(strings.TrimPrefix(name, "@"), "/", "__", 1)
	if separate.inNodeModules(from, name, subpath) {
		if s.isExternal(name) { // Consumers have these types, as they have the externals'.
			separate.externalize(s.specifier)
		}
		s.result, s.err = separate.result, nil
		return true
	}
	return false
}

// typesOfScript resolves "a.js" or "a.ts" to its source or its declaration file.
func (s *search) typesOfScript(f *folder, name string) bool {
	return s.source(f, name) && IsTypeScript(s.result.Path) || IsTypeScript(name) && s.exactly(f, name) || s.exactly(f, DeclarationOf(name))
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

// DeclarationOf returns the name that tsc looks for beside a file: "a.d.mts" for "a.mjs" or "a.mts", and "a.d.css.ts" for "a.css".
func DeclarationOf(name string) string {
	if IsDeclaration(name) {
		return name
	}
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	switch Extension(name) {
	case ".mjs", ".mts":
		return stem + ".d.mts"
	case ".cjs", ".cts":
		return stem + ".d.cts"
	case ".js", ".jsx", ".ts", ".tsx", "":
		return stem + ".d.ts"
	}
	return stem + ".d" + filepath.Ext(name) + ".ts"
}

// scriptOfDeclaration returns "a.mjs" for "a.d.mts", and any other name as it is.
func scriptOfDeclaration(name string) string {
	if !IsDeclaration(name) {
		return name
	}
	extension := filepath.Ext(name)
	return strings.TrimSuffix(name, ".d"+extension) + strings.Replace(extension, "ts", "js", 1)
}
