package main

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// With this variable set, the test binary is the command.
const asCommand = "FEOPACK_FLAT_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

type files map[string]string

// counter is a program of two modules that prints 1.
var counter = files{
	"main.js":    "import { n, increment } from './counter.js';\nincrement();\nconsole.log(n);\n",
	"counter.js": "export let n = 0;\nexport function increment() { n++; }\n",
}

// A project is a folder in which a test does what a user would.
type project struct {
	t     *testing.T
	dir   string
	env   []string
	stdin string
}

// newProject makes a package of ES modules, with a space and an accent in its path.
func newProject(t *testing.T, layers ...files) *project {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	p := &project{t: t, dir: filepath.Join(root, "my café")}
	p.check(err)
	p.write("package.json", `{"type": "module"}`)
	for _, layer := range layers {
		for name, text := range layer {
			p.write(name, text)
		}
	}
	return p
}

func (p *project) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *project) path(name string) string { return filepath.Join(p.dir, name) }

func (p *project) write(name, text string) {
	p.t.Helper()
	p.check(os.MkdirAll(filepath.Dir(p.path(name)), 0o777))
	p.check(os.WriteFile(p.path(name), []byte(text), 0o666))
}

func (p *project) read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.path(name))
	p.check(err)
	return string(text)
}

// list returns the files in a folder and below it, hidden ones too.
func (p *project) list(dir string) []string {
	var names []string
	_ = fs.WalkDir(os.DirFS(p.path(dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	return names
}

func (p *project) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = p.dir, append(os.Environ(), p.env...)
	if p.stdin != "" {
		cmd.Stdin = strings.NewReader(p.stdin)
	}
	return cmd
}

func (p *project) feopack(args ...string) *exec.Cmd {
	self, err := os.Executable()
	p.check(err)
	cmd := p.command(self, args...)
	cmd.Env = append(cmd.Env, asCommand+"=1", "GORACE=atexit_sleep_ms=0")
	return cmd
}

// run requires an exit code of cmd, and returns what it printed.
func (p *project) run(cmd *exec.Cmd, exitCode int) (stdout, stderr string) {
	p.t.Helper()
	var out, errOut strings.Builder
	if cmd.Stdout == nil {
		cmd.Stdout = &out
	}
	cmd.Stderr = &errOut
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != exitCode {
		p.t.Fatalf("%q: %v, want exit code %d\n%s%s", cmd.Args, err, exitCode, &out, &errOut)
	}
	return out.String(), errOut.String()
}

// succeed runs the command, and returns its standard output.
func (p *project) succeed(args ...string) string {
	p.t.Helper()
	stdout, _ := p.run(p.feopack(args...), 0)
	return stdout
}

// fail runs the command, and returns its messages.
func (p *project) fail(args ...string) string {
	p.t.Helper()
	stdout, stderr := p.run(p.feopack(args...), 1)
	if stdout != "" {
		p.t.Errorf("a failed command printed %q", stdout)
	}
	return stderr
}

// node returns what Node prints, without the last line break.
func (p *project) node(args ...string) string {
	p.t.Helper()
	stdout, _ := p.run(p.command("node", args...), 0)
	return strings.TrimSuffix(stdout, "\n")
}

// evaluate runs code as an ES module.
func (p *project) evaluate(code string) string {
	p.t.Helper()
	return p.node("--input-type=module", "--eval", code)
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

// repository returns the absolute path of a folder of this repository.
func repository(t *testing.T, dir string) string {
	path, err := filepath.Abs(filepath.Join("../..", dir))
	if err != nil {
		t.Fatal(err)
	}
	return path
}
