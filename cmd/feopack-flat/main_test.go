package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/feopack-flat/feopack-flat/hoist"
)

func TestBundleToStandardOutput(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	stdout, stderr := p.run(p.feopack("main.js"), 0)
	equal(t, stderr, "")
	lacks(t, stdout, "import")
	equal(t, p.evaluate(stdout), "1")
	equal(t, p.succeed("main.js", "-o", "-"), stdout)
	contains(t, p.succeed("main.js", "-m"), "//# sourceMappingURL=data:")
}

func TestBundleToFiles(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{"a=b.js": "console.log(2);"})
	stdout, stderr := p.run(p.feopack("app=main.js", "a=b.js", "-d", "dist/js", "-m"), 0)
	equal(t, stdout+stderr, "") // The summary is for terminals.
	equal(t, p.list("dist/js"), []string{"a=b.js", "a=b.js.map", "app.js", "app.js.map"})
	equal(t, p.node("dist/js/app.js"), "1")
}

func TestEntryNamesWithPreservedModules(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a/index.js": "export const a = 1;", "b/index.js": "export const b = 2;"})
	p.succeed("index=a/index.js", "b/index.js", "--preserveModules", "-d", "dist")
	contains(t, p.read("dist/index.js"), "a = 1")
	contains(t, p.read("dist/b/index.js"), "b = 2")
}

func TestStandardInput(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	contains(t, p.fail("-f", "cjs"), "there is no entry")
	p.stdin = counter["main.js"]
	equal(t, p.evaluate(p.succeed()), "1")
	equal(t, p.evaluate(p.succeed("-")), "1")
	p.succeed("named=-", "-d", "dist")
	equal(t, p.list("dist"), []string{"named.js"})
	contains(t, p.fail("--no-stdin"), "there is no entry")

	p.stdin = "const n: number = 2; console.log(n);"
	equal(t, p.evaluate(p.succeed("--stdin=ts")), "2")
	contains(t, p.fail(), "[stdin].js:1:")

	if runtime.GOOS == "linux" {
		p.stdin = "!0 && console.log('whole');"
		equal(t, p.evaluate(p.succeed("/dev/stdin")), "whole")
	}
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	p := newProject(t)
	help := p.succeed("--help")
	contains(t, help, "Input:", "Output:", "Examples:", "-m, --sourcemap [inline|hidden]", "--no-treeshake")
	equal(t, p.succeed(), help)
	if lines := strings.Count(help, "\n"); lines > 70 {
		t.Errorf("the help has %d lines, more than two screens", lines)
	}
	contains(t, p.succeed("compare", "-h"), "executes your code", "--no-run")
	equal(t, p.succeed("-v"), "feopack-flat "+version()+"\n")
}

func TestDocsNameEveryFlag(t *testing.T) {
	text, err := os.ReadFile(repository(t, "docs/cli.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range flags {
		if !strings.Contains(string(text), "--"+f.spelling()) {
			t.Errorf("docs/cli.md lacks --%s", f.spelling())
		}
	}
}

func TestFailedBuild(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter, files{"main.js": "import { incremnt } from './counter.js';", "out.js": "old"})
	contains(t, p.fail("main.js", "--silent"), "main.js:1:10: error: ", `did you mean "increment"?`)
	lacks(t, p.fail("main.js", "-o", "out.js"), "\x1b")
	equal(t, p.read("out.js"), "old")
}

func TestWarnings(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{"a.js": "import './b.js';", "b.js": "import './a.js';"})
	_, stderr := p.run(p.feopack("a.js"), 0)
	contains(t, stderr, "warning: ")
	_, stderr = p.run(p.feopack("a.js", "--silent"), 0)
	equal(t, stderr, "")
	contains(t, p.fail("a.js", "--failAfterWarnings", "-o", "dist/a.js"), "warning: ", "error: ")
	equal(t, p.list("dist"), nil)
}

func TestFullDisk(t *testing.T) {
	t.Parallel()
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip(err)
	}
	defer full.Close()
	p := newProject(t, counter)
	for _, arg := range []string{"main.js", "--help"} {
		cmd := p.feopack(arg)
		cmd.Stdout = full
		_, stderr := p.run(cmd, 1)
		equal(t, stderr, "error: cannot write to standard output: no space left on device\n")
	}
}

