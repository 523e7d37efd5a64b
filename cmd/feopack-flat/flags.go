package main

import (
	"fmt"
	"strings"
)

// A flag defines one flag for the parser and for the help.
type flag struct {
	name, short string
	syntax      syntax
	// arg names the value in the help. For a toggle it lists, between "|", the
	// words that it takes as a value.
	arg string
	// usage is empty for a flag that only the docs mention.
	usage string
	group string
	use   use
}

// A syntax is the form of a flag's value.
type syntax uint8

const (
	toggle   syntax = iota // --minify, --no-minify, --minify=false
	word                   // --name lib
	optional               // --config, --config file
	// The rest may be repeated.
	list      // --external a,b
	repeated  // --plugin a --plugin 'b={c: 1, d: 2}'
	pairs     // --globals a:A,b:B
	equations // --define A=[1,2]
	entries   // --input name=path
)

// A use tells who reads a flag.
type use uint8

const (
	inBuild   use = 1 << iota // the main command has the flag
	inCompare                 // compare has it
	setting                   // it overrides the config option of its name

	buildSetting  = inBuild | setting
	sharedSetting = inBuild | inCompare | setting
)

const (
	groupInput   = "Input"
	groupOutput  = "Output"
	groupCode    = "Code"
	groupCompare = "Comparison"
	groupGeneral = "General"
)

