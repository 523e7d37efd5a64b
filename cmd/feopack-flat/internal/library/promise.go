package library

import (
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
)

// A promise is one place where package.json names a file.
type promise struct {
	// path is clean, slash-separated and relative to the package. In a pattern it holds a "*".
	path string
	// field is the top-level key, and at the innermost one.
	field string
	at    config.Member
	// subpath is how users ask for the file: a key of "exports", "." for the older fields, and "" for a command.
	subpath string
	// conditions lead to it in "exports", from the outside in.
	conditions []string
	// source is what a "source" condition or field names, or "".
	source string
	// likelySource is a TypeScript file that another condition beside it names, as "development" may.
	likelySource string
	// hasTypes reports that a "types" condition or field tells tsc where its declarations are.
	hasTypes bool
	// isOptional reports that another tool may make the file if there is no source for it.
	isOptional bool
}

func (p *promise) isForCDN() bool {
	return p.field == "unpkg" || p.field == "jsdelivr" || p.field == "umd:main"
}

func (p *promise) isUnder(condition string) bool { return slices.Contains(p.conditions, condition) }

// A kind is what a promised file holds.
type kind uint8

const (
	other kind = iota
	script
	declaration
	styleSheet
)

func (p *promise) kind() kind {
	switch ending := endingOf(p.path); {
	case strings.HasPrefix(ending, ".d."):
		return declaration
	case ending == ".css":
		return styleSheet
	case ending == ".js" || ending == ".mjs" || ending == ".cjs" || ending == "" && p.field == "bin":
		return script
	}
	return other
}

// endingOf returns a name's extension in lower case. That of a declaration file has two parts.
func endingOf(name string) string {
	name = strings.ToLower(name)
	for _, ending := range []string{".d.ts", ".d.mts", ".d.cts"} {
		if strings.HasSuffix(name, ending) {
			return ending
		}
	}
	return path.Ext(name)
}

func withoutEnding(name string) string { return name[:len(name)-len(endingOf(name))] }

// readPromises returns those of "exports" first, since they say the most of a file.
func (l *Library) readPromises() []promise {
	m := l.manifest
	promises := l.readExports(m.get("exports"))
	// The older fields are the entry "." under another name.
	entry := promise{subpath: ".", source: cleanPath(m.text("source")), hasTypes: m.text("types") != "" || m.text("typings") != ""}
	if i := slices.IndexFunc(promises, func(p promise) bool { return p.subpath == "." && p.source != "" }); i >= 0 {
		entry.source = promises[i].source
	}
	for _, field := range []string{"main", "module", "unpkg", "jsdelivr", "types", "typings"} {
		promises = l.appendField(promises, entry, field, m.get(field))
	}
	commands, isObject := m.get("bin").Value.(config.Object)
	if !isObject {
		commands = config.Object{m.get("bin")}
	}
	for _, command := range commands {
		promises = l.appendField(promises, promise{}, "bin", command)
	}
	return l.appendOptional(promises, entry)
}

// appendOptional reads the fields that only some tools know. They may also name what is written by hand.
func (l *Library) appendOptional(promises []promise, entry promise) []promise {
	add := func(p promise, at config.Member) {
		text, _ := at.Value.(string)
		p.at, p.path, p.isOptional = at, cleanPath(text), true
		if isInOutputFolder(p.path) && !slices.ContainsFunc(promises, func(known promise) bool { return known.path == p.path }) {
			promises = append(promises, p)
		}
	}
	add(promise{field: "style"}, l.manifest.get("style"))
	entry.field = "umd:main"
	add(entry, l.manifest.get("umd:main"))
	entry.field, entry.conditions = "browser", []string{"browser"}
	add(entry, l.manifest.get("browser"))
	replacements, _ := l.manifest.get("browser").Value.(config.Object)
	for _, replacement := range replacements {
		for _, p := range slices.Backward(promises) {
			if p.path == cleanPath(replacement.Key) {
				p.conditions = append(slices.Clip(p.conditions), "browser")
				add(p, replacement)
			}
		}
	}
	return promises
}

