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

// A rollupOption is an option of Rollup's that has no field in [hoist.Options].
// Its value goes into the build's [Settings], under its name.
type rollupOption struct {
	name  string
	level level // 0 if it is only a flag
	kinds kinds
	// words lists, between spaces, the strings that it takes if it takes only some.
	words string
}

// kinds is a set of the kinds of value that an option takes.
type kinds uint8

const (
	// aBool alone takes any value, and asks whether that is truthy, as Rollup does.
	aBool   kinds = 1 << iota
	aString       // or false, for none
	aList         // of strings, or one string
	aTable        // an object of strings
	aTableOfLists
	// unchecked is for options that Node follows, and for those that only tune
	// Rollup's own work or the layout of its code, which are ignored.
	unchecked
	// worded makes the flag of an unchecked option take the next word as its value.
	worded

	uncheckedWord = unchecked | worded
)

const (
	treeshakePresets = "smallest safest recommended"
	jsxPresets       = "react react-jsx preserve preserve-react"
)

var rollupOptions = []rollupOption{
	{"plugins", levelInput | levelOutput, uncheckedWord, ""},
	{"plugin", 0, uncheckedWord, ""},
	{"filterLogs", 0, uncheckedWord, ""},
	{"forceExit", 0, unchecked, ""},
	{"waitForBundleInput", 0, unchecked, ""},
	{"cache", levelInput, unchecked, ""},
	{"context", levelInput, aString, ""},
	{"experimentalCacheExpiry", levelInput, uncheckedWord, ""},
	{"experimentalLogSideEffects", levelInput, aBool, ""},
	{"fs", levelInput, uncheckedWord, ""},
	{"makeAbsoluteExternalsRelative", levelInput, unchecked, ""},
	{"maxParallelFileOps", levelInput, uncheckedWord, ""},
	{"moduleContext", levelInput, aTable, ""},
	{"onLog", levelInput, uncheckedWord, ""},
	{"onwarn", levelInput, uncheckedWord, ""},
	{"perf", levelInput, unchecked, ""},
	{"preserveEntrySignatures", levelInput, aBool, "strict exports-only allow-extension"},
	{"preserveSymlinks", levelInput, aBool, ""},
	{"shimMissingExports", levelInput, aBool, ""},
	{"strictDeprecations", levelInput, unchecked, ""},

	{"jsx", levelInput, 0, jsxPresets},
	{"jsx.factory", levelInput, aString, ""},
	{"jsx.fragment", levelInput, aString, ""},
	{"jsx.importSource", levelInput, aString, ""},
	{"jsx.jsxImportSource", levelInput, aString, ""},
	{"jsx.mode", levelInput, 0, "classic automatic preserve"},
	{"jsx.preset", levelInput, 0, jsxPresets},

	{"treeshake.annotations", levelInput, aBool, ""},
	{"treeshake.correctVarValueBeforeDeclaration", levelInput, unchecked, ""},
	{"treeshake.manualPureFunctions", levelInput, aList, ""},
	{"treeshake.moduleSideEffects", levelInput, aBool | aList, "no-external"},
	{"treeshake.preset", levelInput, 0, treeshakePresets},
	{"treeshake.propertyReadSideEffects", levelInput, aBool, "always"},
	{"treeshake.tryCatchDeoptimization", levelInput, aBool, ""},
	{"treeshake.unknownGlobalSideEffects", levelInput, aBool, ""},

	{"watch", levelInput, unchecked, ""},
	{"watch.allowInputInsideOutputPath", levelInput, unchecked, ""},
	{"watch.buildDelay", levelInput, uncheckedWord, ""},
	{"watch.chokidar", levelInput, unchecked, ""},
	{"watch.clearScreen", levelInput, unchecked, ""},
	{"watch.exclude", levelInput, uncheckedWord, ""},
	{"watch.include", levelInput, uncheckedWord, ""},
	{"watch.onInvalidate", levelInput, uncheckedWord, ""},
	{"watch.skipWrite", levelInput, unchecked, ""},

	{"amd", levelOutput, 0, ""},
	{"amd.autoId", levelOutput, aBool, ""},
	{"amd.basePath", levelOutput, aString, ""},
	{"amd.define", levelOutput, aString, ""},
	{"amd.forceJsExtensionForImports", levelOutput, aBool, ""},
	{"amd.id", levelOutput, aString, ""},

	{"generatedCode", levelOutput, 0, "es5 es2015"},
	{"generatedCode.arrowFunctions", levelOutput, aBool, ""},
	{"generatedCode.constBindings", levelOutput, aBool, ""},
	{"generatedCode.objectShorthand", levelOutput, aBool, ""},
	{"generatedCode.preset", levelOutput, 0, "es5 es2015"},
	{"generatedCode.reservedNamesAsProps", levelOutput, aBool, ""},
	{"generatedCode.symbols", levelOutput, aBool, ""},

	{"compact", levelOutput, unchecked, ""},
	{"dynamicImportInCjs", levelOutput, aBool, ""},
	{"experimentalMinChunkSize", levelOutput, uncheckedWord, ""},
	{"externalImportAssertions", levelOutput, aBool, ""},
	{"externalImportAttributes", levelOutput, aBool, ""},
	{"externalLiveBindings", levelOutput, aBool, ""},
	{"freeze", levelOutput, aBool, ""},
	{"hashCharacters", levelOutput, 0, "base64 base36 hex"},
	{"hoistTransitiveImports", levelOutput, unchecked, ""},
	{"importAttributesKey", levelOutput, 0, "with assert"},
	{"indent", levelOutput, unchecked, ""},
	{"manualChunks", levelOutput, aTableOfLists, ""},
	{"minifyInternalExports", levelOutput, unchecked, ""},
	{"noConflict", levelOutput, aBool, ""},
	{"onlyExplicitManualChunks", levelOutput, aBool, ""},
	{"paths", levelOutput, aTable, ""},
	{"reexportProtoFromExternal", levelOutput, unchecked, ""},
	{"sanitizeFileName", levelOutput, aBool, ""},
	{"sourcemapBaseUrl", levelOutput, aString, ""},
	{"sourcemapDebugIds", levelOutput, aBool, ""},
	{"sourcemapFile", levelOutput, aString, ""},
	{"sourcemapFileNames", levelOutput, aString, ""},
	{"sourcemapIgnoreList", levelOutput, aBool, ""},
	{"sourcemapPathTransform", levelOutput, uncheckedWord, ""},
	{"strict", levelOutput, aBool, ""},
	{"systemNullSetters", levelOutput, unchecked, ""},
	{"validate", levelOutput, aBool, ""},
	{"virtualDirname", levelOutput, aString, ""},
}

