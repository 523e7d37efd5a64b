package emit

import (
	"embed"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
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
var helperGlobals = []string{"Array", "Error", "Function", "Math", "Number", "Object", "Promise", "String", "Symbol", "TypeError", "URL", "document", "globalThis", "location", "undefined"}

// helperDefinitions returns the helpers that the file uses, each after those that it needs itself.
func (g *generator) helperDefinitions() part {
	if !g.HasRuntime && len(g.helpers) == 0 {
		return part{}
	}
	var definitions []string
	isDefined := map[string]bool{"import": !g.HasRuntime}
	reference := regexp.MustCompile(analyze.GeneratedPrefix + `_(\w+?)__`)
	var define func(name string)
	define = func(name string) {
		if isDefined[name] {
			return
		}
		isDefined[name] = true
		paths, _ := fs.Glob(helperFiles, "helpers/"+name+".*js")
		if paths == nil {
			return // It is a local name of another helper.
		}
		source, _ := helperFiles.ReadFile(paths[0])
		code := g.preprocess(string(source))
		for _, match := range reference.FindAllStringSubmatch(code, -1) {
			define(match[1])
		}
		definitions = append(definitions, strings.ReplaceAll(code, analyze.GeneratedPrefix+"_", g.prefix))
	}
	define("import")
	for _, name := range slices.Sorted(slices.Values(g.helpers)) {
		define(name)
	}
	return generatedPart(strings.Join(definitions, "\n\n"), runtimeRole)
}

// forCheckers matches what a helper's file has only for ESLint and tsc.
var forCheckers = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)/\*(\*| (global|exported|eslint)).*?\*/ ?|(?m)^export |^import [^\n]*"\./[^\n]*`)
})

// preprocess returns a helper's code for this output, without comments.
func (b *bundle) preprocess(source string) string {
	var lines []string
	var conditions []bool
	for line := range strings.Lines(forCheckers().ReplaceAllString(source, "\x00")) {
		line = strings.TrimRight(line, " \n")
		words := strings.Fields(line)
		switch code := strings.ReplaceAll(line, "\x00", ""); {
		case len(words) > 1 && words[1] == "#if":
			conditions = append(conditions, slices.ContainsFunc(words[2:], b.hasFeature))
		case len(words) > 1 && words[1] == "#endif":
			conditions = conditions[:len(conditions)-1]
		case slices.Contains(conditions, false) || len(words) > 0 && (words[0] == "//" || strings.TrimSpace(code) == ""):
		case code != "" || len(lines) > 0 && lines[len(lines)-1] != "":
			lines = append(lines, code)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (b *bundle) hasFeature(condition string) bool {
	name, isNegated := strings.CutPrefix(condition, "!")
	return b.features[name] != isNegated
}
