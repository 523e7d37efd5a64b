package format

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// rewritePatterns has each computed import() choose among the files that fit it:
//
//	importOneOf(`./locale/${name}.js`, {
//	  "./locale/de.js": () => import("./de-4kq2xw7a.js"),
//	}, (specifier) => import(specifier))
func (m *Module) rewritePatterns() {
	var choices strings.Builder
	for i, target := range m.Targets {
		request := &m.Requests[i]
		if !m.IsMatch(i) || !m.Keeps(request.Span.Start) {
			continue
		}
		line := m.Tree.Source[strings.LastIndexByte(m.Tree.Source[:request.Span.Start], '\n')+1:]
		newLine := "\n" + line[:len(line)-len(strings.TrimLeft(line, " \t"))]
		if target != graph.NoModule && !m.file.isExternal(target) {
			choices.WriteString(newLine + "  " + syntax.Quote(request.Specifier) + ": " + m.file.style.Function("", m.importBundled(target)) + ",")
		}
		if i+1 < len(m.Requests) && m.Requests[i+1].Node == request.Node {
			continue
		}
		call := m.Tree.ImportCall(request.Node)
		m.edits.Replace(edit.Expression, call.Span, edit.Helper("importOneOf", call.Start), edit.Text("("), edit.Source(request.Span),
			edit.Text(", {"+choices.String()+newLine+"}"+m.importOfOthers(call)+")"))
		choices.Reset()
	}
}

// importOfOthers returns the argument that loads a name which fits no bundled file, if the output can.
func (m *Module) importOfOthers(call *syntax.ImportCallView) string {
	options := m.file.options
	left, right, isCustom := m.askPlugins(graph.NoModule, nil)
	switch {
	case isCustom:
	case !options.keepsImportCalls():
		left, right = m.loaderCall(options.Interop)
	case options.Target.Lacks(compat.DynamicImport):
		return ""
	case call.Options == syntax.None || options.Target.Lacks(compat.ImportAttributes):
		left, right = "import(", ")"
	default:
		kind := m.Tree.PropertyValue(m.Tree.PropertyValue(call.Options, "with"), "type")
		left, right = "import(", ", { with: { type: "+syntax.Quote(m.Tree.StringValue(kind))+" } })"
	}
	return ", " + m.file.style.Function("specifier", left+"specifier"+right)
}
