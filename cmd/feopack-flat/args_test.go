package main

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// parse returns the command line, and the build that its flags alone describe.
func parse(args ...string) (line *commandLine, build hoist.Options, err error) {
	cmd := buildCommand()
	err = cmd.parse(context.Background(), args, func(parsed *commandLine) error {
		line = parsed
		plan, err := config.Decode(nil, line.settings)
		if err == nil {
			build = plan.Builds[0]
		}
		return err
	})
	return line, build, err
}

func TestFlags(t *testing.T) {
	entry := []hoist.Entry{{Path: "a.js"}}
	output := func(o hoist.Output) hoist.Options { return hoist.Options{Entries: entry, Outputs: []hoist.Output{o}} }
	none := []hoist.Output{{}}
	for args, want := range map[string]hoist.Options{
		"a.js -o out.js -f esm":                   output(hoist.Output{File: "out.js", Format: hoist.FormatES}),
		"--format=commonjs --file=b=c.js -- a.js": output(hoist.Output{File: "b=c.js", Format: hoist.FormatCJS}),
		"-f cjs -f=umd -n a.b -i a.js":            output(hoist.Output{Format: hoist.FormatUMD, Name: "a.b"}),
		"-m a.js":                                 output(hoist.Output{Sourcemap: hoist.SourcemapFile}),
		"-m hidden a.js":                          output(hoist.Output{Sourcemap: hoist.SourcemapHidden}),
		"a.js --sourcemap=inline":                 output(hoist.Output{Sourcemap: hoist.SourcemapInline}),
		"a.js -m --no-sourcemap":                  output(hoist.Output{}),
		"a.js -mo out.js":                         output(hoist.Output{Sourcemap: hoist.SourcemapFile, File: "out.js"}),
		"--minify a.js":                           output(hoist.Output{Minify: true}),
		"--minify --minify false a.js":            output(hoist.Output{}),
		"a.js --banner ---x--- --intro=--minify":  output(hoist.Output{Banner: "---x---", Intro: "--minify"}),
		"a.js --define A=[1,2] --define B=c==d":   output(hoist.Output{Define: map[string]string{"A": "[1,2]", "B": "c==d"}}),
		"a.js -g a:A,node:path:P --globals b:B.c": output(hoist.Output{Globals: map[string]string{"a": "A", "node:path": "P", "b": "B.c"}}),

		"--compact a.js --no-indent --generatedCode es2015 --no-watch.clearScreen --treeshake smallest": output(hoist.Output{}),

		"-e a,b a.js --external c":                {Entries: entry, Outputs: none, External: []string{"a", "b", "c"}},
		"a.js --no-treeshake --packages=external": {Entries: entry, Outputs: none, NoTreeshake: true, ExternalPackages: true},
		"x=a.js -i b,c.js compare -- -d.js":       {Entries: []hoist.Entry{{Name: "x", Path: "a.js"}, {Path: "b,c.js"}, {Path: "compare"}, {Path: "-d.js"}}, Outputs: none},
	} {
		t.Run(args, func(t *testing.T) {
			_, got, err := parse(strings.Fields(args)...)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, got, want)
		})
	}
}

func TestConfigFlag(t *testing.T) {
	for args, want := range map[string][2]any{
		"-c":                   {true, nil},
		"-c -w":                {true, true},
		"-cw":                  {true, true},
		"-wc my.js":            {"my.js", true},
		"--config=my.js":       {"my.js", nil},
		"-c --configDebug -w":  {true, true},
		"--configMode fast -c": {true, nil},
	} {
		line, build, err := parse(strings.Fields(args)...)
		if err != nil {
			t.Fatal(err)
		}
		equal(t, [2]any{line.controls.Get("config"), line.controls.Get("watch")}, want)
		equal(t, build.Entries, nil)
	}
}

func TestBadFlags(t *testing.T) {
	for args, want := range map[string]string{
		"--minfy":                  "error: unknown flag --minfy\n  did you mean --minify?",
		"--inline-dynamic-imports": "did you mean --inlineDynamicImports?",
		"--source-map":             "did you mean --sourcemap?",
		"--no-treeshaking":         "did you mean --no-treeshake?",
		"--outfile=a.js":           "did you mean --file?",
		"--zzz":                    "--help lists the flags",
		"-x":                       "unknown flag -x",
		"---":                      "unknown flag ---",
		"--json":                   "--json is not a flag of feopack-flat",
		"a.js -o":                  "-o needs a value",
		"-o --minify a.js":         "-o needs a value",
		"--file=":                  "--file has an empty value",
		"--no-format":              "--format cannot be turned off",
		"--minify=yes":             `--minify must be true or false, not "yes"`,
		"--sourcemap=linked":       `--sourcemap must be true, false, "inline" or "hidden", not "linked"`,
		"--packages all":           `--packages must be "bundle" or "external", not "all"`,
		"--define DEBUG":           `--define takes KEY=EXPRESSION, not "DEBUG"`,
		"-g react":                 `--globals takes a:A,b:B, not "react"`,
	} {
		if _, _, err := parse(strings.Fields(args)...); err == nil {
			t.Errorf("%s is accepted", args)
		} else {
			contains(t, err.Error(), want)
		}
	}
}

// A setting that the decoder does not know would be dropped in silence.
func TestEverySettingHasAnEffect(t *testing.T) {
	values := map[string]string{"packages": "external", "logLevel": "silent", "treeshake": "false", "keepNames": "false", "globals": "a:A",
		"platform": "node", "cycles": "error", "target": "es5", "linker": "table", "exports": "named", "interop": "auto", "format": "cjs"}
	base, _ := config.Decode(nil, nil)
	for _, f := range flagsOf(setting) {
		value := values[f.name]
		if value == "" {
			value = map[bool]string{true: "true", false: "a=b"}[f.syntax == toggle]
		}
		line, _, err := parse("--" + f.name + "=" + value)
		if err != nil {
			t.Fatal(err)
		}
		if plan, err := config.Decode(nil, line.settings); err != nil || reflect.DeepEqual(plan, base) && config.HostingFor(nil, line.settings, false) == nil {
			t.Errorf("--%s changes nothing: %v", f.name, err)
		}
	}
}

func BenchmarkFlags(b *testing.B) {
	for b.Loop() {
		if _, _, err := parse("src/main.js", "--dir", "dist", "-f", "es", "-m"); err != nil {
			b.Fatal(err)
		}
	}
}
