package config

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A field ties an option's name to where its value goes.
type field struct {
	name string
	// to is a pointer, whose type says which values fit, a func(place) or a setter.
	to any
}

func findField(fields []field, name string) *field {
	if i := slices.IndexFunc(fields, func(f field) bool { return f.name == name }); i >= 0 {
		return &fields[i]
	}
	return nil
}

// inputFields are the options that stand only at a config's top level.
func (d *decoder) inputFields(o *hoist.Options) []field {
	return []field{
		{"input", &o.Entries},
		{"external", func(at place) { d.external(at, o) }},
		{"treeshake", func(at place) { o.NoTreeshake = !d.treeshake(at) }},
		{"packages", func(at place) { o.ExternalPackages = d.choice(at, "bundle", "external") == "external" }},
		{"logLevel", func(at place) { d.plan.Silent = d.choice(at, "silent", "warn", "info", "debug") == "silent" }},
		{"platform", oneOf(&o.Platform, hoist.PlatformNeutral, hoist.PlatformNode, hoist.PlatformBrowser)},
		{"conditions", &o.Conditions},
		{"alias", &o.Alias},
		{"tsconfig", &o.TSConfig},
		{"cycles", oneOf(&o.Cycles, hoist.CyclesWarn, hoist.CyclesError, hoist.CyclesIgnore)},
		{"library", &d.plan.Library},
		{"clean", &o.Clean},
		{"silent", &d.plan.Silent},
		{"failAfterWarnings", &o.FailOnWarnings},
	}
}

// sharedFields may stand in an output, or at the top level for all outputs.
func sharedFields(o *hoist.Output) []field {
	return []field{
		{"define", (*expressions)(&o.Define)},
		{"minify", &o.Minify},
		{"keepNames", (*negated)(&o.NoKeepNames)},
		{"mangleProps", &o.MangleProps},
		{"dts", &o.DTS},
		{"target", &o.Target},
		{"linker", oneOf(&o.Linker, hoist.LinkerFlat, hoist.LinkerTable)},
		{"report", &o.Report},
	}
}

// outputFields stand only in an output.
func outputFields(o *hoist.Output) []field {
	return []field{
		{"file", &o.File},
		{"dir", &o.Dir},
		{"format", &o.Format},
		{"name", &o.Name},
		{"extend", &o.Extend},
		{"globals", &o.Globals},
		{"exports", oneOf(&o.Exports, hoist.ExportsAuto, hoist.ExportsDefault, hoist.ExportsNamed, hoist.ExportsNone, hoist.ExportsMerged)},
		{"esModule", &o.ESModule},
		{"interop", oneOf(&o.Interop, hoist.InteropDefault, hoist.InteropAuto, hoist.InteropESModule, hoist.InteropCompat, hoist.InteropDefaultOnly)},
		{"sourcemap", &o.Sourcemap},
		{"sourcemapExcludeSources", &o.SourcemapExcludeSources},
		{"banner", &o.Banner},
		{"footer", &o.Footer},
		{"intro", &o.Intro},
		{"outro", &o.Outro},
		{"entryFileNames", &o.EntryFileNames},
		{"chunkFileNames", &o.ChunkFileNames},
		{"assetFileNames", &o.AssetFileNames},
		{"inlineDynamicImports", &o.InlineDynamicImports},
		{"preserveModules", &o.PreserveModules},
		{"preserveModulesRoot", &o.PreserveModulesRoot},
	}
}

// A setter decodes the value at a place, and stores it.
type setter func(*decoder, place)

func oneOf[T ~string](to *T, values ...T) setter {
	return func(d *decoder, at place) {
		choices := make([]string, len(values))
		for i, value := range values {
			choices[i] = string(value)
		}
		*to = T(d.choice(at, choices...))
	}
}

// expressions maps names to JavaScript, so a boolean or a number stands for itself.
type expressions map[string]string

// negated is a field of Go that says the opposite of its option, so that its zero value is the default.
type negated bool

// set stores the value at a place. Lists and maps grow; anything else is replaced.
func (d *decoder) set(at place, f *field) {
	value := at.member.Value
	switch to := f.to.(type) {
	case func(place):
		to(at)
	case setter:
		to(d, at)
	case *string:
		*to = d.text(at, value)
	case *bool:
		var ok bool
		*to, ok = value.(bool)
		if !ok {
			d.mismatch(at, "true or false", value)
		}
	case *negated:
		var isOn bool
		d.set(at, &field{f.name, &isOn})
		*to = negated(!isOn)
	case **regexp.Regexp:
		*to = d.pattern(at, value)
	case *[]string:
		*to = append(*to, d.texts(at, value)...)
	case *map[string]string:
		d.pairs(at, to, d.text)
	case *expressions:
		d.pairs(at, (*map[string]string)(to), d.expression)
	case *[]hoist.Entry:
		*to = d.entries(at, value)
	case *hoist.Format:
		*to = d.format(at)
	case *hoist.Target:
		*to = d.target(at, value)
	case *hoist.ESModule:
		*to = d.esModule(at, value)
	case *hoist.Sourcemap:
		*to = d.sourcemap(at, value)
	}
}

