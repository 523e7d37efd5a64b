// Package compare builds an entry with both linkers, runs the bundles and the
// unbundled sources with Node, and tells where they differ.
package compare

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/measure"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/node"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// Options describe a comparison.
type Options struct {
	// Build has one entry and one output.
	Build hoist.Options
	// Keep is a folder to save the bundles in, or "".
	Keep string
	// Runs is how often each program runs. With 0, only sizes are compared.
	Runs    int
	Timeout time.Duration
}

// builds is how often each bundle is built. The median leaves out the first
// build, which would charge one linker for warming the disk's cache.
const builds = 3

type comparer struct {
	Options
	Comparison
	entry    string // the real path
	warnings []hoist.Message
}

// Run makes the comparison. It returns the builds' warnings even if it fails.
func Run(ctx context.Context, options Options) (*Comparison, []hoist.Message, error) {
	c := &comparer{Options: options, Comparison: Comparison{
		Version: 1, Entry: filepath.ToSlash(options.Build.Entries[0].Path), Verdict: NotCompared,
		Differences: []Difference{}, Notes: []Note{},
	}}
	err := c.compare(ctx)
	return &c.Comparison, c.warnings, err
}

func (c *comparer) compare(ctx context.Context) error {
	// The entry may be one that only the bundler resolves. Then Node says so later.
	c.entry, _ = filepath.Abs(c.Build.Entries[0].Path)
	if real, err := filepath.EvalSymlinks(c.entry); err == nil {
		c.entry = real
	}
	flat, err := c.build(ctx, hoist.LinkerFlat, &c.Flat)
	if err != nil {
		return err
	}
	table, err := c.build(ctx, hoist.LinkerTable, &c.Table)
	if err != nil {
		return err
	}
	if c.Keep != "" {
		if err := hoist.Write(ctx, flat, table); err != nil {
			return err
		}
	}

	switch format := c.Build.Outputs[0].Format; {
	case c.Runs == 0:
	case format == hoist.FormatIIFE || format == hoist.FormatAMD || format == hoist.FormatSystem:
		c.note("format-not-runnable", "Node does not load %s bundles, so only sizes are compared", format)
	case !node.Installed():
		c.note("no-node", "node is not on PATH, so only sizes are compared")
	default:
		return c.execute(ctx, &flat.Files[0], &table.Files[0])
	}
	return nil
}

func (c *comparer) note(code, format string, args ...any) {
	if note := (Note{code, fmt.Sprintf(format, args...)}); !slices.Contains(c.Notes, note) {
		c.Notes = append(c.Notes, note)
	}
}

// extension makes Node read a bundle the same way in any package.
func (c *comparer) extension() string {
	switch c.Build.Outputs[0].Format {
	case "", hoist.FormatES:
		return ".mjs"
	case hoist.FormatCJS, hoist.FormatUMD:
		return ".cjs"
	}
	return ".js"
}

func (c *comparer) build(ctx context.Context, linker hoist.Linker, bundle *Bundle) (*hoist.Result, error) {
	output := c.Build.Outputs[0]
	output.Linker, output.InlineDynamicImports = linker, true
	if c.extension() == ".cjs" {
		output.Exports = hoist.ExportsNamed // the shape of the sources' namespace
	}
	output.Name = cmp.Or(output.Name, "bundle") // Node never sees the global, but UMD needs one.
	if c.Keep != "" {
		output.File = filepath.Join(c.Keep, string(linker)+c.extension())
		bundle.File = new(filepath.ToSlash(output.File))
	}
	options := c.Build
	options.Outputs, options.NoWrite = []hoist.Output{output}, true

	var result *hoist.Result
	var times []float64
	var err error
	for i := 0; i < builds && err == nil; i++ {
		runtime.GC() // No build pays for the garbage of the one before.
		start := time.Now()
		result, err = hoist.Build(ctx, options)
		times = append(times, measure.Milliseconds(time.Since(start)))
	}
	c.warnings = append(c.warnings, result.Warnings...)
	if err != nil {
		return nil, err
	}
	file := &result.Files[0]
	bundle.Bytes, bundle.GzipBytes, bundle.RuntimeBytes, bundle.BuildMs = file.Size(), measure.Gzip(file), file.RuntimeSize, median(times)
	return result, nil
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// place writes a bundle beside the entry, the one place from which it finds
// the same packages and the same files next to import.meta.url.
func (c *comparer) place(code *hoist.File) (string, error) {
	pattern := ".feopack-compare-*" + c.extension()
	file, err := os.CreateTemp(filepath.Dir(c.entry), pattern)
	if err != nil {
		c.note("moved", "the entry's folder cannot be written to, so the bundles run elsewhere and may miss their externals")
		file, err = os.CreateTemp("", pattern)
		if err != nil {
			return "", err
		}
	}
	_, err = code.WriteTo(file)
	if closeErr := file.Close(); err == nil {
		err = closeErr
	}
	return file.Name(), err
}

func (c *comparer) execute(ctx context.Context, flatCode, tableCode *hoist.File) error {
	sources, flat, table := &program{name: "sources", path: c.entry}, &program{name: "flat"}, &program{name: "table"}
	for p, code := range map[*program]*hoist.File{flat: flatCode, table: tableCode} {
		var err error
		p.path, err = c.place(code)
		p.required = c.extension() == ".cjs"
		defer os.Remove(p.path)
		if err != nil {
			return err
		}
	}
	// Taking turns spreads a busy moment of the machine over all three.
	for range c.Runs {
		for _, p := range []*program{sources, flat, table} {
			if err := c.run(ctx, p); err != nil {
				return err
			}
		}
	}
	c.judge(sources, flat, table)
	return nil
}
