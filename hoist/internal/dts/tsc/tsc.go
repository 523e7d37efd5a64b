// Package tsc runs a project's own TypeScript compiler for the declarations of each source.
// All that it writes goes to a temporary folder, and is read back into memory.
package tsc

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
)

// A Job is one run of the compiler. Its paths are absolute.
type Job struct {
	// Compiler is the folder of the "typescript" package.
	Compiler string
	Resolver *resolve.Resolver
	// Project is nil for sources that have no tsconfig.json, and Dir is its folder or theirs.
	Project *resolve.Project
	Dir     string
	// Roots are compiled beside what the project includes.
	Roots []string
	// Exclude holds the folders of outputs, whose files are no sources.
	Exclude []string
}

// A Result is what a run made. It never changes.
type Result struct {
	// Declarations is keyed by the source's real path.
	Declarations map[string]*Declaration
	Diagnostics  []Diagnostic
	// Files holds the real path of each file that the compiler read.
	Files []string

	// sources holds the source of each declaration file, by where that was written.
	sources map[string]string
}

// A Declaration is the declaration file of one source.
type Declaration struct {
	Text, Map []byte
	// Dir is where it was written, which its map's sources and its references start from.
	Dir string
}

// A Diagnostic is one of the compiler's errors.
type Diagnostic struct {
	// Path is empty for a fault in the options. Line and Column count from 1.
	Path         string
	Line, Column int
	Code, Text   string
}

// SourceOf returns the source of a declaration file that the run wrote, and any other path as it is.
func (r *Result) SourceOf(path string) string {
	if source, ok := r.sources[path]; ok {
		return source
	}
	return path
}

// IsSupported reports whether a version of TypeScript has --noCheck, as those from 5.6 on do.
func IsSupported(version string) bool {
	var major, minor int
	_, _ = fmt.Sscanf(version, "%d.%d", &major, &minor) // What is no version counts as 0.0.
	return major > 5 || major == 5 && minor >= 6
}

// Run runs the compiler until it ends or ctx does. Its files are removed while the caller goes on, who must wait for that.
func Run(ctx context.Context, job Job, cleaning *sync.WaitGroup) (*Result, error) {
	dir, err := os.MkdirTemp("", "feopack-flat-")
	if err != nil {
		return nil, err
	}
	dir = realPath(dir)
	defer cleaning.Go(func() { os.RemoveAll(dir) })
	config, out := filepath.Join(dir, "tsconfig.json"), filepath.Join(dir, "out")
	if err := os.WriteFile(config, job.config(out), 0o600); err != nil {
		return nil, err
	}

	cmd := exec.CommandContext(ctx, "node", filepath.Join(job.Compiler, "bin", "tsc"), "--project", config, "--pretty", "false", "--listFiles")
	cmd.Dir = job.Dir
	var stderr strings.Builder
	cmd.Stderr = &stderr
	endWithChildren(cmd)
	printed, err := cmd.Output()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return nil, errors.New("it needs Node.js, and node is not on PATH")
	}
	result := &Result{Declarations: map[string]*Declaration{}, sources: map[string]string{}}
	listed := result.parse(string(printed), job.Dir, config)
	// Errors in the sources give a status too, and the other files are still written.
	if err != nil && len(result.Diagnostics) == 0 {
		return nil, fmt.Errorf("%w\n%s", err, strings.TrimSpace(stderr.String()))
	}
	result.collect(listed, out)
	return result, nil
}

// parse reads what the compiler printed: its diagnostics, and the files that it lists.
func (r *Result) parse(printed, dir, config string) (listed []string) {
	diagnostic := regexp.MustCompile(`^(?:(.+)\((\d+),(\d+)\): )?error (TS\d+): (.*)`)
	for line := range strings.Lines(printed) {
		line = strings.TrimRight(line, "\r\n")
		match := diagnostic.FindStringSubmatch(line)
		if match == nil {
			if filepath.IsAbs(line) {
				listed = append(listed, filepath.Clean(line))
			}
			continue
		}
		d := Diagnostic{Code: match[4], Text: match[5]}
		path := filepath.Clean(match[1])
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if match[1] != "" && path != config {
			d.Path = realPath(path)
			d.Line, _ = strconv.Atoi(match[2])
			d.Column, _ = strconv.Atoi(match[3])
		}
		r.Diagnostics = append(r.Diagnostics, d)
	}
	return listed
}

// collect reads the declarations of the listed files, which mirror their absolute paths under out.
func (r *Result) collect(listed []string, out string) {
	r.Files = make([]string, len(listed))
	declarations, written := make([]*Declaration, len(listed)), make([]string, len(listed))
	parallel.Each(len(listed), func(_, i int) {
		source := listed[i]
		r.Files[i] = source
		if resolve.IsDeclaration(source) {
			return
		}
		r.Files[i] = realPath(source)
		written[i] = filepath.Join(out, resolve.DeclarationOf(source[len(filepath.VolumeName(source)):]))
		if text, err := os.ReadFile(written[i]); err == nil && resolve.Extension(source) != ".json" {
			declarations[i] = &Declaration{Text: text, Dir: filepath.Dir(written[i])}
			declarations[i].Map, _ = os.ReadFile(written[i] + ".map") // Without one, places stay those of the declarations.
		}
	})
	for i, declaration := range declarations {
		if declaration != nil {
			r.Declarations[r.Files[i]], r.sources[written[i]] = declaration, r.Files[i]
		}
	}
}

func realPath(path string) string {
	if real, err := resolve.RealPath(path); err == nil {
		return real
	}
	return path
}
