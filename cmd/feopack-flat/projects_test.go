package main

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

// TestProjects runs the script of each project in testdata/projects, whose README gives the format.
func TestProjects(t *testing.T) {
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs shell scripts, many of them slow")
	}
	t.Parallel()
	home := installPackage(t)
	eachArchive(t, "testdata/projects", func(t *testing.T, name string, archive *txtar.Archive) {
		p := &project{t: t, dir: home.path(name), env: home.env}
		p.write("package.json", `{"type": "module"}`)
		var script, want string
		for _, file := range archive.Files {
			switch file.Name {
			case "run":
				script = string(file.Data)
			case "want":
				want = string(file.Data)
			default:
				p.write(file.Name, string(file.Data))
			}
		}
		stdout, _ := p.run(p.command("bash", "-e", "-c", script), 0)
		equal(t, strings.TrimRight(stdout, "\n"), strings.TrimRight(want, "\n"))
	})
}

// installPackage returns a folder under which the npm package and the tests' packages can be imported.
func installPackage(t *testing.T) *project {
	root, err := filepath.EvalSymlinks(t.TempDir())
	home := &project{t: t, dir: filepath.Join(root, "projects")}
	home.check(err)
	home.check(os.Symlink(packages.Dir(t), filepath.Join(root, "node_modules")))

	installed := home.path("node_modules/feopack-flat")
	home.check(os.CopyFS(installed, os.DirFS(repository(t, "npm"))))
	self, err := os.Executable()
	home.check(err)
	home.env = []string{
		asCommand + "=1", "NO_COLOR=1",
		"F=" + filepath.Join(installed, "bin/feopack-flat.cjs"), "FEOPACK_FLAT=" + self, "FEOPACK_FLAT_BINARY=" + self,
		"PATH=" + filepath.Join(packages.Dir(t), ".bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	return home
}
