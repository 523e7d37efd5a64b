package format

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// rewriteImportMetas gives each import.meta what a plugin has for it, or else what the format has.
func (m *Module) rewriteImportMetas() {
	f := m.file
	for _, use := range m.ImportMetas {
		if use.Is(analyze.Replaced) || !m.Keeps(use.Start) {
			continue
		}
		node, property := use.Node, ""
		if members := m.Info.Members(nil, &use); len(members) > 0 {
			node, property = members[0], m.MemberName(members[0])
		}
		var value MetaValue
		if hook := f.options.Hooks.ImportMeta; hook != nil {
			value = hook(m, property)
		}
		switch {
		case value.Code != "":
			m.replace(edit.Expression, node, value.Code)
		case value.AsObject:
			m.replace(edit.Expression, node, "new URL("+m.fileURL(value.FileName)+")")
		case value.FileName != "":
			m.replace(edit.Expression, node, m.fileURL(value.FileName))
		default:
			if !m.followURL(use.Node) {
				m.checkImportMeta(&use, m.Tree.At(node).Span, property)
			}
			if f.options.Format != ES {
				m.replace(edit.Expression, use.Node, m.importMeta())
			}
		}
	}
}

// A URL is a new URL(address, import.meta.url) that leads to another file of the output.
type URL struct {
	// Span is the address's.
	Span syntax.Span
	// Suffix is the "?query#fragment" after the file's name.
	FileName, Suffix string
}

// AddURL redirects the URL whose base is an ImportMeta node. Call it before [Bundle.RenderModules].
func (m *Module) AddURL(meta syntax.NodeID, u URL) {
	if m.urls == nil {
		m.urls = map[syntax.NodeID]URL{}
	}
	m.urls[meta] = u
}

// followURL gives the URL that an import.meta is the base of its new address, and reports whether there is one.
func (m *Module) followURL(meta syntax.NodeID) bool {
	u, found := m.urls[meta]
	if !found {
		return false
	}
	address := syntax.Quote(EscapeURL(m.file.relativePath(u.FileName)) + u.Suffix)
	m.edits.Replace(edit.Statement, u.Span, edit.TextAt(address, u.Span.Start))
	return true
}

// importMeta returns the file's import.meta.
func (m *Module) importMeta() string {
	switch m.file.options.Format {
	case ES:
		return "import.meta"
	case System:
		return m.wrapperVariable("module") + ".meta"
	}
	return m.helpers.use("script") + ".meta"
}

// fileURL returns an expression for the URL of another file of the output.
func (m *Module) fileURL(fileName string) string {
	relative := syntax.Quote(EscapeURL(m.file.relativePath(fileName)))
	if m.file.options.Format == AMD {
		return m.helpers.use("toUrl") + "(" + relative + ")"
	}
	return "new URL(" + relative + ", " + m.importMeta() + ".url).href"
}

func (m *Module) checkImportMeta(use *analyze.Use, span syntax.Span, property string) {
	format := m.file.options.Format
	isLocation := property == "url" || property == "filename" || property == "dirname"
	switch {
	case !format.IsModule() && property != "" && property != "url" && (!isLocation || format != CJS):
		m.warnf(span, "import.meta.%s is undefined in %s output", property, format).
			Note("--define import.meta.%s=… can give it a value", property).As(diag.EmptyImportMeta)
	case m.ID != m.file.Chunk.Facade && (isLocation || property == "" || property == "resolve" || property == "main"):
		m.warnf(span, "import.meta now describes the bundle, not this module")
	}
}
