package compare

import (
	"context"
	_ "embed"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/node"
)

//go:embed run.mjs
var runScript string

// A program is the sources or a bundle, and how it behaved each time.
type program struct {
	name, path string
	required   bool // loaded by require, not import
	runs       []behavior
}

// A behavior is what one run showed. Its exported fields are the script's answer.
type behavior struct {
	// LoadMs and Exports are nil unless loading came to its end.
	LoadMs  *float64
	Exports []string
	// Refusal is why Node could not load the program, as opposed to what it threw.
	Refusal string

	stdout, stderr []string
	exitCode       int
	timedOut       bool
}

func (b *behavior) ending() string {
	switch {
	case b.timedOut:
		return "timed out"
	case b.exitCode < 0:
		return "killed"
	}
	return strconv.Itoa(b.exitCode)
}

// run runs p once more, unless an earlier run showed that to be pointless.
func (c *comparer) run(ctx context.Context, p *program) error {
	if n := len(p.runs); n > 0 && (p.runs[n-1].timedOut || p.runs[n-1].Refusal != "") {
		return nil
	}
	var stdout, stderr transcript
	script := node.Script{
		Source:  runScript,
		Request: map[string]any{"path": p.path, "required": p.required, "names": !c.Build.Outputs[0].Minify},
		Flags:   []string{"--no-warnings"},
		Stdout:  &stdout, Stderr: &stderr,
	}
	for _, condition := range c.Build.Conditions {
		script.Flags = append(script.Flags, "--conditions="+condition)
	}
	limited, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	answer, exitCode, err := script.Run(limited)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	b := behavior{exitCode: exitCode, timedOut: limited.Err() != nil && (exitCode != 0 || err != nil)}
	if err == nil && answer != nil {
		err = json.Unmarshal(answer, &b)
	}
	if err != nil && !b.timedOut {
		return err
	}
	if stdout.cut || stderr.cut {
		c.note("output-cut", "only the first %d MB of output are compared", transcriptLimit>>20)
	}
	b.stdout, b.stderr = stdout.lines(), stderr.lines()
	// A bundle stands in for the entry, so its temporary name is no difference.
	for _, lines := range [][]string{b.stdout, b.stderr, b.Exports} {
		for i, line := range lines {
			lines[i] = strings.ReplaceAll(line, filepath.Base(p.path), filepath.Base(c.entry))
		}
	}
	p.runs = append(p.runs, b)
	return nil
}

func (p *program) execution() *Execution {
	first := p.runs[0]
	execution := &Execution{TimedOut: first.timedOut}
	if !first.timedOut && first.exitCode >= 0 {
		execution.ExitCode = &first.exitCode
	}
	var times []float64
	for _, run := range p.runs {
		if run.LoadMs != nil {
			times = append(times, *run.LoadMs)
		}
	}
	if len(times) > 0 {
		execution.LoadMs = new(median(times))
	}
	return execution
}

// transcriptLimit bounds the memory that a program printing in an endless loop can take.
const transcriptLimit = 16 << 20

// A transcript holds the start of what a program printed.
type transcript struct {
	text strings.Builder
	cut  bool
}

func (t *transcript) Write(p []byte) (int, error) {
	room := transcriptLimit - t.text.Len()
	t.cut = t.cut || len(p) > room
	t.text.Write(p[:min(len(p), room)])
	return len(p), nil
}

// lines leaves out stack frames, which name other files and lines in a bundle.
func (t *transcript) lines() []string {
	lines := []string{}
	// console.log(error, 'more') prints 'more' on the line of the last frame.
	lastFrame := regexp.MustCompile(`^ {4,}at (.*?\(<anonymous>\)|.*?(/|\\|node:).*?:\d+:\d+\)?) `)
	for line := range strings.Lines(t.text.String()) {
		if frame := lastFrame.FindString(line); frame != "" && strings.TrimSpace(line[len(frame):]) != "{" {
			lines = append(lines, line[len(frame):])
		} else if !isStackFrame(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func isStackFrame(line string) bool {
	text := strings.TrimLeft(line, " ")
	if len(line)-len(text) < 4 {
		return false
	}
	if strings.HasSuffix(text, "lines matching cause stack trace ...\n") {
		return true
	}
	// at f (file:///a.js:1:2), at file:///a.js:1:2 {, at Array.map (<anonymous>)
	place := strings.TrimRight(text, " {,)\r\n")
	return strings.HasPrefix(text, "at ") && (strings.HasSuffix(strings.TrimRight(place, "0123456789"), ":") && strings.ContainsAny(place, `/\`) ||
		strings.Contains(place, "node:") || strings.HasSuffix(place, "<anonymous>") || strings.Contains(place, "(index "))
}
