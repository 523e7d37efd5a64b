package lower

import (
	"embed"
	"regexp"
	"strings"
	"sync"
)

// helperFiles holds the functions that lowered code calls, in ES5. The file
// name.js declares __name, and nothing else: so a helper that no code calls can
// be shaken out again. Comments are left out of bundles.
//
//go:embed helpers
var helperFiles embed.FS

const helperPrefix = "__"

// Globals are the globals that helpers read. A file with a target must not declare them at its top level.
var Globals = []string{
	"Array", "BigInt", "Error", "Function", "Math", "Object", "Promise", "RangeError", "ReferenceError",
	"Reflect", "RegExp", "String", "SuppressedError", "Symbol", "TypeError", "WeakMap", "undefined",
}

var (
	helperName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b` + helperPrefix + `[a-zA-Z]+\b`) })
	// helperComment matches a comment on lines of its own, or a type cast.
	helperComment = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^ *(//.*|/\*([^*]|\*[^/])*\*/)\r?\n|/\*([^*]|\*[^/])*\*/ ?`)
	})
)

// defineHelpers returns the code of some helpers and of those that they call, and the name of each in the file.
func defineHelpers(names []string, choose func(name string) string) (string, map[string]string) {
	var definitions []string
	chosen := map[string]string{}
	var define func(name string) string
	define = func(name string) string {
		if chosen[name] != "" {
			return chosen[name]
		}
		chosen[name] = choose(name)
		source, err := helperFiles.ReadFile("helpers/" + name + ".js")
		if err != nil {
			panic(err)
		}
		code := helperName().ReplaceAllStringFunc(helperComment().ReplaceAllString(string(source), ""), func(word string) string {
			return define(strings.TrimPrefix(word, helperPrefix))
		})
		definitions = append(definitions, strings.TrimSpace(code))
		return chosen[name]
	}
	for _, name := range names {
		define(name)
	}
	return strings.Join(definitions, "\n\n"), chosen
}
