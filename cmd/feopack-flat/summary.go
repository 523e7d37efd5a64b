package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/measure"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// summaryRows keeps the summary of a build with hundreds of chunks on one screen.
const summaryRows = 24

// summary lists the files that a build wrote. Compressing them takes longer
// than building them, so only a terminal is shown that size too.
func (c *console) summary(files []hoist.File, elapsed time.Duration) {
	files = slices.DeleteFunc(slices.Clone(files), func(f hoist.File) bool { return f.Path == "" })
	if len(files) == 0 {
		return
	}
	rows := len(files)
	if c.terminal {
		rows = min(rows, summaryRows)
	}
	shown, rest := files[:rows], files[rows:]
	paths, gzipped, width := make([]string, len(shown)), make([]string, len(shown)), 0
	var wg sync.WaitGroup
	for i := range shown {
		paths[i] = relative(shown[i].Path)
		width = max(width, utf8.RuneCountInString(paths[i]))
		if c.terminal {
			wg.Go(func() { gzipped[i] = fmt.Sprintf("  %9s gzip", measure.Size(measure.Gzip(&shown[i]))) })
		}
	}
	wg.Wait()

	for i, file := range shown {
		style := bold
		if file.Kind == hoist.KindSourcemap || file.Kind == hoist.KindReport {
			style = faint
		}
		fmt.Fprintf(c.out, "  %s  %9s%s\n", c.paint(style, fmt.Sprintf("%-*s", width, paths[i])), measure.Size(file.Size()), c.paint(faint, gzipped[i]))
	}
	if len(rest) > 0 {
		size := 0
		for _, file := range rest {
			size += file.Size()
		}
		fmt.Fprintf(c.out, "  and %d more, %s\n", len(rest), measure.Size(size))
	}
	c.built(elapsed)
}

func (c *console) built(elapsed time.Duration) {
	fmt.Fprintln(c.out, c.paint(green, fmt.Sprintf("built in %.1f ms", measure.Milliseconds(elapsed))))
}

// relative returns an absolute path as messages show it.
func relative(path string) string {
	if dir, err := os.Getwd(); err == nil {
		if short, err := filepath.Rel(dir, path); err == nil {
			path = short
		}
	}
	return filepath.ToSlash(path)
}
