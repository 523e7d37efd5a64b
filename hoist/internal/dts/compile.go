package dts

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts/tsc"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A Cache lets builds share the runs of tsc. The zero value is empty.
type Cache struct {
	// compilations is keyed by the path of a tsconfig.json, or of the working folder for files that have none.
	compilations sync.Map
}

// Forget drops what a change to the file or folder at path may outdate.
func (c *Cache) Forget(path string) {
	if stat, err := os.Stat(path); HasTypes(path) || err != nil || stat.IsDir() {
		c.compilations.Clear()
	}
}

// A compilation is the runs of tsc for one project. The first has the entries.
// Another is needed only for a source that it took for a library's, or left out.
type compilation struct {
	sync.Mutex
	results []*tsc.Result
	// failures holds the roots of all runs, with the reason if the run failed.
	failures map[string]error
}

// jobFor returns the run that would compile a file, without its roots, and the runs so far.
func (s *Sources) jobFor(path string) (tsc.Job, *compilation) {
	job, key := tsc.Job{Resolver: s.Resolver, Dir: s.Dir, Exclude: s.OutputDirs}, s.Dir
	job.Project, _ = s.Resolver.Project(path)
	if job.Project != nil {
		job.Dir, key = filepath.Dir(job.Project.Path), job.Project.Path
	}
	c, _ := s.Cache.compilations.LoadOrStore(key, &compilation{failures: map[string]error{}})
	return job, c.(*compilation)
}

// compile runs tsc for those of the files that need it, and that no run has had.
func (s *Sources) compile(paths []string) {
	roots := map[*compilation][]string{}
	var order []*compilation
	for _, path := range paths {
		if s.methodFor(path) != byCompiling {
			continue
		}
		if _, err := s.Resolver.Project(path); err == nil {
			_, c := s.jobFor(path)
			roots[c] = append(roots[c], path)
			if len(roots[c]) == 1 {
				order = append(order, c)
			}
		}
	}
	for _, c := range order {
		s.run(c, roots[c])
		if !slices.Contains(s.compilations, c) {
			s.compilations = append(s.compilations, c)
		}
	}
}

func (s *Sources) run(c *compilation, paths []string) {
	c.Lock()
	defer c.Unlock()
	job, _ := s.jobFor(paths[0])
	job.Roots = slices.DeleteFunc(paths, func(path string) bool {
		_, wasRoot := c.failures[path]
		return wasRoot || c.resultFor(path) != nil
	})
	if len(job.Roots) == 0 {
		return
	}
	var result *tsc.Result
	var err error
	job.Compiler, err = s.findCompiler(job.Dir)
	if err == nil {
		result, err = tsc.Run(s.ctx, job, &s.cleaning)
		if err != nil {
			err = fmt.Errorf("cannot run tsc for the declarations: %w", err)
		}
	}
	if s.ctx.Err() != nil { // Another build that shares the cache tries again.
		return
	}
	for _, root := range job.Roots {
		c.failures[root] = err
	}
	if err == nil {
		c.results = append(c.results, result)
	}
}

func (s *Sources) findCompiler(dir string) (string, error) {
	hints := []string{
		"run npm install --save-dev typescript@latest",
		`or set "isolatedDeclarations": true in tsconfig.json, and annotate what TypeScript files export`,
	}
	compiler := s.Resolver.TypeScript(dir)
	if compiler == nil {
		compiler = s.Resolver.TypeScript(s.Dir)
	}
	switch {
	case compiler == nil:
		return "", hintedError{errors.New(`declarations need the package "typescript", which is not installed`), hints}
	case !tsc.IsSupported(compiler.Version):
		return "", hintedError{fmt.Errorf("declarations need TypeScript 5.6 or later, and %s is installed", compiler.Version), hints}
	}
	return compiler.Dir, nil
}

// resultFor returns the run that wrote a file's declarations, or that said why it could not.
func (c *compilation) resultFor(path string) *tsc.Result {
	for _, result := range c.results {
		if result.Declarations[path] != nil || slices.ContainsFunc(result.Diagnostics, func(d tsc.Diagnostic) bool { return d.Path == path }) {
			return result
		}
	}
	return nil
}

// files returns those that tsc read.
func (c *compilation) files() (paths []string) {
	c.Lock()
	defer c.Unlock()
	for _, result := range c.results {
		paths = append(paths, result.Files...)
	}
	return paths
}

// compiled returns the declarations that tsc wrote for a source.
func (s *Sources) compiled(src *source) ([]byte, error) {
	_, c := s.jobFor(src.path)
	c.Lock()
	defer c.Unlock()
	result := c.resultFor(src.path)
	if result == nil {
		if err := c.failures[src.path]; err != nil {
			return nil, err
		}
		return nil, hintedError{errors.New("tsc wrote no declarations for this file"), s.faultsOfOptions(c)}
	}
	declaration := result.Declarations[src.path]
	if declaration == nil {
		src.failWith(result.Diagnostics)
		return nil, nil
	}
	src.referencedFile = func(path string) string { return result.SourceOf(filepath.Join(declaration.Dir, path)) }
	src.origin = sync.OnceValue(func() *sourcemap.Map {
		origin, err := sourcemap.Parse(declaration.Map)
		if err != nil {
			return nil
		}
		return origin.Rebase(func(string, *string) (string, *string) { return src.path, nil })
	})
	return append(make([]byte, 0, len(declaration.Text)+1), declaration.Text...), nil // The parser adds a byte.
}

func (src *source) failWith(diagnostics []tsc.Diagnostic) {
	file := src.original()
	for _, d := range diagnostics {
		if d.Path == src.path {
			text := fmt.Sprintf("tsc cannot write this declaration: %s (%s)", d.Text, d.Code)
			message := diag.Message{Text: text, File: file, Span: spanAt(file, d.Line, d.Column, "")}
			src.failures = append(src.failures, *message.Note("add a type annotation that names only exported types"))
		}
	}
}

// faultsOfOptions returns what tsc said that is about no source. The caller has locked c.
func (s *Sources) faultsOfOptions(c *compilation) (texts []string) {
	for _, result := range c.results {
		for _, d := range result.Diagnostics {
			switch {
			case d.Path == "":
				texts = append(texts, fmt.Sprintf("tsc: %s (%s)", d.Text, d.Code))
			case resolve.Extension(d.Path) == ".json":
				texts = append(texts, fmt.Sprintf("tsc: %s:%d: %s (%s)", graph.Relative(s.Dir, d.Path), d.Line, d.Text, d.Code))
			}
		}
	}
	return texts
}

// warnOfOptions passes on tsc's complaints about its options, since it may then infer "any".
func (s *Sources) warnOfOptions(log *diag.Log) {
	for _, c := range s.compilations {
		c.Lock()
		for _, text := range s.faultsOfOptions(c) {
			log.Warnf(nil, diag.WholeFile, "%s", text)
		}
		c.Unlock()
	}
}
