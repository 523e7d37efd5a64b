package analyze

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// TypeScript holds the settings from tsconfig.json that apply to a file.
type TypeScript struct {
	// Enabled reports that the file is TypeScript, not only JSX.
	Enabled bool

	UseDefineForClassFields bool
	VerbatimModuleSyntax    bool

	JSX, JSXFactory, JSXFragmentFactory, JSXImportSource string
}

func (w *walker) typeScriptStatement(id syntax.NodeID) {
	w.errorf(id, "TypeScript is not supported yet")
}

func (w *walker) jsxElement(id syntax.NodeID) {
	w.errorf(id, "JSX is not supported yet")
}
