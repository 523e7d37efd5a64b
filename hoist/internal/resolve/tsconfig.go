package resolve

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"
)

// A TSConfig holds the compiler options that change what a source file means.
// It can be compared with ==.
type TSConfig struct {
	UseDefineForClassFields bool
	// ParametersFirst reports that defined fields can read parameter properties,
	// as they can where tsc lowers them.
	ParametersFirst      bool
	VerbatimModuleSyntax bool
	AlwaysStrict         bool
	JSX                  string // in lower case: "react", "react-jsx", "react-jsxdev", "preserve", "react-native" or ""
	JSXFactory           string
	JSXFragmentFactory   string
	JSXImportSource      string
}

// A project is a tsconfig.json with all that it extends.
type project struct {
	TSConfig
	path      string
	baseURL   string // absolute, or empty
	paths     *subpathTable
	pathsBase string // the absolute folder that the targets of paths start from
}

// noProject governs the files that have no tsconfig.json: their class fields are JavaScript's.
var noProject = project{TSConfig: TSConfig{UseDefineForClassFields: true, ParametersFirst: true}}

// TSConfig returns the options for a file with an absolute real path: those of
// Options.TSConfig, or of the nearest tsconfig.json, or the defaults. They must
// not be changed. A broken tsconfig.json is an error only for TypeScript and JSX.
func (r *Resolver) TSConfig(file string) (*TSConfig, error) {
	p, err := r.projectOf(r.folderOf(file))
	if err == nil {
		return &p.TSConfig, nil
	}
	if IsTypeScript(file) || Extension(file) == ".jsx" {
		return nil, err
	}
	return &noProject.TSConfig, nil
}

func (r *Resolver) projectOf(f *folder) (*project, *Error) {
	if r.options.TSConfig != "" {
		return r.chosenConfig()
	}
	if f == nil || f.name == "node_modules" {
		return &noProject, nil
	}
	return f.project.get(func() (*project, *Error) {
		found, err := r.lookup(f, "tsconfig.json")
		if err != nil {
			return nil, err
		}
		if found.path == "" || found.isFolder {
			return r.projectOf(f.parent)
		}
		r.consult(found.path)
		return r.loadProject(f.join("tsconfig.json")) // tsc reads a linked file as if it stood here
	})
}

func (r *Resolver) loadProject(path string) (*project, *Error) {
	loader := configLoader{Resolver: r, loaded: make(map[string]compilerOptions), lenient: r.folderOf(path).inNodeModules}
	options, err := loader.load(path)
	if err != nil {
		return nil, err
	}
	p := &project{path: path, TSConfig: TSConfig{
		UseDefineForClassFields: options.definesFields(),
		ParametersFirst:         options.definesFields() && !options.targetHasFields(),
		VerbatimModuleSyntax:    options["verbatimModuleSyntax"].raw == "true",
		AlwaysStrict:            options.isAlwaysStrict(),
		JSX:                     strings.ToLower(options["jsx"].text()),
		JSXFactory:              options["jsxFactory"].text(),
		JSXFragmentFactory:      options["jsxFragmentFactory"].text(),
		JSXImportSource:         options["jsxImportSource"].text(),
	}}
	if object := options["reactNamespace"].text(); object != "" {
		p.JSXFactory, p.JSXFragmentFactory = cmp.Or(p.JSXFactory, object+".createElement"), cmp.Or(p.JSXFragmentFactory, object+".Fragment")
	}
	if base := options["baseUrl"]; base.isString() {
		p.baseURL = p.absolute(base.dir, base.text())
	}
	if paths := options["paths"]; paths.isObject() {
		p.paths, p.pathsBase = newSubpathTable(paths.value), paths.dir
		if p.baseURL != "" {
			p.pathsBase = p.baseURL
		}
	}
	return p, nil
}

// definesFields applies tsc's default for useDefineForClassFields: on from target ES2022.
func (options compilerOptions) definesFields() bool {
	if explicit := options["useDefineForClassFields"]; explicit.isSet() {
		return explicit.raw == "true"
	}
	return options.targetHasFields()
}

func (options compilerOptions) isAlwaysStrict() bool {
	if explicit := options["alwaysStrict"]; explicit.isSet() {
		return explicit.raw == "true"
	}
	return options["strict"].raw == "true"
}

func (options compilerOptions) targetHasFields() bool {
	target := strings.ToLower(options["target"].text())
	if target == "" { // ES5, unless "module" is node16 or later
		return strings.HasPrefix(strings.ToLower(options["module"].text()), "node")
	}
	year, _ := strconv.Atoi(strings.TrimPrefix(target, "es"))
	return target == "esnext" || year >= 2022
}

// absolute returns the path that an option's value means, starting from dir.
func (p *project) absolute(dir, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if rest, ok := strings.CutPrefix(path, "${configDir}"); ok {
		return filepath.Join(filepath.Dir(p.path), rest)
	}
	if isAbsolute(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// projectPaths resolves a bare specifier through "paths" and "baseUrl".
func (s *search) projectPaths(specifier string) bool {
	if s.from.inNodeModules {
		return false
	}
	p, err := s.projectOf(s.from)
	if err != nil {
		if s.trace != nil {
			s.trace.brokenProject = err
		}
		return false
	}
	if p.paths != nil {
		targets, star := p.paths.match(specifier)
		for target := range targets.elements() {
			path := p.absolute(p.pathsBase, strings.Replace(target.text(), "*", star, 1))
			if isDeclaration(path) {
				continue // it only gives types to a module that is found elsewhere
			}
			if s.mappedPath(path, specifier) {
				return true
			}
			if s.trace != nil && star != specifier {
				s.hint(`"paths" in %s maps it to %s`, s.pretty(p.path), s.pretty(path))
			}
		}
	}
	return p.baseURL != "" && s.projectPath(filepath.Join(p.baseURL, specifier))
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
	return modules != nil && s.installed(modules, name, subpath)
}

// projectPath resolves an absolute path without asking the system for its real one.
func (s *search) projectPath(path string) bool {
	if relative, err := filepath.Rel(s.from.path, path); err == nil && filepath.Base(relative) != "." && filepath.Base(relative) != ".." {
		path = relative
	}
	return s.path(s.from, path)
}

func isDeclaration(path string) bool {
	return IsTypeScript(path) && strings.HasSuffix(strings.TrimSuffix(path, filepath.Ext(path)), ".d")
}
