package resolve

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// A Project is a tsconfig.json or jsconfig.json with all that it extends. It never changes.
type Project struct {
	TSConfig
	// The paths are absolute. Those of options that are not set are empty.
	Path                            string
	RootDir, OutDir, DeclarationDir string

	config   *configFile
	allowsJS bool

	baseURL        string
	paths          *subpathTable
	pathsBase      string // the folder that the targets of paths start from
	rootDirs       []string
	conditions     []string
	moduleSuffixes []string

	references []string // the paths of their configs
	members    lazy[fileSet]
}

// Option returns the JSON text of a compiler option, which may be inherited, or "".
func (p *Project) Option(name string) string { return p.config.options[name].raw }

// AllowsJS reports whether tsc reads the project's JavaScript.
func (p *Project) AllowsJS() bool { return p.allowsJS }

// PathOptions returns the compiler options that are set and hold paths to read from, with those made absolute.
// A config in another folder that extends this one needs them, since "${configDir}" would be its own.
func (p *Project) PathOptions() map[string]any {
	options := map[string]any{}
	if p.baseURL != "" {
		options["baseUrl"] = p.baseURL
	}
	for _, name := range []string{"rootDirs", "typeRoots"} {
		if paths := p.pathsOf(p.config.options[name]); paths != nil {
			options[name] = paths
		}
	}
	if p.paths != nil {
		paths := map[string][]string{}
		for key, targets := range p.config.options["paths"].members() {
			paths[key] = p.pathsOf(setting{targets, p.pathsBase})
		}
		options["paths"] = paths
	}
	return options
}

// Patterns returns the project's "files", "include" and "exclude" as absolute paths. One that is not set is nil.
func (p *Project) Patterns() (files, include, exclude []string) {
	return p.pathsOf(p.config.files), p.pathsOf(p.config.include), p.pathsOf(p.config.exclude)
}

// Project returns the project that governs a file with an absolute real path,
// or nil: that of Options.TSConfig or of the nearest config, or else the one
// among its references that includes the file.
func (r *Resolver) Project(file string) (*Project, error) {
	p, err := r.projectOf(r.folderOf(file), file)
	if err != nil {
		return nil, err
	}
	return p, nil
}

// ownProjectOf is like projectOf, but an installed file has none: it was published compiled.
func (r *Resolver) ownProjectOf(f *folder, file string) (*Project, *Error) {
	if f.inNodeModules {
		return nil, nil
	}
	return r.projectOf(f, file)
}

func (r *Resolver) projectOf(f *folder, file string) (*Project, *Error) {
	nearest, err := r.nearestProject(f, !IsTypeScript(file))
	if nearest == nil || len(nearest.references) == 0 {
		return nearest, err
	}
	// Starter templates have { "files": [], "references": […] }, and their options elsewhere.
	var broken *Error
	for pending, i := []*Project{nearest}, 0; i < len(pending); i++ {
		if pending[i].Includes(file) {
			return pending[i], nil
		}
		for _, path := range pending[i].references {
			referenced, err := r.projectAt(path)
			broken = cmp.Or(broken, err)
			if err == nil && !slices.Contains(pending, referenced) {
				pending = append(pending, referenced)
			}
		}
	}
	if broken != nil { // It may be the one that includes the file.
		return nil, broken
	}
	return nearest, nil
}

func (r *Resolver) nearestProject(f *folder, forJavaScript bool) (*Project, *Error) {
	if r.options.TSConfig != "" {
		return r.chosenProject()
	}
	if f == nil || f.name == "node_modules" {
		return nil, nil
	}
	cached := &f.project
	if forJavaScript {
		cached = &f.jsProject
	}
	return cached.get(func() (*Project, *Error) {
		p, err := r.projectIn(f, "tsconfig.json")
		if forJavaScript && (p == nil || !p.allowsJS) {
			if js, err := r.projectIn(f, "jsconfig.json"); js != nil || err != nil {
				return js, err
			}
		}
		if p != nil || err != nil {
			return p, err
		}
		return r.nearestProject(f.parent, forJavaScript)
	})
}

// projectIn returns the project of a file in f, or nil if there is no such file.
func (r *Resolver) projectIn(f *folder, name string) (*Project, *Error) {
	var found target
	var err *Error
	if _, isAbove := pathBelow(f.path, r.work.path); isAbove {
		found, err = r.follow(f.join(name), false) // Such a folder may be large, and is seldom listed otherwise.
	} else {
		found, err = r.lookup(f, name)
	}
	if found.path == "" || found.isFolder {
		return nil, err
	}
	r.consult(found.path)
	return r.projectAt(f.join(name)) // tsc reads a linked file as if it stood here
}

