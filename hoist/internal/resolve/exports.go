package resolve

import (
	"cmp"
	"slices"
	"strings"
)

// A subpathTable maps keys, which may hold one star, to targets. It is the
// "exports" or "imports" of a package.json, or the "paths" of a tsconfig.json.
type subpathTable struct {
	exact    map[string]value
	patterns []subpathPattern // the most specific first
}

type subpathPattern struct {
	prefix, suffix string
	target         value
}

func newSubpathTable(object value) *subpathTable {
	t := &subpathTable{exact: make(map[string]value)}
	for key, target := range object.members() {
		if prefix, suffix, ok := strings.Cut(key, "*"); !ok {
			t.exact[key] = target
		} else if !strings.Contains(suffix, "*") {
			t.patterns = append(t.patterns, subpathPattern{prefix, suffix, target})
		}
	}
	slices.SortStableFunc(t.patterns, func(a, b subpathPattern) int {
		return cmp.Or(len(b.prefix)-len(a.prefix), len(b.suffix)-len(a.suffix))
	})
	return t
}

// match returns the target of key, which may be missing, and the text that a star stood for.
func (t *subpathTable) match(key string) (target value, star string) {
	if target, ok := t.exact[key]; ok {
		return target, ""
	}
	for _, p := range t.patterns {
		if len(key) > len(p.prefix)+len(p.suffix) && strings.HasPrefix(key, p.prefix) && strings.HasSuffix(key, p.suffix) {
			return p.target, key[len(p.prefix) : len(key)-len(p.suffix)]
		}
	}
	return value{}, ""
}

func (r *Resolver) exportTable(p *Package) (*subpathTable, *Error) {
	return p.exportTable.get(func() (*subpathTable, *Error) {
		table := newSubpathTable(p.exports)
		subpaths := 0
		for key := range table.exact {
			if strings.HasPrefix(key, ".") {
				subpaths++
			}
		}
		switch {
		case subpaths == 0 && len(table.patterns) == 0: // the target of "." stands alone
			table.exact = map[string]value{".": p.exports}
		case subpaths < len(table.exact):
			return nil, r.broken(p.file.path, p.exports.offset, `"exports" mixes subpaths with conditions`)
		}
		return table, nil
	})
}

// exported resolves a subpath, such as "." or "./a", through the "exports" of p.
func (s *search) exported(p *Package, subpath string) bool {
	table, err := s.exportTable(p)
	if err != nil {
		return s.fail(err)
	}
	if s.mapped(p, table, subpath) || s.err != nil {
		return s.err == nil
	}
	if near := s.nearKey(table, subpath); near != "" {
		name, _ := splitPackage(s.specifier)
		s.hint("did you mean %q?", name+near[1:])
	}
	return s.refuse("%s does not export %q", s.pretty(p.file.path), subpath)
}

// subpathImport resolves a #specifier through the "imports" of the importer's package.
func (s *search) subpathImport(specifier string) bool {
	p, err := s.scopeOf(s.from)
	if err != nil {
		return s.fail(err)
	}
	if p == nil {
		return s.refuse(`there is no package.json whose "imports" could define it`)
	}
	table, _ := p.importTable.get(func() (*subpathTable, *Error) { return newSubpathTable(p.imports), nil })
	if s.mapped(p, table, specifier) || s.err != nil {
		return s.err == nil
	}
	if near := s.nearKey(table, specifier); near != "" {
		s.hint("did you mean %q?", near)
	}
	return s.refuse(`it is not in the "imports" of %s`, s.pretty(p.file.path))
}

// mapped resolves a key through one of p's tables. If the table gives it
// no target, it sets no error, so that the caller can word one.
func (s *search) mapped(p *Package, table *subpathTable, key string) bool {
	mayBeBare := key[0] == '#'
	targets, star := table.match(key)
	if s.onlyTypes && s.mappedTypes(p, targets, star) {
		return true
	}
	target, outcome := s.choose(targets, mayBeBare)
	switch outcome {
	case inactive:
		if conditions := targets.keys(); len(conditions) > 0 {
			s.hint("it is defined for the conditions %s; see --platform and --conditions", strings.Join(conditions, ", "))
		}
		return false
	case hidden:
		return false
	case invalid:
		return s.fail(s.broken(p.file.path, target.offset, `the target of %q must be a path that starts with "./" and stays in the package`, key))
	}
	path := target.text()
	if star != "" {
		path = strings.ReplaceAll(path, "*", star)
	}
	s.hint("%s maps it to %q", s.pretty(p.file.path), path)
	if !strings.HasPrefix(path, "./") {
		return s.dependency(p.folder, path) || s.refuse("")
	}
	if leavesPackage(star) {
		return s.refuse(`a pattern does not match ".", ".." or "node_modules"`)
	}
	path, suffix := decodeURL(path)
	if s.sourceOfOutput(p, path) {
		return true
	}
	if f, name := s.walk(p.folder, path); f == nil || name == "" || !s.fileOrSource(f, name) {
		return s.refuse("")
	}
	if s.kind == Import {
		s.result.Suffix = suffix
	}
	return true
}

// An outcome is the end of choosing among targets.
type outcome uint8

const (
	inactive outcome = iota // no condition holds
	hidden                  // the target is null
	invalid
	chosen
)

// choose picks the target that the conditions lead to. It is Node's
// PACKAGE_TARGET_RESOLVE, which never asks whether a file exists.
func (s *search) choose(targets value, mayBeBare bool) (value, outcome) {
	switch {
	case targets.raw == "":
		return targets, inactive
	case targets.raw == "null":
		return targets, hidden
	case targets.isObject():
		for condition, nested := range targets.members() {
			if s.isActive(condition) {
				if target, outcome := s.choose(nested, mayBeBare); outcome != inactive {
					return target, outcome
				}
			}
		}
		return targets, inactive
	case targets.isArray():
		last, lastOutcome, isEmpty := targets, inactive, true
		for element := range targets.elements() {
			isEmpty = false
			if target, outcome := s.choose(element, mayBeBare); outcome == chosen {
				return target, outcome
			} else if outcome != inactive {
				last, lastOutcome = target, outcome
			}
		}
		if isEmpty {
			return targets, hidden
		}
		return last, lastOutcome
	case isValidTarget(targets.text(), mayBeBare):
		return targets, chosen
	}
	return targets, invalid
}

func (s *search) isActive(condition string) bool {
	switch {
	case condition == "import" && s.kind == Import, condition == "require" && s.kind == Require, condition == "types" && s.wantsTypes, condition == "style" && s.wantsStyle:
		return true
	case condition == "module" && s.wantsTypes:
		return false // Only bundlers know it, so it seldom leads to types.
	}
	return slices.Contains(s.conditions, condition) || s.project != nil && slices.Contains(s.project.conditions, condition)
}

func isValidTarget(target string, mayBeBare bool) bool {
	if rest, ok := strings.CutPrefix(target, "./"); ok {
		return !leavesPackage(rest)
	}
	return mayBeBare && target != "" && !isPath(target) && (urlScheme(target) == "" || IsBuiltin(target))
}

// leavesPackage reports whether a URL path has a segment that Node forbids in a target.
func leavesPackage(path string) bool {
	path, _ = decodeURL(path)
	for name := range strings.SplitSeq(path, "/") {
		if name == "." || name == ".." || strings.EqualFold(name, "node_modules") {
			return true
		}
	}
	return false
}
