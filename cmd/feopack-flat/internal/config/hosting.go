package config

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// Hosting is what Node needs in order to build a config.
type Hosting struct {
	// Config is nil if Node has evaluated it itself.
	Config any `json:"config,omitempty"`
	// Flags holds those that override options, in the shape of a config.
	Flags struct {
		Input  map[string]any `json:"input"`
		Output map[string]any `json:"output"`
	} `json:"flags"`
	Plugins    []string `json:"plugins"`
	FilterLogs []string `json:"filterLogs"`
	// RollupDefaults reports plugins or functions. A config without them has defaults of its own, which must not change.
	RollupDefaults bool `json:"rollupDefaults"`
	WaitForEntries bool `json:"waitForEntries"`
	ForceExit      bool `json:"-"`
}

// HostingFor returns nil if a config, which may be nil, and the flags can be built without Node's help.
func HostingFor(file *File, flags Object, watching bool) *Hosting {
	h := &Hosting{Plugins: []string{}, FilterLogs: []string{}}
	h.Flags.Input, h.Flags.Output = map[string]any{}, map[string]any{}
	var configs []any
	if file != nil {
		configs = items(file.value)
	}
	h.RollupDefaults = flags.Get("plugin") != nil || slices.ContainsFunc(configs, hasCode)
	isFollowedInNode := func(config any) bool { return needsNode(config, watching) }
	if !h.RollupDefaults && !isFollowedInNode(flags) && !slices.ContainsFunc(configs, isFollowedInNode) {
		return nil
	}
	if file != nil && !file.evaluated {
		h.Config = Plain(file.value)
	}
	for _, flag := range flags {
		h.addFlag(flag)
	}
	return h
}

// hasCode reports whether a value has a plugin or a function in it, apart from the options of watch mode.
func hasCode(value any) bool {
	switch value := value.(type) {
	case []any:
		return slices.ContainsFunc(value, hasCode)
	case Object:
		return slices.ContainsFunc(value, func(m Member) bool {
			return m.Key == "plugins" && len(items(m.Value)) > 0 || m.Key != "watch" && hasCode(m.Value)
		})
	}
	return value == jsFunction{}
}

// needsNode reports whether a config or the flags have an option that only the host follows.
func needsNode(config any, watching bool) bool {
	object, _ := config.(Object)
	return slices.ContainsFunc(object, func(m Member) bool {
		switch group, key, _ := strings.Cut(m.Key, "."); {
		case m.Key == "filterLogs" || m.Key == "waitForBundleInput" && m.Value == true:
			return true
		case m.Key == "makeAbsoluteExternalsRelative" || m.Key == "experimentalLogSideEffects":
			return m.Value != nil && m.Value != false
		case m.Key == "external":
			return slices.ContainsFunc(items(m.Value), isBeyondGo)
		case group != "watch" || !watching:
			return false
		case key != "":
			return steersWatching(Member{Key: key, Value: m.Value})
		}
		options, _ := m.Value.(Object)
		return m.Value == false || slices.ContainsFunc(options, steersWatching)
	})
}

func steersWatching(option Member) bool {
	return slices.Contains([]string{"buildDelay", "exclude", "include", "onInvalidate", "skipWrite"}, option.Key) && len(items(option.Value)) > 0
}

// isBeyondGo reports whether a value is a regular expression that only JavaScript can run.
func isBeyondGo(value any) bool {
	pattern, ok := value.(jsRegexp)
	if !ok {
		return false
	}
	_, err := pattern.compile()
	return err != nil
}

func (h *Hosting) addFlag(flag Member) {
	text, _ := flag.Value.(string)
	switch flag.Key {
	case "plugin":
		h.Plugins = new(decoder).texts(place{}, flag.Value)
	case "filterLogs":
		h.FilterLogs = append(h.FilterLogs, strings.Split(text, ",")...)
	case "waitForBundleInput":
		h.WaitForEntries = flag.Value == true
	case "forceExit":
		h.ForceExit = flag.Value == true
	}
	group, key, isFiner := strings.Cut(flag.Key, ".")
	var options map[string]any
	switch d := new(decoder); {
	case slices.Contains(d.keys(levelOutput), group):
		options = h.Flags.Output
	case slices.Contains(d.keys(levelInput), group):
		options = h.Flags.Input
	default:
		return // It steers the command, or is for the config to read.
	}
	if !isFiner {
		options[group] = Plain(flag.Value)
		return
	}
	finer := map[string]any{key: flag.Value}
	if earlier, ok := options[group].(map[string]any); ok {
		maps.Copy(finer, earlier)
	}
	options[group] = finer
}

// Hosted holds the options of a config that Node builds, as its options hooks have left them.
type Hosted struct {
	// File, which may be nil, is the config that they came from.
	File    *File
	Options json.RawMessage
	// IsLenient makes an unknown option a warning, as it is in Rollup.
	IsLenient bool
	// IsLibrary reports that the options are to be planned, and not built as they are.
	IsLibrary bool
}

// Decode returns the plan for the options, with one output in place of theirs if that is not nil.
func (h *Hosted) Decode(output json.RawMessage) (*Plan, error) {
	value, err := parseJSON(h.Options)
	if err != nil {
		return nil, err
	}
	config, _ := value.(Object)
	if output != nil {
		chosen, err := parseJSON(output)
		if err != nil {
			return nil, err
		}
		config = append(slices.DeleteFunc(config, func(m Member) bool { return m.Key == "output" }), Member{Key: "output", Value: chosen})
	}
	file := *cmp.Or(h.File, new(File))
	file.evaluated = true
	d := &decoder{file: &file, isHosted: true, isLenient: h.IsLenient}
	// A config that is part of a library's plan carries what that tells its builds.
	planned, isPart := config.Get("library").(Object)
	if isPart {
		config = slices.DeleteFunc(config, func(m Member) bool { return m.Key == "library" })
	}
	d.plan.add(d.build(place{}, config, nil))
	switch {
	case isPart:
		d.plan.Settings[0].Input["library"] = Plain(planned)
	case h.IsLibrary:
		d.checkLibrary()
	case d.plan.Library:
		d.fail(place{}, `"library" makes several bundles, so it is for the command and for build()`)
	}
	if len(d.errors) > 0 {
		return nil, &hoist.Error{Messages: d.errors}
	}
	return &d.plan, nil
}