func (r *Resolver) projectAt(path string) (*Project, *Error) {
	cached, _ := r.projects.LoadOrStore(path, new(lazy[*Project]))
	return cached.(*lazy[*Project]).get(func() (*Project, *Error) { return r.loadProject(path) })
}

func (r *Resolver) loadProject(path string) (*Project, *Error) {
	home := r.folderOf(path)
	loader := configLoader{Resolver: r, loaded: make(map[string]*configFile), lenient: home.inNodeModules}
	config, err := loader.load(path)
	if err != nil {
		return nil, err
	}
	options := config.options
	p := &Project{
		TSConfig:       options.withDefaults(r.TypeScript(home.path).majorVersion()),
		Path:           path,
		config:         config,
		allowsJS:       options.flag("allowJs", options.flag("checkJs", filepath.Base(path) == "jsconfig.json")),
		conditions:     options["customConditions"].texts(),
		moduleSuffixes: options["moduleSuffixes"].texts(),
	}
	p.RootDir, p.OutDir = p.pathOf(options["rootDir"]), p.pathOf(options["outDir"])
	p.DeclarationDir, p.baseURL = p.pathOf(options["declarationDir"]), p.pathOf(options["baseUrl"])
	p.rootDirs = p.pathsOf(options["rootDirs"])
	if paths := options["paths"]; paths.isObject() {
		p.paths, p.pathsBase = newSubpathTable(paths.value), paths.dir
		if p.baseURL != "" {
			p.pathsBase = p.baseURL
		}
	}
	for reference := range config.references.elements() {
		// A reference to nothing includes no file, and is for tsc to complain of.
		s := search{Resolver: r, kind: Require}
		if s.configAt(home, strings.ReplaceAll(reference.member("path").text(), `\`, "/")) {
			p.references = append(p.references, s.result.Path)
		}
	}
	return p, nil
}

// pathOf returns the absolute path that a setting names, or "".
func (p *Project) pathOf(s setting) string {
	if !s.isString() {
		return ""
	}
	return p.absolute(s.dir, s.text())
}

func (p *Project) pathsOf(s setting) (paths []string) {
	if s.isSet() {
		paths = []string{}
	}
	for _, path := range s.texts() {
		paths = append(paths, p.absolute(s.dir, path))
	}
	return paths
}

// absolute returns the path that an option's value means, starting from dir.
func (p *Project) absolute(dir, path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if rest, ok := strings.CutPrefix(path, "${configDir}"); ok {
		return filepath.Join(filepath.Dir(p.Path), rest)
	}
	if isAbsolute(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// A fileSet is the "files", "include" and "exclude" of a project.
type fileSet struct {
	files            []string
	include, exclude *regexp.Regexp
}

// Includes reports whether a file is among the project's. It goes by the path alone: Vite's templates bundle JavaScript that tsc is not allowed to read.
func (p *Project) Includes(file string) bool {
	set, _ := p.members.get(func() (fileSet, *Error) {
		files, include, exclude := p.Patterns()
		if files == nil && include == nil {
			include = []string{filepath.Dir(p.Path)}
		}
		return fileSet{files, compileWildcards(include), compileWildcards(exclude)}, nil
	})
	path := filepath.ToSlash(file)
	return slices.Contains(set.files, file) || set.include.MatchString(path) && !set.exclude.MatchString(path)
}

// compileWildcards matches the paths that fit one of tsc's patterns, or lie in a folder that does.
func compileWildcards(patterns []string) *regexp.Regexp {
	wildcards := strings.NewReplacer(`/\*\*`, `(?:/.*)?`, `\*`, `[^/]*`, `\?`, `[^/]`)
	expressions := []string{`$.`} // It matches nothing.
	for _, pattern := range patterns {
		pattern = strings.ToValidUTF8(filepath.ToSlash(pattern), "\uFFFD")
		expression := wildcards.Replace(regexp.QuoteMeta(pattern))
		if !strings.HasSuffix(pattern, "/*") {
			expression += `(?:/.*)?`
		}
		expressions = append(expressions, expression)
	}
	return regexp.MustCompile("^(?:" + strings.Join(expressions, "|") + ")$")
}
