package hoist_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A tree holds the texts of files, by their paths.
type tree map[string]string

// A workspace is a package of ES modules in which a test builds.
type workspace struct {
	*testing.T
	dir string
}

func newWorkspace(t *testing.T, sources tree) workspace {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	w := workspace{t, dir}
	w.must(err)
	w.write(tree{"package.json": `{"type": "module"}`})
	w.write(sources)
	return w
}

func (w workspace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w workspace) equal(got, want any) {
	w.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		w.Errorf("(-want +got)\n%s", diff)
	}
}

func (w workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w workspace) write(sources tree) {
	w.Helper()
	for name, text := range sources {
		w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o777))
		w.must(os.WriteFile(w.path(name), []byte(text), 0o666))
	}
}

// onDisk returns the regular files in the workspace.
func (w workspace) onDisk() tree {
	w.Helper()
	found, root := tree{}, os.DirFS(w.dir)
	w.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			var text []byte
			text, err = fs.ReadFile(root, name)
			found[name] = string(text)
		}
		return err
	}))
	return found
}

// made returns the files of a result.
func (w workspace) made(result *hoist.Result) tree {
	found := tree{}
	for _, file := range result.Files {
		found[strings.TrimPrefix(filepath.ToSlash(file.Path), filepath.ToSlash(w.dir)+"/")] = string(file.Bytes())
	}
	return found
}

// options describe a build of entries, which are separated by spaces.
func (w workspace) options(entries string, outputs ...hoist.Output) hoist.Options {
	options := hoist.Options{Dir: w.dir, Outputs: outputs}
	for path := range strings.FieldsSeq(entries) {
		options.Entries = append(options.Entries, hoist.Entry{Path: path})
	}
	return options
}

func (w workspace) build(options hoist.Options) *hoist.Result {
	w.Helper()
	result, err := hoist.Build(w.Context(), options)
	w.must(err)
	return result
}

// refuse requires a build to fail with a message, and to change no file.
func (w workspace) refuse(options hoist.Options, want string) {
	w.Helper()
	before := w.onDisk()
	result, err := hoist.Build(w.Context(), options)
	if _, ok := errors.AsType[*hoist.Error](err); !ok || !strings.Contains(err.Error(), want) {
		w.Errorf("got the error %v, want %q", err, want)
	}
	w.equal(w.made(result), tree{})
	w.equal(w.onDisk(), before)
}

// evaluate returns what an ES module prints. It has a require function.
func (w workspace) evaluate(code string) string {
	w.Helper()
	const prelude = "import { createRequire } from 'node:module'; const require = createRequire(process.cwd() + '/');"
	cmd := exec.Command("node", "--input-type=module", "--eval", prelude+code)
	cmd.Dir = w.dir
	printed, err := cmd.CombinedOutput()
	if err != nil {
		w.Fatalf("%s: %v\n%s", code, err, printed)
	}
	return strings.TrimSpace(string(printed))
}
