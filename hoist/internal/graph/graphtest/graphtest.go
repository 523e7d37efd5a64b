// Package graphtest loads small programs for the tests of the stages after graph.
package graphtest

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// Files holds the texts of files, by their paths.
type Files map[string]string

// Write writes the files under a folder.
func (files Files) Write(t testing.TB, dir string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
}

// Load writes a package of ES modules to a new folder, and loads it from its
// entries, or from main.js if none is given. The import "external" and those under it stay external.
func Load(t testing.TB, files Files, entries ...string) *graph.Graph {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	Files{"package.json": `{"type": "module"}`}.Write(t, dir)
	files.Write(t, dir)

	options := graph.Options{Dir: dir, Resolver: resolve.New(resolve.Options{Dir: dir, External: []string{"external"}})}
	if entries == nil {
		entries = []string{"main.js"}
	}
	for _, entry := range entries {
		options.Entries = append(options.Entries, graph.EntryFile{Path: entry})
	}
	var log diag.Log
	modules, _ := graph.Load(t.Context(), options, &log)
	Succeed(t, &log)
	return modules
}

// Find returns the module of a file.
func Find(t testing.TB, g *graph.Graph, name string) graph.ModuleID {
	t.Helper()
	id := slices.IndexFunc(g.Modules, func(m graph.Module) bool { return m.File.Path == name })
	if id < 0 {
		t.Fatalf("%s is not in the graph", name)
	}
	return graph.ModuleID(id)
}

// Texts returns the texts of a log's messages.
func Texts(log *diag.Log) (texts []string) {
	for _, message := range log.Messages() {
		texts = append(texts, message.Text)
	}
	return texts
}

// Succeed ends the test if the log has an error.
func Succeed(t testing.TB, log *diag.Log) {
	t.Helper()
	if log.Failed() {
		t.Fatal(strings.Join(Texts(log), "\n"))
	}
}
