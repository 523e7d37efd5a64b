package config

import (
	"fmt"
	"strings"
)

// plugins refuses any plugin, and tells what takes the place of each.
func (d *decoder) plugins(at place) {
	var notes []string
	for _, plugin := range items(at.member.Value) {
		if object, ok := plugin.(Object); ok {
			plugin = object.Get("name")
		}
		name, _ := plugin.(string)
		notes = append(notes, pluginNote(name))
	}
	if len(notes) > 0 {
		d.fail(at, at.label+" is not supported: feopack-flat runs no plugins", notes...)
	}
}

// pluginNote advises on a plugin, given its own name or its package's.
func pluginNote(name string) string {
	if name == "" {
		return "a plugin without a name: no built-in option is known to replace it"
	}
	short, _, _ := strings.Cut(name, "=") // -p 'terser={…}'
	if _, after, ok := strings.Cut(short, "plugin-"); ok {
		short = after
	}
	return fmt.Sprintf("%s: %s", name, replacement(short))
}

func replacement(plugin string) string {
	switch plugin {
	case "node-resolve", "resolve":
		return `remove it; packages resolve by default, guided by "platform" and "conditions"`
	case "commonjs":
		return "remove it; CommonJS is built in"
	case "json":
		return "remove it; JSON is built in"
	case "typescript", "typescript2", "rpt2", "ts", "Typescript", "sucrase", "tsconfig-paths", "typescript-paths":
		return `remove it; TypeScript and JSX are built in, and "tsconfig" names their settings`
	case "esbuild", "swc", "swc3":
		return `remove it; TypeScript and JSX are built in, and there are "minify", "define" and "target"`
	case "babel", "buble":
		return `use target: "es5"; TypeScript and JSX are built in`
	case "terser", "uglify", "minify", "babel-minify", "esbuild-minify", "closure-compiler", "cleanup":
		return "use minify: true"
	case "replace", "define":
		return `use "define", as in define: { "process.env.NODE_ENV": '"production"' }`
	case "alias":
		return `use "alias", as in alias: { from: "to" }`
	case "peer-deps-external", "node-externals", "auto-external", "exclude-dependencies-from-bundle":
		return `use packages: "external"; Node's own modules are always external`
	case "visualizer", "analyzer", "sizes":
		return `use report: "report.html"`
	case "filesize", "size", "bundle-size", "size-snapshot", "summary":
		return "remove it; sizes are printed after each build on a terminal"
	case "sourcemaps", "sourcemaps2":
		return "remove it; the source maps of inputs are followed"
	case "shebang", "hashbang", "preserve-shebang", "preserve-shebangs", "preserve-directives", "executable":
		return "remove it; hashbangs and directives are kept"
	case "license", "banner", "banner2":
		return `use "banner"; licence comments are kept`
	case "dts":
		return "no built-in option replaces it; run tsc --declaration --emitDeclarationOnly"
	}
	return "no built-in option replaces it"
}
