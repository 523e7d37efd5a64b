package format

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
)

// helperFiles holds the code that bundles may need, in ES5. The file name.js
// declares __feopack_name__. Comments are left out of bundles, and so are the
// lines from "// #if a b" to "// #endif" unless the output has one of those
// features; "!a" stands for the lack of one. Those that only an ES module can
// hold are in name.mjs, and keep their imports from Node.
//
//go:embed helpers
var helperFiles embed.FS

// helperGlobals are the globals that the helpers and other generated code read.
var helperGlobals = []string{"Array", "Error", "Function", "Math", "Number", "Object", "Promise", "Reflect", "String", "Symbol", "TypeError", "URL", "document", "globalThis", "location", "undefined"}

// A helperSet notes the helpers that some code uses.
type helperSet struct {
	prefix render.Prefix
	names  []string
}

// use returns the variable of a helper, and makes the file define it.
func (s *helperSet) use(name string) string {
	s.add(name)
	return s.prefix.Name(name)
}

func (s *helperSet) add(names ...string) {
	for _, name := range names {
		if !s.has(name) {
			s.names = append(s.names, name)
		}
	}
}

func (s *helperSet) has(name string) bool { return slices.Contains(s.names, name) }

// helperDefinitions returns the helpers that the file uses, each after those that it needs itself.
func (f *File) helperDefinitions() rope.Part {
	var definitions []string
	isDefined := map[string]bool{"import": !f.Chunk.HasRuntime}
	var define func(name string)
	define = func(name string) {
		if isDefined[name] {
			return
		}
		isDefined[name] = true
		helper := f.runtime.helper(name)
		for _, other := range helper.needs {
			define(other)
		}
		if helper.code != "" {
			definitions = append(definitions, helper.code)
		}
	}
	define("import")
	for _, name := range slices.Sorted(slices.Values(f.helpers.names)) {
		define(name)
	}
	return rope.Generated(strings.Join(definitions, "\n\n"), rope.Runtime)
}

// A helper is a file of helperFiles, as one bundle has it. It has no code if a generated name has no file.
type helper struct {
	code string
	// needs holds the generated names in its code.
	needs []string
}

var generatedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(analyze.GeneratedPrefix + `_(\w+?)__`) })

func (r *runtime) helper(name string) helper {
	if known, found := r.helpers.Load(name); found {
		return known.(helper)
	}
	var h helper
	if paths, _ := fs.Glob(helperFiles, "helpers/"+name+".*js"); paths != nil {
		source, _ := helperFiles.ReadFile(paths[0])
		code := r.preprocess(string(source))
		for _, match := range generatedName().FindAllStringSubmatch(code, -1) {
			h.needs = append(h.needs, match[1])
		}
		h.code = strings.ReplaceAll(code, analyze.GeneratedPrefix+"_", string(r.prefix))
	}
	r.helpers.Store(name, h)
	return h
}

// forCheckers matches what a helper's file has only for ESLint and tsc.
var forCheckers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)/\*(\*| (global|exported|eslint)).*?\*/ ?|(?m)^export |^import [^\n]*"\./[^\n]*`)
})

// preprocess returns a helper's code for this output, without comments.
func (r *runtime) preprocess(source string) string {
	var lines []string
	var conditions []bool
	for line := range strings.Lines(forCheckers().ReplaceAllString(source, "\x00")) {
		line = strings.TrimRight(line, " \n")
		words := strings.Fields(line)
		switch code := strings.ReplaceAll(line, "\x00", ""); {
		case len(words) > 1 && words[1] == "#if":
			conditions = append(conditions, slices.ContainsFunc(words[2:], r.hasFeature))
		case len(words) > 1 && words[1] == "#endif":
			conditions = conditions[:len(conditions)-1]
		case slices.Contains(conditions, false) || len(words) > 0 && (words[0] == "//" || strings.TrimSpace(code) == ""):
		case code != "" || len(lines) > 0 && lines[len(lines)-1] != "":
			lines = append(lines, code)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (r *runtime) hasFeature(condition string) bool {
	name, isNegated := strings.CutPrefix(condition, "!")
	return r.features[name] != isNegated
}
