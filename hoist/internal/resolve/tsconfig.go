package resolve

import (
	"cmp"
	"strconv"
	"strings"
)

// A TSConfig holds the compiler options that change what a source file means,
// with tsc's defaults applied. It can be compared with ==.
type TSConfig struct {
	UseDefineForClassFields bool
	// ParametersFirst reports that defined fields can read parameter properties,
	// as they can where tsc lowers them.
	ParametersFirst      bool
	VerbatimModuleSyntax bool
	IsolatedModules      bool
	// AlwaysStrict reports that a file with no import or export is strict too.
	AlwaysStrict bool
	// NoESModuleInterop reports that an import in a CommonJS file reads the required value as it is.
	NoESModuleInterop bool

	ExperimentalDecorators bool
	EmitDecoratorMetadata  bool
	// StrictNullChecks decides the metadata of a type such as "string | null".
	StrictNullChecks bool

	JSX                string // in lower case: "react", "react-jsx", "react-jsxdev", "preserve", "react-native" or ""
	JSXFactory         string
	JSXFragmentFactory string
	JSXImportSource    string
}

// noConfig governs the files that have no tsconfig.json: their class fields are JavaScript's.
var noConfig = TSConfig{UseDefineForClassFields: true, ParametersFirst: true}

// TSConfig returns the options for a file with an absolute real path: those of
// its [Project], or the defaults. They must not be changed. A broken
// tsconfig.json is an error only for TypeScript and .jsx files.
func (r *Resolver) TSConfig(file string) (*TSConfig, error) {
	p, err := r.projectOf(r.folderOf(file), file)
	switch {
	case p != nil:
		return &p.TSConfig, nil
	case err != nil && (IsTypeScript(file) || Extension(file) == ".jsx"):
		return nil, err
	}
	return &noConfig, nil
}

// AllowsJSX reports whether a file may hold JSX: by its extension or, for the
// project's own JavaScript, because its config sets "jsx".
func (r *Resolver) AllowsJSX(file string) bool {
	switch Extension(file) {
	case ".jsx", ".tsx":
		return true
	case ".js", ".mjs", ".cjs":
		p, _ := r.ownProjectOf(r.folderOf(file), file)
		return p != nil && p.JSX != ""
	}
	return false
}

// TypeScript returns the "typescript" package that a script in dir would load, or nil.
func (r *Resolver) TypeScript(dir string) *Package {
	s := search{Resolver: r}
	for f := r.folder(dir); f != nil; f = f.parent {
		if root := s.descend(f, "node_modules/typescript"); root != nil {
			return s.packageIn(root)
		}
	}
	return nil
}

// majorVersion returns 0 for a nil p.
func (p *Package) majorVersion() int {
	if p == nil {
		return 0
	}
	first, _, _ := strings.Cut(p.Version, ".")
	major, _ := strconv.Atoi(first)
	return major
}

// withDefaults reads the options as a major version of TypeScript does. With 0,
// for none, the defaults are those of version 5, but for esModuleInterop.
func (options compilerOptions) withDefaults(version int) TSConfig {
	isModern := version >= 6
	module := options.keyword("module")
	isNode := strings.HasPrefix(module, "node")

	targetHasFields := isModern || isNode
	if target := options.keyword("target"); target != "" {
		year, _ := strconv.Atoi(strings.TrimPrefix(target, "es"))
		targetHasFields = target == "esnext" || target == "latest" || year >= 2022
	}
	definesFields := options.flag("useDefineForClassFields", targetHasFields)

	strict := options.flag("strict", isModern)
	detection := options.keyword("moduleDetection")
	isAlwaysModule := detection == "force" || detection == "" && isNode

	// Whoever allows synthetic default imports counts on the bundler to provide them.
	syntheticDefaults := options.flag("allowSyntheticDefaultImports", options.keyword("moduleResolution") == "bundler")
	interop := options.flag("esModuleInterop", isModern || version == 0 || isNode || module == "preserve" || syntheticDefaults)

	config := TSConfig{
		UseDefineForClassFields: definesFields,
		ParametersFirst:         definesFields && !targetHasFields,
		VerbatimModuleSyntax:    options.flag("verbatimModuleSyntax", false),
		IsolatedModules:         options.flag("isolatedModules", false),
		AlwaysStrict:            options.flag("alwaysStrict", strict || isModern) || isAlwaysModule,
		NoESModuleInterop:       !interop,
		ExperimentalDecorators:  options.flag("experimentalDecorators", false),
		EmitDecoratorMetadata:   options.flag("emitDecoratorMetadata", false),
		StrictNullChecks:        options.flag("strictNullChecks", strict),
		JSX:                     options.keyword("jsx"),
		JSXFactory:              options["jsxFactory"].text(),
		JSXFragmentFactory:      options["jsxFragmentFactory"].text(),
		JSXImportSource:         options["jsxImportSource"].text(),
	}
	if object := options["reactNamespace"].text(); object != "" {
		config.JSXFactory = cmp.Or(config.JSXFactory, object+".createElement")
		config.JSXFragmentFactory = cmp.Or(config.JSXFragmentFactory, object+".Fragment")
	}
	return config
}

func (options compilerOptions) flag(name string, fallback bool) bool {
	if option := options[name]; option.isSet() {
		return option.raw == "true"
	}
	return fallback
}

// keyword returns an option whose letter case does not count, such as "ESNext".
func (options compilerOptions) keyword(name string) string {
	return strings.ToLower(options[name].text())
}
