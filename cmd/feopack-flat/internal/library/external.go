package library

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// applyDependencies says what stays an import. That includes the package's own
// exports, since their conditions are for the consumer to choose among.
func (l *Library) applyDependencies(build *hoist.Options, g group) {
	dependencies := l.manifest.dependencies()
	build.External = slices.Concat(build.External, dependencies)
	if g.kind == declaration {
		build.External = append(build.External, typedPackages(dependencies)...)
	}
	switch {
	case g.format == hoist.FormatUMD: // A page cannot import them.
		aliases := l.sourcesOfExports()
		maps.Copy(aliases, build.Alias)
		build.Alias = aliases
	case l.ownExports != nil:
		build.ExternalPatterns = append(slices.Clip(build.ExternalPatterns), l.ownExports)
	}
}

// typedPackages returns "estree" for "@types/estree", and "@a/b" for "@types/a__b".
func typedPackages(dependencies []string) (names []string) {
	for _, dependency := range dependencies {
		name, ok := strings.CutPrefix(dependency, "@types/")
		if strings.Contains(name, "__") {
			name = "@" + strings.Replace(name, "__", "/", 1)
		}
		if ok {
			names = append(names, name)
		}
	}
	return names
}

// sourcesOfExports returns a source for each specifier by which the package imports one of its built files.
// Where there are several, it is the one under no condition.
func (l *Library) sourcesOfExports() map[string]string {
	name, sources := l.manifest.text("name"), map[string]string{}
	for _, f := range l.files {
		for _, p := range f.promises {
			if name == "" || p.field != "exports" || f.input == "" {
				continue
			}
			if specifier := name + p.subpath[1:]; sources[specifier] == "" || f.kind() == script && len(f.buildConditions()) == 0 {
				sources[specifier] = "./" + f.input
			}
		}
	}
	return sources
}

// matchOwnExports returns a pattern for just those specifiers, or nil. Others that
// start with the package's name are no imports that a consumer's Node would resolve.
func (l *Library) matchOwnExports() *regexp.Regexp {
	specifiers := slices.Sorted(maps.Keys(l.sourcesOfExports()))
	if len(specifiers) == 0 {
		return nil
	}
	for i, specifier := range specifiers {
		specifiers[i] = regexp.QuoteMeta(strings.ToValidUTF8(specifier, "?"))
	}
	return regexp.MustCompile("^(?:" + strings.Join(specifiers, "|") + ")$")
}

// OwnExportsIn returns the source of that pattern if a build has it, and else "".
func (l *Library) OwnExportsIn(build hoist.Options) string {
	if !slices.Contains(build.ExternalPatterns, l.ownExports) {
		return ""
	}
	return l.ownExports.String()
}