var flags = []flag{
	{"json", "", toggle, "", "print the comparison as JSON", groupCompare, inCompare},
	{"run", "", toggle, "", "compare sizes only, and execute nothing", groupCompare, inCompare},
	{"keep", "", word, "DIR", "save both bundles in this folder", groupCompare, inCompare},
	{"runs", "", word, "N", "runs of each program (default 5)", groupCompare, inCompare},
	{"timeout", "", word, "SECONDS", "time limit of each run (default 10)", groupCompare, inCompare},

	{"library", "", toggle, "", "build every file that package.json promises", groupInput, buildSetting},
	{"input", "i", entries, "[NAME=]FILE", "an entry; - is standard input", groupInput, sharedSetting},
	{"external", "e", list, "a,b", "keep these imports, and a/sub; * is a wildcard", groupInput, sharedSetting},
	{"packages", "", word, "MODE", "bundle (default), or external: keep dependencies", groupInput, sharedSetting},
	{"platform", "", word, "NAME", "neutral (default), node or browser", groupInput, sharedSetting},
	{"conditions", "", list, "a,b", "further conditions for package exports", groupInput, sharedSetting},
	{"alias", "", equations, "FROM=TO", "replace an import specifier", groupInput, sharedSetting},
	{"tsconfig", "", word, "FILE", "default: the nearest one to each source", groupInput, sharedSetting},
	{"cycles", "", word, "POLICY", "warn (default), error or ignore", groupInput, sharedSetting},
	{"stdin", "", optional, "EXT", "", groupInput, inBuild},

	{"file", "o", word, "FILE", "write one file (default: standard output)", groupOutput, buildSetting},
	{"dir", "d", word, "DIR", "write a file for each entry, and chunks", groupOutput, buildSetting},
	{"clean", "", toggle, "", "remove the other files from the output folders", groupOutput, buildSetting},
	{"format", "f", word, "FORMAT", "es (default), cjs, iife, umd, amd or system", groupOutput, sharedSetting},
	{"name", "n", word, "NAME", "the global of iife and umd", groupOutput, sharedSetting},
	{"extend", "", toggle, "", "add to that global, if it exists", groupOutput, buildSetting},
	{"globals", "g", pairs, "a:A,b:B", "the globals behind externals in iife and umd", groupOutput, sharedSetting},
	{"exports", "", word, "MODE", "auto (default), default, named, none or merged", groupOutput, buildSetting},
	{"esModule", "", toggle, "if-default-prop", "", groupOutput, buildSetting},
	{"interop", "", word, "MODE", "default, auto, esModule, compat or defaultOnly", groupOutput, sharedSetting},
	{"sourcemap", "m", toggle, "inline|hidden", "write a source map", groupOutput, buildSetting},
	{"sourcemapExcludeSources", "", toggle, "", "leave the sources' text out of the map", groupOutput, buildSetting},
	{"inlineDynamicImports", "", toggle, "", "make no chunks for import()", groupOutput, buildSetting},
	{"preserveModules", "", toggle, "", "write a file for each module", groupOutput, buildSetting},
	{"preserveModulesRoot", "", word, "DIR", "the source folder that those files mirror", groupOutput, buildSetting},
	{"entryFileNames", "", word, "PATTERN", "default [name].js; also [hash] and [format]", groupOutput, buildSetting},
	{"chunkFileNames", "", word, "PATTERN", "default [name]-[hash].js", groupOutput, buildSetting},
	{"dts", "", toggle, "", "bundle type declarations beside each entry's file", groupOutput, buildSetting},
	{"assetFileNames", "", word, "PATTERN", "default assets/[name]-[hash][extname]", groupOutput, buildSetting},
	{"report", "", word, "FILE", "what is in the bundle and why, as .html or .json", groupOutput, buildSetting},

	{"minify", "", toggle, "", "drop spaces and comments, shorten names", groupCode, sharedSetting},
	{"keepNames", "", toggle, "", "let --minify shorten the names of functions and classes", groupCode, sharedSetting},
	{"mangleProps", "", word, "REGEXP", "shorten the unquoted property names that match", groupCode, sharedSetting},
	{"target", "", word, "A,B", "es5, es2015 and on, esnext (default), or engines: node18,safari15", groupCode, sharedSetting},
	{"define", "", equations, "KEY=EXPRESSION", "replace a global or a member chain", groupCode, sharedSetting},
	{"treeshake", "", toggle, "smallest|safest|recommended", "keep unused code", groupCode, sharedSetting},
	{"linker", "", word, "LINKER", "flat (default), or table: modules and a runtime", groupCode, buildSetting},
	{"banner", "", word, "TEXT", "text at the top, outside the format's wrapper", groupCode, buildSetting},
	{"footer", "", word, "TEXT", "text at the bottom, outside the wrapper", groupCode, buildSetting},
	{"intro", "", word, "TEXT", "text at the top, inside the wrapper", groupCode, buildSetting},
	{"outro", "", word, "TEXT", "text at the bottom, inside the wrapper", groupCode, buildSetting},

	{"config", "c", optional, "FILE", "default: feopack.config.*, else rollup.config.*", groupGeneral, inBuild},
	{"plugin", "p", repeated, "NAME[=OPTIONS]", "run a Rollup plugin", groupGeneral, buildSetting},
	{"environment", "", list, "A,B:value", "set process.env for the config", groupGeneral, inBuild},
	{"bundleConfigAsCjs", "", toggle, "", "", groupGeneral, inBuild},
	{"watch", "w", toggle, "", "build again after each change", groupGeneral, inBuild},
	{"watch.onStart", "", word, "COMMAND", "", groupGeneral, inBuild},
	{"watch.onBundleStart", "", word, "COMMAND", "", groupGeneral, inBuild},
	{"watch.onBundleEnd", "", word, "COMMAND", "", groupGeneral, inBuild},
	{"watch.onError", "", word, "COMMAND", "", groupGeneral, inBuild},
	{"watch.onEnd", "", word, "COMMAND", "", groupGeneral, inBuild},
	{"logLevel", "", word, "LEVEL", "", groupGeneral, buildSetting},
	{"silent", "", toggle, "", "print no messages but errors", groupGeneral, sharedSetting},
	{"failAfterWarnings", "", toggle, "", "fail, and write nothing, if there is a warning", groupGeneral, sharedSetting},
	{"version", "v", toggle, "", "print the version", groupGeneral, inBuild},
	{"help", "h", toggle, "", "print this help", groupGeneral, inBuild | inCompare},
}

func flagsOf(command use) []flag {
	own := make([]flag, 0, len(flags))
	for _, f := range flags {
		if f.use&command != 0 {
			own = append(own, f)
		}
	}
	return own
}

// spelling returns the long form that people type, which is negative for what is on by default.
func (f *flag) spelling() string {
	if f.name == "treeshake" || f.name == "keepNames" || f.name == "run" {
		return "no-" + f.name
	}
	return f.name
}

func (c *command) help() string {
	var b strings.Builder
	b.WriteString(c.usage)
	group := ""
	for _, f := range c.flags {
		if f.usage == "" {
			continue
		}
		if f.group != group {
			group = f.group
			fmt.Fprintf(&b, "\n%s:\n", group)
		}
		form := "    --" + f.spelling()
		if f.short != "" {
			form = "-" + f.short + ", --" + f.name
		}
		switch {
		case f.arg == "" || f.spelling() != f.name:
		case f.syntax == toggle || f.syntax == optional:
			form += " [" + f.arg + "]"
		default:
			form += " " + f.arg
		}
		fmt.Fprintf(&b, "  %-31s  %s\n", form, f.usage)
	}
	return b.String() + "\nExamples:\n" + c.examples
}
