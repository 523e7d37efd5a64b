// Generate prints compat's table of engines from MDN's browser-compat-data:
//
//	npm install --prefix /tmp/mdn @mdn/browser-compat-data
//	go run ./hoist/internal/compat/generate </tmp/mdn/node_modules/@mdn/browser-compat-data/data.json >hoist/internal/compat/engines.go
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/format"
	"log"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
)

// engines gives MDN's name for each engine.
var engines = map[string]string{
	"bun": "bun", "chrome": "chrome", "deno": "deno", "edge": "edge", "firefox": "firefox", "ie": "ie", "ios": "safari_ios",
	"node": "nodejs", "opera": "opera", "safari": "safari", "samsung": "samsunginternet_android",
}

// lowered gives the entries under "javascript" that make up each feature that
// has a lowering. An engine has the feature from the version on which all of
// them work in full, and go on working.
var lowered = map[string]string{
	"Arrow":             "functions.arrow_functions",
	"BlockScope":        "statements.let statements.const functions.block_level_functions",
	"Class":             "classes classes.constructor classes.extends classes.static operators.class operators.super",
	"Destructuring":     "operators.destructuring operators.destructuring.computed_property_names operators.destructuring.rest_in_arrays functions.default_parameters.destructured_parameter_with_default_value_assignment",
	"ForOf":             "statements.for_of statements.for_of.closing_iterators",
	"Generator":         "statements.generator_function statements.generator_function.IteratorResult_object operators.yield operators.yield_star",
	"NewTarget":         "operators.new_target",
	"ObjectLiteral":     "operators.object_initializer.computed_property_names operators.object_initializer.shorthand_method_names operators.object_initializer.shorthand_property_names functions.get.computed_property_names",
	"Parameters":        "functions.default_parameters functions.default_parameters.parameters_without_defaults_after_default_parameters functions.rest_parameters",
	"Spread":            "operators.spread.spread_in_arrays operators.spread.spread_in_function_calls",
	"Template":          "grammar.template_literals",
	"BinaryOctal":       "grammar.binary_numeric_literals grammar.octal_numeric_literals",
	"CodePoint":         "grammar.unicode_point_escapes",
	"Exponent":          "operators.exponentiation operators.exponentiation_assignment",
	"RestPattern":       "functions.rest_parameters.destructuring",
	"Async":             "statements.async_function operators.async_function functions.method_definitions.async_methods",
	"TrailingComma":     "grammar.trailing_commas.trailing_commas_in_functions",
	"AsyncGenerator":    "statements.async_generator_function functions.method_definitions.async_generator_methods",
	"ForAwait":          "statements.for_await_of",
	"ObjectSpread":      "operators.spread.spread_in_object_literals operators.destructuring.rest_in_objects",
	"TemplateEscape":    "grammar.template_literals.template_literal_revision",
	"OptionalCatch":     "statements.try_catch.optional_catch_binding",
	"LineSeparator":     "builtins.JSON.json_superset",
	"ExportStarAs":      "statements.export.namespace",
	"Nullish":           "operators.nullish_coalescing",
	"OptionalChain":     "operators.optional_chaining",
	"LogicalAssignment": "operators.logical_and_assignment operators.logical_or_assignment operators.nullish_coalescing_assignment",
	"NumericSeparator":  "grammar.numeric_separators",
	"ClassField":        "classes.public_class_fields classes.static.class_fields",
	"ClassPrivate":      "classes.private_class_fields classes.private_class_fields_in classes.private_class_methods",
	"StaticBlock":       "classes.static.initialization_blocks",
	"Using":             "statements.using statements.await_using",
}

// unlowered is the same for features that are refused or warned of. There, the
// first version that parses the syntax counts, with whatever faults.
var unlowered = map[string]string{
	"BigInt":               "builtins.BigInt",
	"DynamicImport":        "operators.import",
	"ImportAttributes":     "statements.import.import_attributes",
	"ImportMeta":           "operators.import_meta",
	"StringExportName":     "statements.export.arbitrary_module_namespace_identifier_names",
	"TopLevelAwait":        "operators.await.top_level",
	"RegExpDotAll":         "builtins.RegExp.dotAll",
	"RegExpDuplicateGroup": "regular_expressions.named_capturing_group.duplicate_named_capturing_groups",
	"RegExpIndices":        "builtins.RegExp.hasIndices",
	"RegExpLookbehind":     "regular_expressions.lookbehind_assertion",
	"RegExpModifier":       "regular_expressions.modifier",
	"RegExpNamedGroup":     "regular_expressions.named_capturing_group",
	"RegExpProperty":       "regular_expressions.unicode_character_class_escape",
	"RegExpSets":           "builtins.RegExp.unicodeSets",
	"RegExpSticky":         "builtins.RegExp.sticky",
	"RegExpUnicode":        "builtins.RegExp.unicode",
}

type object = map[string]any

func main() {
	var data object
	if err := json.NewDecoder(os.Stdin).Decode(&data); err != nil {
		log.Fatalf("cannot read data.json from standard input: %v", err)
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, `// Code generated by ./generate; DO NOT EDIT.

package compat

// engines gives the first version of each engine that has a feature. The data are
// from @mdn/browser-compat-data %s, by MDN's contributors, under CC0 1.0.
var engines = map[string]map[Feature]version{
`, at(data, "__meta.version"))
	for _, engine := range slices.Sorted(maps.Keys(engines)) {
		fmt.Fprintf(&out, "%q: {\n", engine)
		writeRows(&out, data, engines[engine], lowered, true)
		writeRows(&out, data, engines[engine], unlowered, false)
		out.WriteString("},\n")
	}
	out.WriteString("}\n")
	source, err := format.Source(out.Bytes())
	if err == nil {
		_, err = os.Stdout.Write(source)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// writeRows writes the version for each of the features that an engine has.
func writeRows(out *bytes.Buffer, data object, engine string, features map[string]string, inFull bool) {
	for _, feature := range slices.Sorted(maps.Keys(features)) {
		var versions [][]int
		for path := range strings.FieldsSeq(features[feature]) {
			versions = append(versions, firstVersion(at(data, "javascript."+path+".__compat.support."+engine), inFull))
		}
		if slices.MinFunc(versions, slices.Compare) != nil {
			v := append(slices.MaxFunc(versions, slices.Compare), 0, 0)
			fmt.Fprintf(out, "%s: {%d, %d, %d},\n", feature, v[0], v[1], v[2])
		}
	}
}

// firstVersion returns the earliest version in one or several statements of support, or nil.
func firstVersion(support any, inFull bool) (first []int) {
	statements, isList := support.([]any)
	if !isList {
		statements = []any{support}
	}
	for _, item := range statements {
		statement := item.(object)
		if statement["flags"] != nil || inFull && (statement["partial_implementation"] != nil || statement["version_removed"] != nil) {
			continue
		}
		if added := parseVersion(statement["version_added"]); added != nil && (first == nil || slices.Compare(added, first) < 0) {
			first = added
		}
	}
	return first
}

// parseVersion returns nil for false and "preview".
func parseVersion(value any) (version []int) {
	for part := range strings.SplitSeq(strings.TrimPrefix(fmt.Sprint(value), "≤"), ".") {
		number, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		version = append(version, number)
	}
	return version
}

// at follows a path of keys with dots between them.
func at(value any, path string) any {
	for key := range strings.SplitSeq(path, ".") {
		value = value.(object)[key]
		if value == nil {
			log.Fatalf("the data have no %s", path)
		}
	}
	return value
}
