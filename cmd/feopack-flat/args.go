package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
)

// parse reads the arguments, and calls action with what they say.
func (c *command) parse(ctx context.Context, args []string, action func(*commandLine) error) error {
	normal, extra, err := c.normalize(args)
	if err != nil {
		return err
	}
	// urfave/cli runs a regular expression each time it looks at a flag's name,
	// which for all of ours adds up to 2 ms. It need only know those in use.
	given := slices.DeleteFunc(slices.Clone(c.flags), func(f flag) bool {
		prefix := "--" + f.name + "="
		return !slices.ContainsFunc(normal, func(arg string) bool { return strings.HasPrefix(arg, prefix) })
	})
	cli.HelpFlag = nil // The help is ours: grouped, with examples.
	app := &cli.App{
		Name:                      c.name,
		Flags:                     cliFlags(given),
		DisableSliceFlagSeparator: true,
		HideHelp:                  true,
		HideHelpCommand:           true,
		OnUsageError:              func(_ *cli.Context, err error, _ bool) error { return err },
		ExitErrHandler:            func(*cli.Context, error) {},
		Action: func(parsed *cli.Context) error {
			line, err := readFlags(parsed, given, extra)
			if err != nil {
				return err
			}
			if len(line.unknown) > 0 && !line.on("config") {
				return c.unknownFlag(line.unknown[0].Key)
			}
			return action(line)
		},
	}
	return app.RunContext(ctx, append([]string{c.name}, normal...))
}

// normalize rewrites every argument, entries too, as --long=value. Left to
// itself, urfave/cli ignores flags after an entry, refuses `-e a --external b`
// and knows neither optional values, nor --no-x, nor -cw. The flags that it
// has no definition for, Rollup's own and --configXyz, come back as extra. So do
// unknown ones, under their spelling, since a config may read them.
func (c *command) normalize(args []string) (normal []string, extra config.Object, err error) {
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		switch {
		case arg == "--":
			for _, entry := range args {
				normal = append(normal, "--input="+entry)
			}
			return normal, extra, nil
		case !isFlag(arg):
			normal = append(normal, "--input="+arg)
			continue
		case c.isCluster(arg):
			arg, args = arg[:2], append([]string{"-" + arg[2:]}, args...)
		}

		spelled, value, hasValue := strings.Cut(arg, "=")
		name, negated := strings.CutPrefix(strings.TrimLeft(spelled, "-"), "no-")
		f, defined := c.find(name)
		if f == nil {
			f = &flag{name: spelled, syntax: optional}
		}
		switch {
		case negated && hasValue:
			return nil, nil, problem(spelled + " takes no value")
		case negated && defined && f.syntax != toggle && f.syntax != optional:
			return nil, nil, problem(fmt.Sprintf("--%s cannot be turned off: it takes %s", f.name, f.arg))
		case negated:
			value = "false"
		case hasValue:
		case len(args) > 0 && c.takes(f, args[0]):
			value, args = args[0], args[1:]
		case f.syntax == toggle || f.syntax == optional:
			value = "true"
		default:
			return nil, nil, problem(fmt.Sprintf("%s needs a value", spelled), fmt.Sprintf("as in --%s %s", f.name, f.arg))
		}

		if !defined {
			extra = append(extra, config.Member{Key: f.name, Value: scalar(value)})
			continue
		}
		if _, isText := scalar(value).(string); isText && f.syntax == toggle && f.arg == "" {
			return nil, nil, problem(fmt.Sprintf("%s must be true or false, not %q", spelled, value))
		}
		if value == "" && f.syntax == word && f.arg != "TEXT" {
			// An unset variable in `-o "$OUT"` must not send the bundle elsewhere.
			return nil, nil, problem(fmt.Sprintf("%s has an empty value", spelled))
		}
		normal = append(normal, "--"+f.name+"="+value)
	}
	return normal, extra, nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// flagName returns "x" for both --x and --no-x.
func flagName(spelled string) string {
	return strings.TrimPrefix(strings.TrimLeft(spelled, "-"), "no-")
}

// isCluster reports whether arg is several short flags in one word.
func (c *command) isCluster(arg string) bool {
	letters, _, _ := strings.Cut(arg[1:], "=")
	return len(letters) > 1 && !strings.ContainsFunc(letters, func(letter rune) bool {
		_, defined := c.find(string(letter))
		return !defined
	})
}

// find returns the flag of a long or short name, and whether it is one of c.flags.
func (c *command) find(name string) (f *flag, defined bool) {
	if name == "" {
		return nil, false
	}
	if i := slices.IndexFunc(c.flags, func(f flag) bool { return f.name == name || f.short == name }); i >= 0 {
		return &c.flags[i], true
	}
	switch known, takesValue, words := config.RollupFlag(name); {
	case known && takesValue:
		return &flag{name: name, syntax: word, arg: "VALUE"}, false
	case known && name != "watch":
		return &flag{name: name, syntax: toggle, arg: strings.Join(words, "|")}, false
	case strings.HasPrefix(name, "config") && name != "config":
		return &flag{name: name, syntax: optional}, false
	}
	return nil, false
}

