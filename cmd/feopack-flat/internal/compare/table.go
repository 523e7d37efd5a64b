package compare

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// none stands in a cell for what was not measured.
const none = "-"

// String formats the comparison for people.
func (c *Comparison) String() string {
	var b strings.Builder
	cells := func(label, sources, flat, table string) {
		fmt.Fprintf(&b, "%-18s", label)
		if c.Sources != nil {
			fmt.Fprintf(&b, "%12s", sources)
		}
		fmt.Fprintf(&b, "%12s%12s\n", flat, table)
	}
	row := func(label, sources string, cell func(*Bundle) string) {
		cells(label, sources, cell(&c.Flat), cell(&c.Table))
	}
	cells("", "sources", "flat", "table")
	row("bytes", none, func(b *Bundle) string { return grouped(b.Bytes) })
	row("gzip bytes", none, func(b *Bundle) string { return grouped(b.GzipBytes) })
	row("runtime bytes", none, func(b *Bundle) string { return grouped(b.RuntimeBytes) })
	row("build time", none, func(b *Bundle) string { return milliseconds(b.BuildMs) })
	if c.Baseline != nil {
		row("median load time", c.Sources.loadTime(), func(b *Bundle) string { return b.Run.loadTime() })
		row("output", none, func(b *Bundle) string { return agreement(b.Agrees.Output) })
		row("exit code", c.Sources.ending(), func(b *Bundle) string { return agreement(b.Agrees.ExitCode) })
		row("exports", none, func(b *Bundle) string { return agreement(b.Agrees.Exports) })
	}

	for _, d := range c.Differences {
		place := fmt.Sprintf("%s differs at line %d", d.Aspect, d.Line)
		switch d.Aspect {
		case "exitCode":
			place = "the exit code differs"
		case "exports":
			place = "the exports differ"
		}
		fmt.Fprintf(&b, "\n%s: %s\n", d.Bundle, place)
		writeLines(&b, *c.Baseline, d.Expected)
		writeLines(&b, d.Bundle, d.Actual)
	}
	if len(c.Notes) > 0 {
		b.WriteByte('\n')
	}
	for _, note := range c.Notes {
		fmt.Fprintf(&b, "note: %s\n", visible(note.Text))
	}
	return b.String()
}

func writeLines(b *strings.Builder, label string, lines []string) {
	if len(lines) == 0 {
		fmt.Fprintf(b, "  %-7s   (no more lines)\n", label)
	}
	for _, line := range lines {
		fmt.Fprintf(b, "  %-7s | %s\n", label, visible(line))
		label = ""
	}
}

// visible quotes a line with control characters, which would hide a difference or steer the terminal.
func visible(line string) string {
	if strings.ContainsFunc(line, unicode.IsControl) {
		return strconv.Quote(line)
	}
	return line
}

func (e *Execution) loadTime() string {
	if e == nil || e.LoadMs == nil {
		return none
	}
	return milliseconds(*e.LoadMs)
}

func (e *Execution) ending() string {
	if e == nil || e.ExitCode == nil {
		return none
	}
	return strconv.Itoa(*e.ExitCode)
}

func agreement(agrees *bool) string {
	switch {
	case agrees == nil:
		return none
	case *agrees:
		return "same"
	}
	return "DIFFERS"
}

func milliseconds(ms float64) string { return fmt.Sprintf("%.1f ms", ms) }

// grouped writes 1234567 as 1,234,567.
func grouped(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