func findRollupOption(name string) *rollupOption {
	if i := slices.IndexFunc(rollupOptions, func(o rollupOption) bool { return o.name == name }); i >= 0 {
		return &rollupOptions[i]
	}
	return nil
}

// RollupFlag reports whether name is a flag that the help leaves to Rollup's
// documentation, and whether it takes any next word as its value, or else which words it takes.
func RollupFlag(name string) (known, takesValue bool, words []string) {
	option := findRollupOption(name)
	if option == nil {
		return false, false, nil
	}
	isToggle := option.kinds == unchecked || option.kinds&aBool != 0 && name != "preserveEntrySignatures"
	return true, !isToggle, strings.Fields(option.words)
}

// rollupOption checks a value, and stores it in the settings of the build or of the output being decoded.
func (d *decoder) rollupOption(at place, option *rollupOption) {
	value, isGroup := at.member.Value, len(groupKeys(option.name)) > 0
	if object, ok := value.(Object); ok && isGroup {
		d.rollupGroup(at, option.name, object)
		return
	}
	if option.kinds&unchecked != 0 || value == nil || value == false && option.kinds&aBool == 0 {
		return
	}
	name, settings := option.name, d.input
	if isGroup {
		name += ".preset"
	}
	if option.level == levelOutput {
		settings = d.output
	}
	settings[name] = d.rollupValue(at, option)
}

func (d *decoder) rollupValue(at place, option *rollupOption) any {
	value, words := at.member.Value, strings.Fields(option.words)
	text, isText := value.(string)
	_, isBool := value.(bool)
	object, isObject := value.(Object)
	switch {
	case isText && slices.Contains(words, text), isBool && option.kinds&aBool != 0:
		return value
	case option.kinds == aBool && len(words) == 0:
		return value != "" && value != 0.0
	case option.kinds&aString != 0:
		return d.text(at, value)
	case option.kinds&aList != 0:
		return d.texts(at, value)
	case option.kinds&aTable != 0:
		var table map[string]string
		d.pairs(at, &table, d.text)
		return table
	case option.kinds&aTableOfLists != 0 && isObject:
		table := map[string][]string{}
		for _, member := range object {
			table[member.Key] = d.texts(at.in(member), member.Value)
		}
		return table
	case len(words) > 0:
		return d.choice(at, words...)
	}
	d.mismatch(at, "an object", value)
	return nil
}

// rollupGroup reads an object of finer settings, such as treeshake: { … }.
func (d *decoder) rollupGroup(parent place, group string, object Object) {
	for _, member := range object {
		at := parent.in(member)
		if option := findRollupOption(group + "." + member.Key); option != nil {
			d.rollupOption(at, option)
		} else if nearest := Nearest(member.Key, groupKeys(group)); nearest != "" {
			d.unknown(at, fmt.Sprintf("did you mean %q?", nearest))
		} else {
			d.unknown(at)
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
