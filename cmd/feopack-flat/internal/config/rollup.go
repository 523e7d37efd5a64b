package config

import (
	"fmt"
	"slices"
	"strings"
)

// A level is a part of a config.
type level uint8

const (
	levelInput level = 1 << iota
	levelOutput
)

// A rollupOption is an option of Rollup's that has no counterpart here. It is
// accepted where ignoring it cannot change what a bundle does or where it is
// written, and refused elsewhere.
type rollupOption struct {
	name  string
	level level // 0 if it is only a flag
	// accepts lists the harmless values, between spaces, or is anyValue.
	accepts string
	// worded is set if the option's flag takes the next word as its value.
	worded bool
	advice string
}

const anyValue = "*"

const (
	adviceWarnings = `use "cycles", "silent" and "failAfterWarnings" to control warnings`
	advicePure     = "mark calls with /*#__PURE__*/, or functions with /*#__NO_SIDE_EFFECTS__*/"
	adviceMapPlace = "a source map is written beside its code, and names sources relative to itself"
)

var rollupOptions = []rollupOption{
	{"plugins", levelInput | levelOutput, "", true, ""},
	{"plugin", 0, "", true, ""},
	{"cache", levelInput, anyValue, false, ""},
	{"context", levelInput, "undefined", true, `top-level "this" is undefined in ES modules, and "exports" in CommonJS ones`},
	{"experimentalCacheExpiry", levelInput, anyValue, true, ""},
	{"experimentalLogSideEffects", levelInput, "false", false, `"report" lists the statements that have side effects`},
	{"jsx", levelInput, "false", true, "JSX is built in; set its options in tsconfig.json"},
	{"makeAbsoluteExternalsRelative", levelInput, "false", false, "external imports stay as they are written"},
	{"maxParallelFileOps", levelInput, anyValue, true, ""},
	{"moduleContext", levelInput, "", true, `top-level "this" is undefined in ES modules, and "exports" in CommonJS ones`},
	{"onLog", levelInput, "", true, adviceWarnings},
	{"onwarn", levelInput, "", true, adviceWarnings},
	{"filterLogs", 0, "", true, adviceWarnings},
	{"perf", levelInput, anyValue, false, ""},
	{"preserveEntrySignatures", levelInput, anyValue, true, ""},
	{"preserveSymlinks", levelInput, "false", false, "a module is its real path, as in Node"},
	{"shimMissingExports", levelInput, "false", false, "a missing export is an error, as in Node"},
	{"strictDeprecations", levelInput, anyValue, false, ""},
	{"forceExit", 0, anyValue, false, ""},
	{"waitForBundleInput", 0, "false", false, "--watch builds as soon as a missing file appears"},

	{"treeshake.annotations", levelInput, "true", false, "annotations are always honoured; treeshake: false keeps everything"},
	{"treeshake.correctVarValueBeforeDeclaration", levelInput, anyValue, false, ""},
	{"treeshake.manualPureFunctions", levelInput, "", true, advicePure},
	{"treeshake.moduleSideEffects", levelInput, "true", false, `set "sideEffects" in package.json`},
	{"treeshake.preset", levelInput, anyValue, true, ""},
	{"treeshake.propertyReadSideEffects", levelInput, anyValue, false, ""},
	{"treeshake.tryCatchDeoptimization", levelInput, anyValue, false, ""},
	{"treeshake.unknownGlobalSideEffects", levelInput, anyValue, false, ""},

	{"watch", levelInput, anyValue, false, ""},
	{"watch.allowInputInsideOutputPath", levelInput, anyValue, false, ""},
	{"watch.buildDelay", levelInput, anyValue, true, ""},
	{"watch.chokidar", levelInput, anyValue, false, ""},
	{"watch.clearScreen", levelInput, anyValue, false, ""},
	{"watch.exclude", levelInput, anyValue, true, ""},
	{"watch.include", levelInput, anyValue, true, ""},
	{"watch.onInvalidate", levelInput, "", true, "--watch.onStart runs a command before each build"},
	{"watch.skipWrite", levelInput, "false", false, "watch mode always writes its outputs"},

	{"amd", levelOutput, "", true, "AMD modules are anonymous"},
	{"amd.autoId", levelOutput, "false", false, "AMD modules are anonymous"},
	{"amd.basePath", levelOutput, "", true, "AMD modules are anonymous"},
	{"amd.define", levelOutput, "define", true, `AMD modules call "define"`},
	{"amd.forceJsExtensionForImports", levelOutput, "false", false, "external imports stay as they are written"},
	{"amd.id", levelOutput, "", true, "AMD modules are anonymous"},
	{"assetFileNames", levelOutput, anyValue, true, ""},
	{"compact", levelOutput, anyValue, false, ""},
	{"dynamicImportInCjs", levelOutput, "true", false, "import() of an external stays import()"},
	{"experimentalMinChunkSize", levelOutput, anyValue, true, ""},
	{"externalImportAttributes", levelOutput, "true", false, "import attributes stay as they are written"},
	{"externalLiveBindings", levelOutput, anyValue, false, ""},
	{"freeze", levelOutput, anyValue, false, ""},
	{"generatedCode", levelOutput, anyValue, true, ""},
	{"generatedCode.arrowFunctions", levelOutput, anyValue, false, ""},
	{"generatedCode.constBindings", levelOutput, anyValue, false, ""},
	{"generatedCode.objectShorthand", levelOutput, anyValue, false, ""},
	{"generatedCode.preset", levelOutput, anyValue, true, ""},
	{"generatedCode.reservedNamesAsProps", levelOutput, anyValue, false, ""},
	{"generatedCode.symbols", levelOutput, anyValue, false, ""},
	{"hashCharacters", levelOutput, anyValue, true, ""},
	{"hoistTransitiveImports", levelOutput, anyValue, false, ""},
	{"importAttributesKey", levelOutput, "with", true, `import attributes are written with "with"`},
	{"indent", levelOutput, anyValue, false, ""},
	{"manualChunks", levelOutput, "", true, `name further entries in "input", or use import() or "preserveModules"`},
	{"minifyInternalExports", levelOutput, anyValue, false, ""},
	{"noConflict", levelOutput, "false", false, `define noConflict in the library itself, or in "footer"`},
	{"paths", levelOutput, "", true, `"alias" replaces an import's specifier; list the replacement in "external"`},
	{"reexportProtoFromExternal", levelOutput, anyValue, false, ""},
	{"sanitizeFileName", levelOutput, "true", false, `name entries with input: { name: path }`},
	{"sourcemapBaseUrl", levelOutput, "", true, `use sourcemap: "hidden", and put the comment in "footer"`},
	{"sourcemapDebugIds", levelOutput, "false", false, ""},
	{"sourcemapFile", levelOutput, "", true, adviceMapPlace},
	{"sourcemapFileNames", levelOutput, "", true, adviceMapPlace},
	{"sourcemapIgnoreList", levelOutput, anyValue, false, ""},
	{"sourcemapPathTransform", levelOutput, "", true, adviceMapPlace},
	{"strict", levelOutput, anyValue, false, ""},
	{"systemNullSetters", levelOutput, anyValue, false, ""},
	{"validate", levelOutput, anyValue, false, ""},
	{"virtualDirname", levelOutput, anyValue, true, ""},
}