// takes reports whether the word after a flag is its value.
func (c *command) takes(f *flag, next string) bool {
	switch {
	case f.syntax == toggle:
		return next == "true" || next == "false" || f.arg != "" && slices.Contains(strings.Split(f.arg, "|"), next)
	case f.syntax == optional:
		return !strings.HasPrefix(next, "-")
	case isFlag(next):
		// In `-o --minify` the file was forgotten, but a banner may well start with a dash.
		spelled, _, _ := strings.Cut(next, "=")
		other, _ := c.find(flagName(spelled))
		return other == nil
	}
	return true
}

func (c *command) unknownFlag(spelled string) error {
	name := strings.TrimLeft(spelled, "-")
	var names []string
	for _, f := range c.flags {
		names = append(names, f.spelling())
	}
	note := fmt.Sprintf("%s --help lists the flags", c.name)
	if slices.ContainsFunc(flags, func(f flag) bool { return name != "" && (f.spelling() == name || f.short == name) }) {
		return problem(fmt.Sprintf("%s is not a flag of %s", spelled, c.name), note)
	}
	switch nearest := config.Nearest(name, names); {
	case name == "outfile" || name == "output" || name == "out":
		note = "did you mean --file?"
	case strings.EqualFold(name, "outdir") || name == "out-dir":
		note = "did you mean --dir?"
	case nearest != "":
		note = fmt.Sprintf("did you mean --%s?", nearest)
	}
	return problem("unknown flag "+spelled, note)
}

func cliFlags(given []flag) []cli.Flag {
	defined := make([]cli.Flag, len(given))
	for i, f := range given {
		switch {
		case f.syntax >= list:
			defined[i] = &cli.StringSliceFlag{Name: f.name, KeepSpace: true}
		case f.syntax == toggle && f.arg == "":
			defined[i] = &cli.BoolFlag{Name: f.name}
		default:
			defined[i] = &cli.StringFlag{Name: f.name}
		}
	}
	return defined
}

// A commandLine holds the flags that were given, with values as a config would have them.
type commandLine struct {
	settings config.Object // those that override a config
	controls config.Object // those that steer the command
	unknown  config.Object // by their spelling, with its dashes
}

func (l *commandLine) text(name string) string {
	text, _ := l.controls.Get(name).(string)
	return text
}

// on reports whether a flag was given and not turned off.
func (l *commandLine) on(name string) bool {
	value := l.controls.Get(name)
	return value != nil && value != false
}

// without returns the command line less some of its settings and unknown flags.
func (l *commandLine) without(names []string) *commandLine {
	isNamed := func(setting config.Member) bool { return slices.Contains(names, flagName(setting.Key)) }
	return &commandLine{slices.DeleteFunc(slices.Clone(l.settings), isNamed), l.controls, slices.DeleteFunc(slices.Clone(l.unknown), isNamed)}
}

func readFlags(parsed *cli.Context, given []flag, extra config.Object) (*commandLine, error) {
	line := new(commandLine)
	for _, member := range extra {
		if isFlag(member.Key) {
			line.unknown = append(line.unknown, member)
		} else {
			line.settings = append(line.settings, member)
		}
	}
	for _, f := range given {
		value, err := f.value(parsed)
		if err != nil {
			return nil, err
		}
		if f.use&setting != 0 {
			line.settings = append(line.settings, config.Member{Key: f.name, Value: value})
		} else {
			line.controls = append(line.controls, config.Member{Key: f.name, Value: value})
		}
	}
	return line, nil
}

func (f *flag) value(parsed *cli.Context) (any, error) {
	switch f.syntax {
	case toggle, optional:
		return scalar(parsed.String(f.name)), nil
	case word:
		return parsed.String(f.name), nil
	}

	words := parsed.StringSlice(f.name)
	if f.syntax == list || f.syntax == pairs {
		words = strings.FieldsFunc(strings.Join(words, ","), func(r rune) bool { return r == ',' })
	}
	var items []any
	var object config.Object
	for _, text := range words {
		switch f.syntax {
		case list, repeated:
			items = append(items, strings.TrimSpace(text))
		case entries:
			items = append(items, entry(text))
		default:
			at := strings.IndexByte(text, '=')
			if f.syntax == pairs {
				at = strings.LastIndexByte(text, ':') // The id may be node:path.
			}
			if at <= 0 || at == len(text)-1 {
				return nil, problem(fmt.Sprintf("--%s takes %s, not %s", f.name, f.arg, strconv.Quote(text)))
			}
			object = append(object, config.Member{Key: strings.TrimSpace(text[:at]), Value: strings.TrimSpace(text[at+1:])})
		}
	}
	if f.syntax == list || f.syntax == repeated || f.syntax == entries {
		return items, nil
	}
	return object, nil
}

// entry reads `path` or `name=path`. A file that has "=" in its own name is a path.
func entry(text string) any {
	if name, path, ok := strings.Cut(text, "="); ok {
		if _, err := os.Stat(text); err != nil {
			return config.Object{{Key: name, Value: path}}
		}
	}
	return text
}

func scalar(text string) any {
	if text == "true" || text == "false" {
		return text == "true"
	}
	return text
}
