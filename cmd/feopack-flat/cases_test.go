package main

import (
	"cmp"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

// TestCases runs each program in testdata/cases three ways: unbundled, flat and with the table linker.
func TestCases(t *testing.T) {
	t.Parallel()
	inspector := startInspector(t)
	eachArchive(t, "testdata/cases", func(t *testing.T, _ string, archive *txtar.Archive) {
		c := readCase(t, archive)
		_, hasOutput := c.expected["want"]
		if hasOutput && c.settings["native"] != "no" {
			equal(t, c.execute(c.entries("src", "")), strings.TrimRight(c.expected["want"], "\n"))
		}
		c.check("flat")
		c.check("table")
		if hasOutput {
			c.inspect(inspector)
		}
	})
}

// eachArchive runs a parallel subtest for each txtar file in the folders of dir, or under -short for every eighth.
func eachArchive(t *testing.T, dir string, test func(t *testing.T, name string, archive *txtar.Archive)) {
	paths, err := filepath.Glob(filepath.Join(repository(t, dir), "*", "*.txtar"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("no txtar files in %s: %v", dir, err)
	}
	for i, path := range paths {
		if testing.Short() && i%8 != 0 {
			continue
		}
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			test(t, name, archive)
		})
	}
}

// A testCase is a program with its right results; testdata/cases/README.md gives the format.
type testCase struct {
	*project
	settings, expected map[string]string
	consumer           string
}

func readCase(t *testing.T, archive *txtar.Archive) *testCase {
	c := &testCase{project: newProject(t), settings: map[string]string{}, expected: map[string]string{}}
	for _, setting := range regexp.MustCompile(`(?m)^([a-z]+): (.*)$`).FindAllStringSubmatch(string(archive.Comment), -1) {
		c.settings[setting[1]] = setting[2]
	}
	c.write("package.json", "{}")
	c.write("src/package.json", `{"type": "module"}`)
	for _, file := range archive.Files {
		switch name, text := file.Name, string(file.Data); {
		case slices.Contains([]string{"want", "error", "warning", "present", "absent"}, name):
			c.expected[name] = text
		case name == "use.mjs" || name == "use.cjs":
			c.consumer = name
			c.write(name, text)
		case strings.HasPrefix(name, "outside/"):
			c.write("node_modules/"+strings.TrimPrefix(name, "outside/"), text)
		default:
			c.write("src/"+name, text)
		}
	}
	return c
}

// entries returns the entries' paths in a folder or, given an extension, those of their bundles.
func (c *testCase) entries(dir, extension string) (paths []string) {
	for _, entry := range strings.Fields(cmp.Or(c.settings["entries"], "main.js")) {
		if extension != "" {
			entry = strings.TrimSuffix(filepath.Base(entry), filepath.Ext(entry)) + extension
		}
		paths = append(paths, c.path(filepath.Join(dir, entry)))
	}
	return paths
}

func (c *testCase) execute(entries []string) string {
	c.t.Helper()
	program := entries[:1]
	if c.consumer != "" {
		program = append([]string{c.path(c.consumer)}, entries...)
	}
	return strings.TrimRight(c.node(append([]string{"--no-warnings"}, program...)...), "\n")
}

func (c *testCase) flags(dir, linker string) []string {
	flags := append(c.entries("src", ""), "--dir", "../"+dir, "--linker", linker, "--platform", "node")
	if c.settings["split"] != "yes" {
		flags = append(flags, "--inlineDynamicImports")
	}
	for _, key := range slices.Sorted(maps.Keys(c.settings)) {
		switch value := c.settings[key]; key {
		case "entries", "split", "native":
		case "args":
			flags = append(flags, strings.Fields(value)...)
		case "minify", "sourcemap":
			if value == "yes" {
				flags = append(flags, "--"+key)
			}
		default:
			for _, word := range strings.Fields(value) {
				flags = append(flags, "--"+key+"="+word)
			}
		}
	}
	return flags
}

func (c *testCase) check(linker string) {
	t := c.t
	t.Log("with the", linker, "linker")
	lines := func(section string) []string {
		return strings.FieldsFunc(c.expected[section], func(r rune) bool { return r == '\n' })
	}
	build := c.feopack(c.flags(linker, linker)...)
	build.Dir = c.path("src")
	if _, isRefused := c.expected["error"]; isRefused {
		_, stderr := c.run(build, 1)
		contains(t, stderr, lines("error")...)
		return
	}
	_, stderr := c.run(build, 0)
	contains(t, stderr, lines("warning")...)

	// What a case says of the text is about the flat bundle.
	if linker == "flat" {
		var code strings.Builder
		for _, name := range c.list(linker) {
			if strings.HasSuffix(name, "js") {
				code.WriteString(c.read(filepath.Join(linker, name)))
			}
		}
		contains(t, code.String(), lines("present")...)
		lacks(t, code.String(), lines("absent")...)
	}
	packageType := "commonjs"
	if cmp.Or(c.settings["format"], "es") == "es" {
		packageType = "module"
	}
	c.write(linker+"/package.json", `{"type": "`+packageType+`"}`)
	equal(t, c.execute(c.entries(linker, ".js")), strings.TrimRight(c.expected["want"], "\n"))
}

// inspect builds with source maps, and has each file checked against its target and its sources.
func (c *testCase) inspect(inspector *inspector) {
	build := c.feopack(append(c.flags("mapped", "flat"), "--sourcemap")...)
	build.Dir = c.path("src")
	c.run(build, 0)
	for _, name := range c.list("mapped") {
		if strings.HasSuffix(name, "js") {
			inspector.check(c.t, inspection{
				Path: c.path(filepath.Join("mapped", name)), Target: c.settings["target"],
				IsModule: cmp.Or(c.settings["format"], "es") == "es",
			})
		}
	}
}
