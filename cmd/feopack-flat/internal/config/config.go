// Package config turns settings into the options of builds. Config files, flags
// and the JavaScript API all give their settings in the shape of a Rollup
// config, so that one decoder serves them.
package config

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A Plan is the builds that settings ask for. Their outputs, taken in turn,
// are in the order of the settings.
type Plan struct {
	Builds []hoist.Options
	// Settings runs parallel to Builds.
	Settings []Settings
	// Warnings are about the options.
	Warnings []hoist.Message
	Silent   bool
	// Library means that package.json names the files. Builds then has one, with one output, whose settings apply to all.
	Library bool
}

// Decode returns the plan for a config file, which may be nil, with flags laid
// over each config in it. Its error is a [*hoist.Error] with every fault.
func Decode(file *File, flags Object) (*Plan, error) {
	d := &decoder{file: file}
	configs := []any{Object{}}
	if file != nil {
		configs = items(file.value)
		if len(configs) == 0 {
			d.fail(place{}, "there is no config", "a config is an object, such as { input: 'src/main.js' }, or an array of them")
		}
	}
	for i, config := range configs {
		var at place
		if len(configs) > 1 {
			at = at.index(i)
		}
		object, ok := config.(Object)
		if !ok {
			d.fail(at, "a config must be an object, not "+describe(config))
			continue
		}
		d.plan.add(d.build(at, object, flags))
	}
	if d.plan.Library {
		d.checkLibrary()
	}
	if len(d.errors) > 0 {
		return nil, &hoist.Error{Messages: d.errors}
	}
	return &d.plan, nil
}

// checkLibrary refuses the settings that package.json decides.
func (d *decoder) checkLibrary() {
	if len(d.plan.Builds) != 1 || len(d.plan.Builds[0].Outputs) != 1 {
		d.fail(place{}, "--library takes one config, with one output at most", "its settings apply to every file")
		return
	}
	build, output := &d.plan.Builds[0], &d.plan.Builds[0].Outputs[0]
	for _, setting := range []struct {
		key   string
		isSet bool
	}{
		{"input", len(build.Entries) > 0}, {"file", output.File != ""}, {"dir", output.Dir != ""},
		{"format", output.Format != ""}, {"entryFileNames", output.EntryFileNames != ""},
	} {
		if setting.isSet {
			d.fail(place{member: Member{Key: setting.key}, flag: d.file == nil}, fmt.Sprintf("--library takes no %q: package.json decides that", setting.key))
		}
	}
}

// add joins a build to the one before it if both read the same graph.
func (p *Plan) add(build hoist.Options, settings Settings) {
	last := len(p.Builds) - 1
	if last >= 0 && reflect.DeepEqual(inputSide(p.Builds[last]), inputSide(build)) && reflect.DeepEqual(p.Settings[last].Input, settings.Input) {
		p.Builds[last].Outputs = append(p.Builds[last].Outputs, build.Outputs...)
		p.Settings[last].Outputs = append(p.Settings[last].Outputs, settings.Outputs...)
		return
	}
	p.Builds, p.Settings = append(p.Builds, build), append(p.Settings, settings)
}

// inputSide returns the options that decide what a build reads.
func inputSide(build hoist.Options) hoist.Options {
	external := slices.Clone(build.External)
	for _, output := range build.Outputs {
		external = slices.AppendSeq(external, maps.Keys(output.Globals))
	}
	slices.Sort(external)
	build.External, build.Outputs = slices.Compact(external), nil
	return build
}

type decoder struct {
	file   *File
	plan   Plan
	errors []hoist.Message
	// input and output are the [Settings] of the build and of the output being decoded.
	input, output map[string]any
	// isHosted reports that Node builds the config, so that plugins may add the entries.
	isHosted, isLenient bool
}

// A place is where a setting stands.
type place struct {
	label  string // such as "output[1].format" or "--format"
	member Member
	flag   bool
}

func (p place) index(i int) place {
	p.label += fmt.Sprintf("[%d]", i)
	return p
}

func (p place) in(member Member) place {
	p.label, p.member = strings.TrimPrefix(p.label+"."+member.Key, "."), member
	return p
}

func (d *decoder) message(severity hoist.Severity, at place, text string, notes []string) hoist.Message {
	message := hoist.Message{Severity: severity, Text: text, Notes: notes}
	if !at.flag {
		d.file.locate(&message, at.member)
	}
	return message
}

