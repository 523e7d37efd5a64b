package config

import "strings"

func isPlugin(specifier string) bool {
	return strings.HasPrefix(specifier, "@rollup/plugin-") || strings.Contains(specifier, "rollup-plugin-")
}

// pluginNote advises on a plugin whose package is not installed.
func pluginNote(specifier string) string {
	_, name, _ := strings.Cut(specifier, "plugin-")
	if instead := replacement(name); instead != "" {
		return specifier + ": install it, or " + instead
	}
	return specifier + ": install it"
}

// replacement tells how to do without a plugin, if there is a way.
func replacement(plugin string) string {
	switch plugin {
	case "node-resolve":
		return `set packages: "bundle", guided by "platform" and "conditions"`
	case "commonjs":
		return "remove it; CommonJS is built in"
	case "json":
		return "remove it; JSON is built in"
	case "typescript", "typescript2", "ts", "sucrase", "tsconfig-paths", "typescript-paths":
		return `remove it; TypeScript and JSX are built in, and "tsconfig" names their settings`
	case "esbuild", "swc", "swc3":
		return `remove it; TypeScript and JSX are built in, and there are "minify", "define" and "target"`
	case "babel", "buble":
		return `use "target"; TypeScript and JSX are built in`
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
		return "use dts: true"
	}
	return ""
}
