package compare

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// judge compares each bundle with the sources or, if Node cannot run those, the table bundle with the flat one.
func (c *comparer) judge(sources, flat, table *program) {
	c.Flat.Run, c.Table.Run = flat.execution(), table.execution()
	baseline := sources
	if refusal := sources.runs[0].Refusal; refusal == "" {
		c.Sources = sources.execution()
		c.Flat.Agrees = c.agreement(sources, flat)
	} else {
		c.note("sources-not-runnable", "Node cannot run the sources unbundled: %s", withRelativePaths(refusal))
		baseline = flat
	}
	if refusal := baseline.runs[0].Refusal; refusal != "" && table.runs[0].Refusal != "" {
		c.note("bundles-not-runnable", "Node cannot load the bundles either, so only sizes are compared: %s",
			withRelativePaths(strings.ReplaceAll(refusal, flat.path, "the bundle")))
		return
	}
	c.Baseline = &baseline.name
	c.Table.Agrees = c.agreement(baseline, table)

	switch first := baseline.runs[0]; {
	case first.timedOut:
		c.note("timed-out", "the program did not end within %s, so its output is compared as far as it got", c.Timeout)
	case first.LoadMs == nil && len(first.stderr) > 0:
		c.note("failed", "the program did not finish loading: %s", excerpt(first.stderr[len(first.stderr)-1:], 0)[0])
	}
	c.Verdict = Agree
	if len(c.Differences) == 0 {
		return
	}
	c.Verdict = Differ
	if baseline == sources && (len(c.Build.Alias) > 0 || len(c.Build.Outputs[0].Define) > 0) {
		c.note("bundles-only", "--define and --alias change the bundles, but not the sources")
	}
	if baseline == sources && !c.Build.NoTreeshake {
		c.note("treeshake", `tree shaking trusts "sideEffects" in package.json and /*#__PURE__*/ comments; --no-treeshake rules that out`)
	}
	if baseline == sources && c.Build.Platform != hoist.PlatformNode {
		c.note("platform", "where a package has several builds, only --platform node bundles the one that Node loads")
	}
}

func withRelativePaths(text string) string {
	if dir, err := os.Getwd(); err == nil && dir != filepath.Dir(dir) {
		text = strings.ReplaceAll(text, dir+string(filepath.Separator), "")
	}
	return filepath.ToSlash(text)
}

func (c *comparer) agreement(baseline, bundle *program) Agreement {
	stdout := c.aspect("stdout", baseline, bundle, func(b behavior) []string { return b.stdout })
	stderr := c.aspect("stderr", baseline, bundle, func(b behavior) []string { return b.stderr })
	agreement := Agreement{
		Output:   stdout,
		ExitCode: c.aspect("exitCode", baseline, bundle, func(b behavior) []string { return []string{b.ending()} }),
	}
	if stderr != nil && !*stderr {
		agreement.Output = stderr
	}
	if baseline.runs[0].Exports != nil || bundle.runs[0].Exports != nil {
		agreement.Exports = c.aspect("exports", baseline, bundle, func(b behavior) []string { return b.Exports })
	}
	return agreement
}

// aspect compares one kind of lines, and records the first difference. It
// returns nil if the baseline itself varies too much to say.
func (c *comparer) aspect(name string, baseline, bundle *program, linesOf func(behavior) []string) *bool {
	expected, actual := linesOf(baseline.runs[0]), linesOf(bundle.runs[0])
	// A line that changes from run to run, such as a time, says nothing about a bundle.
	varies := make([]bool, len(expected))
	for _, run := range baseline.runs[1:] {
		lines := linesOf(run)
		if len(lines) != len(expected) || name == "exitCode" && lines[0] != expected[0] {
			c.note("varies", "%s changes from run to run, so it is not compared", name)
			return nil
		}
		for i, line := range lines {
			if line != expected[i] && !varies[i] {
				varies[i] = true
				c.note("varies", "some lines of %s change from run to run, and are not compared", name)
			}
		}
	}

	same := 0
	for same < min(len(expected), len(actual)) && (varies[same] || expected[same] == actual[same]) {
		same++
	}
	cutShort := baseline.runs[0].timedOut && bundle.runs[0].timedOut && strings.HasPrefix(name, "std")
	if same == max(len(expected), len(actual)) || cutShort && same == min(len(expected), len(actual)) {
		return new(true)
	}
	from := 0
	if same < min(len(expected), len(actual)) {
		from = divergence(expected[same], actual[same])
	}
	c.Differences = append(c.Differences, Difference{bundle.name, name, same + 1, excerpt(expected[same:], from), excerpt(actual[same:], from)})
	return new(false)
}

const (
	excerptLines = 3
	excerptWidth = 160
)

// divergence returns the number of characters that two lines start with in common.
func divergence(a, b string) int {
	x, y := []rune(a), []rune(b)
	n := 0
	for n < min(len(x), len(y)) && x[n] == y[n] {
		n++
	}
	return n
}

// excerpt returns the first few lines, each cut to a width. The first one keeps the character at from.
func excerpt(lines []string, from int) []string {
	shown := []string{}
	for _, line := range lines[:min(len(lines), excerptLines)] {
		text := []rune(strings.TrimSuffix(line, "\n"))
		if from > excerptWidth/2 && len(text) > excerptWidth {
			text = append([]rune("…"), text[from-excerptWidth/2:]...)
		}
		if len(text) > excerptWidth {
			text = append(text[:excerptWidth], '…')
		}
		shown, from = append(shown, string(text)), 0
	}
	return shown
}