// pattern reads a regular expression, or its source. False is none.
func (d *decoder) pattern(at place, value any) *regexp.Regexp {
	if source, ok := value.(string); ok && source != "" {
		value = jsRegexp{source: source}
	}
	written, ok := value.(jsRegexp)
	if !ok {
		if value != false {
			d.mismatch(at, "a regular expression", value)
		}
		return nil
	}
	pattern, err := written.compile()
	if err != nil {
		d.fail(at, fmt.Sprintf("%s cannot use /%s/%s", at.label, written.source, written.flags), err.Error())
	}
	return pattern
}

func (d *decoder) mismatch(at place, want string, value any) {
	d.fail(at, fmt.Sprintf("%s must be %s, not %s", at.label, want, describe(value)))
}

// text reads a string. False is none, for the sake of `banner: release && text`.
func (d *decoder) text(at place, value any) string {
	text, ok := value.(string)
	if !ok && value != false {
		d.mismatch(at, "a string", value)
	}
	return text
}

// texts reads an array of strings, or one string.
func (d *decoder) texts(at place, value any) []string {
	texts := []string{}
	for _, item := range items(value) {
		texts = append(texts, d.text(at, item))
	}
	return texts
}

func (d *decoder) expression(at place, value any) string {
	switch value.(type) {
	case nil, bool, float64:
		return describe(value)
	case string:
		return d.text(at, value)
	}
	d.fail(at, fmt.Sprintf("%s must be the text of an expression, not %s", at.label, describe(value)), "pass the value through JSON.stringify")
	return ""
}

func (d *decoder) choice(at place, choices ...string) string {
	text, _ := at.member.Value.(string)
	if slices.Contains(choices, text) {
		return text
	}
	quoted := make([]string, len(choices))
	for i, choice := range choices {
		quoted[i] = strconv.Quote(choice)
	}
	last := len(quoted) - 1
	d.mismatch(at, strings.Join(quoted[:last], ", ")+" or "+quoted[last], at.member.Value)
	return ""
}

func (d *decoder) pairs(at place, to *map[string]string, read func(place, any) string) {
	object, ok := at.member.Value.(Object)
	if !ok {
		d.mismatch(at, "an object", at.member.Value)
	}
	pairs := make(map[string]string)
	maps.Copy(pairs, *to)
	for _, member := range object {
		pairs[member.Key] = read(at.in(member), member.Value)
	}
	*to = pairs
}

// entries reads a path, an object of named paths, or an array of either.
func (d *decoder) entries(at place, value any) []hoist.Entry {
	var entries []hoist.Entry
	for _, item := range items(value) {
		named, ok := item.(Object)
		if !ok {
			entries = append(entries, hoist.Entry{Path: d.text(at, item)})
		}
		for _, member := range named {
			entries = append(entries, hoist.Entry{Name: member.Key, Path: d.text(at.in(member), member.Value)})
		}
	}
	return entries
}

func (d *decoder) external(at place, o *hoist.Options) {
	for _, item := range items(at.member.Value) {
		switch item := item.(type) {
		case string:
			o.External = append(o.External, item)
		case jsRegexp:
			if pattern := d.pattern(at, item); pattern != nil {
				o.ExternalPatterns = append(o.ExternalPatterns, pattern)
			}
		default:
			d.mismatch(at, "strings and regular expressions", item)
		}
	}
}

// treeshake reads a boolean, or Rollup's presets and finer settings.
func (d *decoder) treeshake(at place) bool {
	switch value := at.member.Value.(type) {
	case bool:
		return value
	case Object:
		d.rollupGroup(at, "treeshake", value)
	default:
		d.input["treeshake.preset"] = d.choice(at, strings.Fields(treeshakePresets)...)
	}
	return true
}

func (d *decoder) sourcemap(at place, value any) hoist.Sourcemap {
	switch value {
	case false:
	case true:
		return hoist.SourcemapFile
	case "inline":
		return hoist.SourcemapInline
	case "hidden":
		return hoist.SourcemapHidden
	default:
		d.mismatch(at, `true, false, "inline" or "hidden"`, value)
	}
	return ""
}

func (d *decoder) format(at place) hoist.Format {
	switch at.member.Value {
	case "esm", "module":
		return hoist.FormatES
	case "commonjs":
		return hoist.FormatCJS
	case "systemjs":
		return hoist.FormatSystem
	}
	return hoist.Format(d.choice(at, "es", "cjs", "iife", "umd", "amd", "system"))
}

// target reads a string, or an array of them.
func (d *decoder) target(at place, value any) hoist.Target {
	return hoist.Target(strings.Join(d.texts(at, value), ","))
}

func (d *decoder) esModule(at place, value any) hoist.ESModule {
	switch value {
	case "if-default-prop":
	case true:
		return hoist.ESModuleAlways
	case false:
		return hoist.ESModuleNever
	default:
		d.mismatch(at, `true, false or "if-default-prop"`, value)
	}
	return hoist.ESModuleAuto
}
