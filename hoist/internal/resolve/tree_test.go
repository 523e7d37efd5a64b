package resolve

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// writeTree makes files in a new folder, and returns its real path. Each line
// of the tree is "path", "path content" or "path -> target" for a symbolic
// link. A line that starts with two tabs continues the one before it.
func writeTree(t testing.TB, tree string) string {
	t.Helper()
	dir := realPath(t.TempDir())
	for line := range strings.Lines(strings.TrimSpace(strings.ReplaceAll(tree, "\n\t\t", " "))) {
		name, content, _ := strings.Cut(strings.TrimSpace(line), " ")
		if target, ok := strings.CutPrefix(content, "-> "); !ok {
			writeFile(t, filepath.Join(dir, name), content)
		} else if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777); err != nil {
			t.Fatal(err)
		} else if err := os.Symlink(filepath.FromSlash(target), filepath.Join(dir, name)); err != nil {
			t.Skip("symbolic links are not available:", err)
		}
	}
	return dir
}

func writeFile(t testing.TB, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// A query is a specifier in an importer, which requires it if it is a .cjs file and else imports it.
type query struct{ Importer, Specifier, Want string }

func (q query) resolve(r *Resolver) (Resolution, error) {
	kind := Import
	if strings.HasSuffix(q.Importer, ".cjs") {
		kind = Require
	}
	return r.Resolve(q.Specifier, filepath.Join(r.work.path, q.Importer), kind)
}

// describe returns a result in the form of query.Want.
func describe(r *Resolver, found Resolution, err error) string {
	switch failure, _ := errors.AsType[*Error](err); {
	case err != nil && failure.NotFound:
		return "missing"
	case err != nil:
		return "broken"
	case found.External:
		return "external " + found.Path
	case found.Empty:
		return found.Path
	}
	return r.pretty(found.Path) + found.Suffix
}

func expect(t *testing.T, r *Resolver, queries []query) {
	t.Helper()
	for _, q := range queries {
		found, err := q.resolve(r)
		if got := describe(r, found, err); got != q.Want {
			t.Errorf("%q in %s: got %s, want %s (error: %v)", q.Specifier, q.Importer, got, q.Want, err)
		}
	}
}

// message returns an error's text and hints, a line for each.
func message(err error) string {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		return "no error"
	}
	return strings.Join(append([]string{failure.Text}, failure.Hints...), "\n")
}
