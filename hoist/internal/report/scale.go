package report

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/finish"
	"github.com/feopack-flat/feopack-flat/hoist/internal/minify"
	"github.com/feopack-flat/feopack-flat/hoist/internal/origin"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/retain"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A scale holds, for each offset in a module, the minified size of the text before that.
type scale []int32

// newScale minifies a module, and credits each token to the place that it comes from.
func newScale(info *analyze.Info, target compat.Target) scale {
	text := withoutExportList(info)
	whole := rope.Generated(text, rope.Code)
	whole.Traces = []origin.Trace{origin.Copied(origin.Input{File: &diag.File{Text: text}}, 0, len(text))}
	options := finish.Options{Goal: minify.Module, Target: target, Minify: true, NoKeepNames: true, KeepTraces: true}

	before := make(scale, len(text)+2)
	for _, part := range finish.Run(rope.Text{whole}, options, new(diag.Log)).Text {
		for i := range part.Traces {
			for from, size := range part.Traces[i].Origins() {
				before[from+1] += size
			}
		}
	}
	for i := 1; i < len(before); i++ {
		before[i] += before[i-1]
	}
	return before
}

// withoutExportList returns a module's text with a call in place of its export
// list. That keeps the variables but not their names, as a consumer's bundle does.
func withoutExportList(info *analyze.Info) string {
	tree := info.Tree
	text, names := []byte(tree.Source), []string{}
	for _, n := range tree.List(tree.Body) {
		if list := n.ExportList(); n.Kind == syntax.ExportList && list.Source == syntax.None {
			copy(text[n.Start:], strings.Repeat(" ", int(n.End-n.Start)))
			for _, specifier := range tree.List(list.Specifiers) {
				names = append(names, tree.StringValue(specifier.ExportNamed().Local))
			}
		}
	}
	// The value of a variable that is read just once would move here.
	return string(text) + strings.Repeat("\n;globalThis.keep(() => ["+strings.Join(names, ", ")+"]);", 2)
}

func (s scale) weigh(span syntax.Span) retain.Size {
	return retain.Size{Bytes: int(span.End - span.Start), Minified: int(s[span.End] - s[span.Start])}
}
