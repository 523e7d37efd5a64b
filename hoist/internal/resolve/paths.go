package resolve

import (
	"path/filepath"
	"slices"
	"strings"
)

// This file holds the steps of a search that the importer's tsconfig.json adds.

// compiledByProject reports whether tsc would compile the importer, so that its
// rules hold even where Node has another answer.
func (s *search) compiledByProject() bool {
	return s.project != nil && (s.project.allowsJS || IsTypeScript(s.importer))
}

// projectPaths resolves a specifier that is not relative through "paths" and "baseUrl".
func (s *search) projectPaths(specifier string) bool {
	p := s.project
	if p == nil {
		if s.trace != nil {
			s.trace.brokenProject = s.projectErr
		}
		return false
	}
	if p.paths != nil {
		targets, star := p.paths.match(specifier)
		for target := range targets.elements() {
			path := p.absolute(p.pathsBase, strings.Replace(target.text(), "*", star, 1))
			if IsDeclaration(path) && !s.wantsTypes {
				continue // it only gives types to a module that is found elsewhere
			}
			if s.mappedPath(path, specifier) {
				return true
			}
			if s.trace != nil && star != specifier {
				s.hint(`"paths" in %s maps it to %s`, s.pretty(p.Path), s.pretty(path))
			}
		}
	}
	return p.baseURL != "" && !isAbsolute(specifier) && s.projectPath(filepath.Join(p.baseURL, specifier))
}

// shadowedBuiltin resolves a name such as "util" to a file of the project. In that file itself, it is Node's.
func (s *search) shadowedBuiltin(specifier string) bool {
	return s.compiledByProject() && !strings.HasPrefix(specifier, "node:") &&
		s.projectPaths(specifier) && s.result.Path != s.importer && Extension(s.result.Path) != ".json"
}

// mappedPath resolves a target of "paths". One that only says where a package is installed leaves its "exports" in force:
//
//	"*": ["node_modules/*"]
func (s *search) mappedPath(path, specifier string) bool {
	above, isPackage := strings.CutSuffix(filepath.ToSlash(path), "/node_modules/"+specifier)
	if !isPackage {
		return s.projectPath(path)
	}
	modules, _ := s.walk(s.from, above+"/node_modules/")
	name, subpath := splitPackage(specifier)
	return modules != nil && !IsBuiltin(specifier) && s.installed(modules, name, subpath)
}

// projectPath resolves an absolute path without asking the system for its real one.
func (s *search) projectPath(path string) bool {
	if relative, err := filepath.Rel(s.from.path, path); err == nil && filepath.Base(relative) != "." && filepath.Base(relative) != ".." {
		path = relative
	}
	return s.path(s.from, path)
}

// inOtherRootDirs resolves a relative specifier as if the "rootDirs" were one folder.
func (s *search) inOtherRootDirs(specifier string) bool {
	if s.project == nil || len(s.project.rootDirs) == 0 {
		return false
	}
	path, rest := filepath.Join(s.from.path, specifier), ""
	for _, root := range s.project.rootDirs {
		if below, ok := pathBelow(root, path); ok && (rest == "" || len(below) < len(rest)) {
			rest = below // The innermost root counts.
		}
	}
	return rest != "" && slices.ContainsFunc(s.project.rootDirs, func(root string) bool { return s.projectPath(filepath.Join(root, rest)) })
}

// withModuleSuffix resolves "button.ts" to "button.ios.ts", by the first of the "moduleSuffixes" that fits.
func (s *search) withModuleSuffix(f *folder, name string) bool {
	if s.project == nil || len(s.project.moduleSuffixes) == 0 || f.inNodeModules || !isSourceName(name) {
		return false
	}
	extension := filepath.Ext(name)
	if IsDeclaration(name) {
		extension = name[strings.LastIndex(name, ".d."):]
	}
	return slices.ContainsFunc(s.project.moduleSuffixes, func(suffix string) bool {
		return s.named(f, strings.TrimSuffix(name, extension)+suffix+extension)
	})
}

// sourceOfOutput resolves a target of the importer's own "exports" or "imports"
// that lies in an output folder to its source, not to the last build's file.
func (s *search) sourceOfOutput(p *Package, target string) bool {
	return s.sourceOfCompiled(p, target) || s.sourceOfPromised(p, target)
}

// sourceOfCompiled looks for the source that tsc compiles to a target in "outDir".
func (s *search) sourceOfCompiled(p *Package, target string) bool {
	if !s.compiledByProject() {
		return false
	}
	if _, isOwn := pathBelow(p.Dir, s.project.Path); !isOwn {
		return false
	}
	for _, outDir := range [...]string{s.project.OutDir, s.project.DeclarationDir} {
		rest, ok := pathBelow(outDir, filepath.Join(p.Dir, target))
		if !ok {
			continue
		}
		for _, root := range s.sourceRoots(p) {
			if f, name := s.walk(s.from, filepath.Join(root, rest)); f != nil && s.fileOrSource(f, scriptOfDeclaration(name)) {
				return true
			}
		}
	}
	return false
}

// sourceOfPromised does the same for the folders of Options.Library.
func (s *search) sourceOfPromised(p *Package, target string) bool {
	return slices.ContainsFunc(s.options.Library.sourcesOf(p, target), func(source string) bool {
		f, name := s.walk(s.from, source)
		return f != nil && s.fileOrSource(f, name)
	})
}

// sourcesOf returns where a target of a package may come from. A format may have a folder that the sources lack.
func (folders Folders) sourcesOf(p *Package, target string) (sources []string) {
	for _, outDir := range folders.Outputs {
		rest, ok := pathBelow(outDir, filepath.Join(p.Dir, target))
		for ok = ok && filepath.Dir(outDir) == p.Dir; ok; _, rest, ok = strings.Cut(rest, string(filepath.Separator)) {
			sources = append(sources, filepath.Join(folders.Source, scriptOfDeclaration(rest)))
		}
	}
	return sources
}

// sourceRoots returns "rootDir" or, as tsc guesses it, the folders from the package's down to the importer's.
func (s *search) sourceRoots(p *Package) (roots []string) {
	if s.project.RootDir != "" {
		return []string{s.project.RootDir}
	}
	for f := s.from; f != nil && f != p.folder.parent; f = f.parent {
		roots = append(roots, f.path)
	}
	slices.Reverse(roots)
	return roots
}

// pathBelow returns the rest of a clean path that lies somewhere in dir, which may be empty.
func pathBelow(dir, path string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(path, dir+string(filepath.Separator))
	return rest, ok && dir != ""
}