// appendField reads a path outside "exports", which may leave out "./" and its ending.
func (l *Library) appendField(promises []promise, p promise, field string, at config.Member) []promise {
	text, isText := at.Value.(string)
	if !isText && at.Value != nil && at.Value != false {
		l.fail(at, fmt.Sprintf("%q must be a path", at.Key))
	}
	if text == "" {
		return promises
	}
	p.field, p.at, p.path = field, at, cleanPath(text)
	ending := ".js"
	if field == "types" || field == "typings" {
		ending = ".d.ts"
	}
	switch {
	case field == "bin" || endingOf(p.path) != "" && p.path != ".":
	case strings.HasSuffix(text, "/") || !strings.Contains(p.path, "/") && p.path != "index" && !l.disk.isFile(p.path+ending):
		p.path = path.Join(p.path, "index"+ending) // "main": "lib"
	default:
		p.path += ending
	}
	return l.appendIfInside(promises, p)
}

func cleanPath(text string) string {
	if text == "" {
		return ""
	}
	return path.Clean(strings.ReplaceAll(text, `\`, "/"))
}

func (l *Library) appendIfInside(promises []promise, p promise) []promise {
	if !filepath.IsLocal(filepath.FromSlash(p.path)) || slices.Contains(strings.Split(p.path, "/"), "node_modules") {
		l.fail(p.at, p.path+" is outside the package")
		return promises
	}
	return append(promises, p)
}

func (l *Library) readExports(exports config.Member) (promises []promise) {
	for _, export := range l.subpaths(exports) {
		p := promise{field: "exports", subpath: export.Key, at: export}
		if !strings.HasPrefix(p.subpath, ".") {
			p.subpath = "."
		}
		if p.subpath == "." {
			p.source = cleanPath(l.manifest.text("source"))
		}
		promises = l.appendTargets(promises, p, export.Value)
	}
	return promises
}

// subpaths returns the members of "exports" or, if that is the target of "." alone, the field itself.
func (l *Library) subpaths(exports config.Member) []config.Member {
	object, _ := exports.Value.(config.Object)
	isSubpath := func(member config.Member) bool { return strings.HasPrefix(member.Key, ".") }
	if !slices.ContainsFunc(object, isSubpath) {
		return []config.Member{exports}
	}
	if i := slices.IndexFunc(object, func(member config.Member) bool { return !isSubpath(member) }); i >= 0 {
		l.fail(object[i], fmt.Sprintf(`"exports" mixes subpaths with the condition %q`, object[i].Key), `a subpath starts with "./"`)
		return nil
	}
	return object
}

// appendTargets appends a promise for each path in a value of "exports". p holds what leads to that value.
func (l *Library) appendTargets(promises []promise, p promise, target any) []promise {
	switch target := target.(type) {
	case nil:
	case string:
		if !strings.HasPrefix(target, "./") {
			l.fail(p.at, fmt.Sprintf(`Node refuses the export %q, which does not start with "./"`, target))
			break
		}
		if strings.HasSuffix(target, "/") {
			break // Older versions of Node map whole folders.
		}
		if decoded, err := url.PathUnescape(target); err == nil {
			target = decoded
		}
		p.path = cleanPath(target)
		return l.appendIfInside(promises, p)
	case []any:
		for _, fallback := range target {
			promises = l.appendTargets(promises, p, fallback)
			if _, isPath := fallback.(string); isPath {
				break // Node takes the first valid path, and tsc the first that exists.
			}
		}
	case config.Object:
		return l.appendConditions(promises, p, target)
	default:
		l.fail(p.at, fmt.Sprintf("the export %q must be a path, an object of conditions or null", p.at.Key))
	}
	return promises
}

func (l *Library) appendConditions(promises []promise, p promise, conditions config.Object) []promise {
	l.checkOrder(p.subpath, conditions)
	if i := slices.IndexFunc(conditions, isSourceCondition); i >= 0 {
		p.source = cleanPath(conditions[i].Value.(string))
	}
	if i := slices.IndexFunc(conditions, namesTypeScript); i >= 0 {
		p.likelySource = cleanPath(conditions[i].Value.(string))
	}
	for _, condition := range conditions {
		if isSourceCondition(condition) {
			continue
		}
		inner := p
		inner.at, inner.conditions = condition, append(slices.Clip(p.conditions), condition.Key)
		promises = l.appendTargets(promises, inner, condition.Value)
		p.hasTypes = p.hasTypes || condition.Key == "types"
	}
	return promises
}

// isSourceCondition also takes "@acme/source", as workspaces name it to keep it their own.
func isSourceCondition(condition config.Member) bool {
	_, isPath := condition.Value.(string)
	return isPath && (condition.Key == "source" || strings.HasSuffix(condition.Key, "/source"))
}

func namesTypeScript(condition config.Member) bool {
	name, _ := condition.Value.(string)
	return slices.Contains([]string{".ts", ".tsx", ".mts", ".cts"}, endingOf(name))
}