func TestClosedPipe(t *testing.T) {
	t.Parallel()
	p := newProject(t, counter)
	reader, writer, err := os.Pipe()
	p.check(err)
	defer writer.Close()
	reader.Close()
	cmd := p.feopack("main.js")
	cmd.Stdout = writer
	_, stderr := p.run(cmd, 1)
	lacks(t, stderr, "goroutine")
}

func TestColoredMessage(t *testing.T) {
	var out strings.Builder
	(&console{out: &out, colored: true}).messages([]hoist.Message{{
		Severity: hoist.SeverityWarning, Text: "odd", Path: "a.js", Line: 1, Column: 5, Frame: "  1 | a | b\n    |     ^", Notes: []string{"note"},
	}})
	equal(t, out.String(), "a.js:1:5: \x1b[1;33mwarning\x1b[0m: \x1b[1modd\x1b[0m\n  1 | a | b\n    | \x1b[1;33m    ^\x1b[0m\n  note\n")
}

func TestSummary(t *testing.T) {
	p := newProject(t, files{"main.js": "console.log('" + strings.Repeat("a", 2000) + "');\n"})
	t.Chdir(p.dir)
	var out strings.Builder
	p.check(run(t.Context(), []string{"main.js", "-o", "dist/é.js", "-m"}, &console{out: &out, terminal: true}))
	want := regexp.MustCompile(`^  dist/é\.js {9}2\.\d kB +\d+ B gzip\n  dist/é\.js\.map {5}2\.\d kB +\d+ B gzip\nbuilt in [\d.]+ ms\n$`)
	if !want.MatchString(out.String()) {
		t.Errorf("the summary is:\n%s", &out)
	}

	out.Reset()
	many := slices.Repeat([]hoist.File{{Path: p.path("a.js")}}, summaryRows+5)
	(&console{out: &out, terminal: true}).summary(many, time.Second)
	contains(t, out.String(), "and 5 more")
}

func TestStackTraceNamesTheSource(t *testing.T) {
	t.Parallel()
	p := newProject(t, files{
		"src/main.js": "import { fail } from './fail.js';\nconst reason = 1;\n  fail(reason);\n",
		"src/fail.js": "const reason = 'é😀';\n\nexport function fail(n) {\n  console.log('😀'); throw new Error(reason + n);\n}\n",
	})
	// V8 places a call of (0, dep.f), or of a function that stands in its place, at its arguments.
	for flags, call := range map[string]string{"-m": "3:3", "-m inline": "3:3", "-m --minify": "3:7", "-m --linker table": "3:7"} {
		p.succeed(append(strings.Fields(flags), "src/main.js", "-o", "dist/out.js")...)
		_, stderr := p.run(p.command("node", "--enable-source-maps", "dist/out.js"), 1)
		contains(t, filepath.ToSlash(stderr), "/src/fail.js:4:28", "/src/main.js:"+call)
	}
}

func TestGoProgramInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles a program")
	}
	t.Parallel()
	root := &project{t: t, dir: repository(t, ".")}
	const module = "github.com/feopack-flat/feopack-flat"
	// In a workspace the program needs no network, and reuses the packages that are compiled already.
	p := newProject(t, counter, files{
		"go.mod":  "module example.com/user\ngo 1.26.0\n",
		"go.work": fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", root.dir),
		"main.go": `package main

import (
	"context"
	"log"

	"` + module + `/hoist"
)

func main() {
	_, err := hoist.Build(context.Background(), hoist.Options{
		Entries: []hoist.Entry{{Path: "main.js"}},
		Outputs: []hoist.Output{{File: "dist/out.cjs", Format: hoist.FormatCJS}},
	})
	if err != nil {
		log.Fatal(err)
	}
}
`})
	p.env = []string{"GOPROXY=off", "GOWORK=" + p.path("go.work")}
	p.run(p.command("go", "run", "."), 0)
	equal(t, p.node("dist/out.cjs"), "1")
}