func (d *decoder) unknown(at place, notes ...string) {
	text := fmt.Sprintf("unknown option %q", at.label)
	if d.isLenient {
		d.plan.Warnings = append(d.plan.Warnings, d.message(hoist.SeverityWarning, at, text, notes))
	} else {
		d.fail(at, text, notes...)
	}
}

func (d *decoder) fail(at place, text string, notes ...string) {
	message := d.message(hoist.SeverityError, at, text, notes)
	// A flag is decoded again for each output.
	if !slices.ContainsFunc(d.errors, func(m hoist.Message) bool { return m.Text == text }) {
		d.errors = append(d.errors, message)
	}
}

// build decodes one config. Later settings win: the top level's, an output's, the flags.
func (d *decoder) build(at place, config, flags Object) (hoist.Options, Settings) {
	var build hoist.Options
	d.input = map[string]any{}
	settings := Settings{Input: d.input}
	var shared hoist.Output
	top := append(d.inputFields(&build), sharedFields(&shared)...)
	d.object(at, config, append(top, field{name: "output"}), levelInput)

	outputs := items(config.Get("output"))
	if len(outputs) == 0 {
		outputs = []any{Object{}}
	}
	for i, value := range outputs {
		at := at.in(Member{Key: "output"})
		if len(outputs) > 1 {
			at = at.index(i)
		}
		object, ok := value.(Object)
		if !ok {
			d.fail(at, fmt.Sprintf("%s must be an object, not %s", at.label, describe(value)), "for example: output: { file: 'dist/lib.js' }")
		}
		output := shared
		d.output = map[string]any{}
		output.Define = maps.Clone(shared.Define)
		// One report file has room for one output: the first of all.
		first := i == 0 && len(d.plan.Builds) == 0
		shared.Report = ""
		fields := append(outputFields(&output), sharedFields(&output)...)
		d.object(at, object, fields, levelOutput)

		if flags.Get("file") != nil || flags.Get("dir") != nil {
			output.File, output.Dir = "", ""
		}
		if i == 0 {
			fields = append(fields, d.inputFields(&build)...)
		}
		for _, flag := range flags {
			if flag.Key != "report" || first {
				d.flag(flag, fields)
			}
		}
		build.Outputs, settings.Outputs = append(build.Outputs, output), append(settings.Outputs, d.output)
	}
	if len(build.Entries) == 0 && d.file != nil && len(d.errors) == 0 && !d.plan.Library && !d.isHosted {
		d.fail(at, at.in(Member{Key: "input"}).label+" is missing", "name the entry module, as in input: 'src/main.js'")
	}
	return build, settings
}

func (d *decoder) flag(flag Member, fields []field) {
	at := place{label: "--" + flag.Key, member: flag, flag: true}
	if f := findField(fields, flag.Key); f != nil {
		d.set(at, f)
	} else if option := findRollupOption(flag.Key); option != nil {
		d.rollupOption(at, option)
	}
}

func (d *decoder) object(parent place, object Object, fields []field, level level) {
	for _, member := range object {
		at := parent.in(member)
		option := findRollupOption(member.Key)
		switch f := findField(fields, member.Key); {
		case member.Value == nil || member.Key == "$schema":
		case f != nil:
			d.set(at, f)
		case option != nil && option.level&level != 0:
			d.rollupOption(at, option)
		default:
			d.unknown(at, d.suggest(member.Key, level)...)
		}
	}
}

// suggest finds what an unknown key was meant to be, at its level or the other.
func (d *decoder) suggest(key string, level level) []string {
	here, there, move := d.keys(levelInput), d.keys(levelOutput), "inside"
	if level == levelOutput {
		here, there, move = there, here, "outside"
	}
	switch nearest := Nearest(key, append(here, there...)); {
	case nearest == "":
		return nil
	case slices.Contains(here, nearest):
		return []string{fmt.Sprintf("did you mean %q?", nearest)}
	default:
		return []string{fmt.Sprintf("%q belongs %s \"output\"", nearest, move)}
	}
}

func (d *decoder) keys(level level) []string {
	fields := outputFields(new(hoist.Output))
	if level == levelInput {
		fields = append(d.inputFields(new(hoist.Options)), field{name: "output"})
	}
	var keys []string
	for _, f := range append(fields, sharedFields(new(hoist.Output))...) {
		keys = append(keys, f.name)
	}
	for _, option := range rollupOptions {
		if option.level&level != 0 && !strings.Contains(option.name, ".") {
			keys = append(keys, option.name)
		}
	}
	return keys
}