func findRollupOption(name string) *rollupOption {
	if i := slices.IndexFunc(rollupOptions, func(o rollupOption) bool { return o.name == name }); i >= 0 {
		return &rollupOptions[i]
	}
	return nil
}

// RollupFlag reports whether name is a flag that only Rollup has, and whether
// it takes a value. [Decode] accepts or refuses such a flag.
func RollupFlag(name string) (known, takesValue bool) {
	option := findRollupOption(name)
	return option != nil, option != nil && option.worded
}

func (d *decoder) rollupOption(at place, option *rollupOption) {
	value := at.member.Value
	var notes []string
	if option.advice != "" {
		notes = []string{option.advice}
	}
	object, isObject := value.(Object)
	switch {
	case option.name == "plugins" || option.name == "plugin":
		d.plugins(at)
	case isObject && len(groupKeys(option.name)) > 0:
		d.rollupGroup(at, object)
	case value == jsFunction{}:
		d.fail(at, at.label+" cannot be a function", notes...)
	case option.accepts == anyValue || slices.Contains(strings.Fields(option.accepts), fmt.Sprint(value)):
	case option.accepts == "":
		d.fail(at, at.label+" is not supported", notes...)
	default:
		d.fail(at, fmt.Sprintf("%s cannot be %s", at.label, describe(value)), notes...)
	}
}

// rollupGroup checks an object of finer settings, such as treeshake: { … }.
func (d *decoder) rollupGroup(parent place, object Object) {
	group := parent.member.Key
	for _, member := range object {
		at := parent.in(member)
		if option := findRollupOption(group + "." + member.Key); option != nil {
			d.rollupOption(at, option)
		} else if nearest := Nearest(member.Key, groupKeys(group)); nearest != "" {
			d.fail(at, fmt.Sprintf("unknown option %q", at.label), fmt.Sprintf("did you mean %q?", nearest))
		} else {
			d.fail(at, fmt.Sprintf("unknown option %q", at.label))
		}
	}
}

func groupKeys(group string) []string {
	var keys []string
	for _, option := range rollupOptions {
		if key, ok := strings.CutPrefix(option.name, group+"."); ok {
			keys = append(keys, key)
		}
	}
	return keys
}
