package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

// TestTypes bundles the declarations of each case in testdata/types, and has TypeScript judge them.
func TestTypes(t *testing.T) {
	t.Parallel()
	oracle := startOracle(t)
	eachArchive(t, "testdata/types", func(t *testing.T, _ string, archive *txtar.Archive) {
		c := readTypesCase(t, archive, oracle)
		if c.build() {
			c.publish()
			c.judge(oracle)
		}
	})
}

// A typesCase is a library with its consumers; testdata/types/README.md gives the format.
type typesCase struct {
	// The project is in a folder of root, as the consumers are in home.
	*project
	root, home         *project
	settings, expected map[string]string
	entries, consumers []string
}

var scriptEnding = regexp.MustCompile(`(?:\.d)?\.([cm]?)[jt]sx?$`)

func readTypesCase(t *testing.T, archive *txtar.Archive, oracle oracle) *typesCase {
	root := newProject(t)
	c := &typesCase{
		project: &project{t: t, dir: root.path("project")}, root: root, home: &project{t: t, dir: root.path("home")},
		settings: map[string]string{"entries": "main.ts", "format": "es", "output": "[name].js", "options": "{}"}, expected: map[string]string{},
	}
	for _, setting := range regexp.MustCompile(`(?m)^([a-z]+): (.*)$`).FindAllStringSubmatch(string(archive.Comment), -1) {
		c.settings[setting[1]] = setting[2]
	}
	c.entries = strings.Fields(c.settings["entries"])
	options := map[string]any{"strict": true, "target": "es2022", "module": "nodenext", "lib": []string{"es2022"}, "types": []string{}}
	c.check(json.Unmarshal([]byte(c.settings["options"]), &options))
	c.writeJSON("tsconfig.json", map[string]any{"compilerOptions": options})
	c.write("package.json", `{"type": "module"}`)
	for _, file := range archive.Files {
		switch name, text := file.Name, string(file.Data); {
		case slices.Contains([]string{"error", "warning", "present", "absent"}, name):
			c.expected[name] = text
		case regexp.MustCompile(`^use(-\w+)?\.[cm]?ts$`).MatchString(name):
			c.consumers = append(c.consumers, c.home.path(name))
			c.home.write(name, text)
		case strings.HasPrefix(name, "outside/"):
			root.write("node_modules/"+strings.TrimPrefix(name, "outside/"), text)
		default:
			c.write(name, text)
		}
	}
	for _, name := range strings.Fields(c.settings["install"]) {
		root.link(name, name)
	}
	switch c.settings["typescript"] {
	case "5":
		c.link("typescript", "typescript")
	case "7":
		c.link("typescript7", "typescript")
	case "":
		oracle.install(c.project)
	}
	return c
}

func (p *project) writeJSON(name string, value any) {
	text, err := json.Marshal(value)
	p.check(err)
	p.write(name, string(text))
}

// link installs one of the tests' packages under a name.
func (p *project) link(pinned, name string) {
	place := p.path("node_modules/" + name)
	p.check(os.MkdirAll(filepath.Dir(place), 0o777))
	p.check(os.Symlink(filepath.Join(packages.Dir(p.t), pinned), place))
}

// ownTemporaryFolder gives the commands of a project one, and returns a function that lists what is in it.
func (p *project) ownTemporaryFolder() func() []os.DirEntry {
	dir := p.t.TempDir()
	p.env = append(p.env, "TMPDIR="+dir, "TMP="+dir, "NODE_DISABLE_COMPILE_CACHE=1")
	return func() []os.DirEntry {
		entries, err := os.ReadDir(dir)
		p.check(err)
		return entries
	}
}

func (c *typesCase) lines(section string) []string {
	return strings.FieldsFunc(c.expected[section], func(r rune) bool { return r == '\n' })
}

// build reports whether the case is one that builds.
func (c *typesCase) build() bool {
	output := c.settings["output"]
	flags := slices.Concat(c.entries, []string{"--dts", "--sourcemap", "--format", c.settings["format"]}, strings.Fields(c.settings["args"]))
	if strings.Contains(output, "[name]") {
		flags = append(flags, "--dir", "dist", "--entryFileNames", output, "--chunkFileNames", "[name]-[hash]"+path.Ext(output))
	} else {
		flags = append(flags, "--file", "dist/"+output)
	}
	for _, name := range strings.Fields(c.settings["external"]) {
		flags = append(flags, "--external", name)
	}
	_, isRefused := c.expected["error"]
	exitCode, section := 0, "warning"
	if isRefused {
		exitCode, section = 1, "error"
	}
	sources := func() []string {
		return slices.DeleteFunc(c.list("."), func(name string) bool {
			return strings.HasPrefix(name, "node_modules/") || strings.HasPrefix(name, "dist/") && !isRefused
		})
	}
	before, leftOver := sources(), c.ownTemporaryFolder()
	_, stderr := c.run(c.feopack(flags...), exitCode)
	for _, line := range c.lines(section) {
		contains(c.t, strings.ToLower(stderr), strings.ToLower(line))
	}
	equal(c.t, sources(), before)
	equal(c.t, len(leftOver()), 0)
	return !isRefused
}

// outputs returns the names of the entries, and those of their code.
func (c *typesCase) outputs() (names, files []string) {
	for _, entry := range c.entries {
		name := scriptEnding.ReplaceAllString(path.Base(entry), "")
		names, files = append(names, name), append(files, strings.ReplaceAll(c.settings["output"], "[name]", name))
	}
	return names, files
}

// publish moves the output to the consumers, where it cannot reach its sources.
func (c *typesCase) publish() {
	names, files := c.outputs()
	exports := map[string]string{".": "./dist/" + files[0]}
	for i, name := range names {
		exports["./"+name] = "./dist/" + files[i]
	}
	if strings.Contains(c.settings["args"], "--preserveModules") {
		exports["./*"] = "./dist/*.js"
	}
	// An ending that tells the format goes against the package's type, so that a file with the wrong one fails.
	kind := "commonjs"
	if (c.settings["format"] == "es") == strings.HasSuffix(files[0], ".js") {
		kind = "module"
	}
	c.home.writeJSON("node_modules/lib/package.json", map[string]any{"name": "lib", "type": kind, "exports": exports})
	c.check(os.Rename(c.path("dist"), c.home.path("node_modules/lib/dist")))
}

func (c *typesCase) judge(oracle oracle) {
	var text strings.Builder
	for _, name := range c.home.list("node_modules/lib/dist") {
		if strings.HasSuffix(name, "ts") {
			fmt.Fprintln(&text, c.home.read("node_modules/lib/dist/"+name))
		}
	}
	contains(c.t, text.String(), c.lines("present")...)
	lacks(c.t, text.String(), c.lines("absent")...)

	var entries, bundles []string
	_, files := c.outputs()
	for i, file := range files {
		entries = append(entries, c.path(c.entries[i]))
		bundles = append(bundles, c.home.path("node_modules/lib/dist/"+scriptEnding.ReplaceAllString(file, ".d.${1}ts")))
	}
	faults := oracle.ask(c.project, "judge", map[string]any{
		"project": c.dir, "entries": entries, "home": c.home.dir, "bundles": bundles,
		"consumers": append([]string{}, c.consumers...), "isNative": cmp.Or(c.settings["native"], "yes") == "yes",
	})
	if len(faults) > 0 {
		c.t.Errorf("%s\n\n%s", strings.Join(faults, "\n"), &text)
	}
}
