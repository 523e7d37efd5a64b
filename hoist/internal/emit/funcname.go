package emit

import (
	"math"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// This file keeps the name property of functions and classes whose variable
// is renamed. It adds no side effect, so that consumers can still shake them out.

// planDeclaration turns a renamed top-level declaration into a named expression:
//
//	let A$1 = class A {};
//	var f$1 = function f() {};
func (w *writer) planDeclaration(statement, declaration *syntax.Node, early *earlyUses) {
	m := w.module
	if declaration.Kind != syntax.ClassDecl && declaration.Kind != syntax.FunctionDecl {
		return
	}
	symbol, name := m.SymbolOf(declaration.A), m.Tree.At(declaration.A).Span
	if w.spellings[symbol] == "" || !m.keeps(name.Start) {
		return
	}
	keyword := "let "
	if declaration.Kind == syntax.FunctionDecl {
		if !w.isNameVisible(symbol) {
			return
		}
		if w.IsCyclic {
			w.nameLater(symbol, m.Tree.Names.Text(m.Tree.At(declaration.A).Name()))
			return
		}
		if keyword = "var "; m.mayBeCalledEarly || early.has(m, symbol, declaration.Span) {
			w.hoist(statement)
		}
	}
	w.edits.Replace(edit.Naming, declaration.Span,
		edit.TextAt(keyword, declaration.Start), edit.Variable(symbol, name.Start), edit.Text(" = "), edit.Source(declaration.Span), edit.Text(";"))
	w.edits.Replace(edit.Expression, name, edit.TextAt(m.Tree.Text(name), name.Start))
}

// nameLater lets a function stay a declaration, which another file in a cycle can call before this one runs.
func (w *writer) nameLater(symbol scope.SymbolID, name string) {
	w.namings = append(w.namings, w.modern("Reflect", "Object")+".defineProperty("+w.nameOf(symbol)+`, "name", { value: `+syntax.Quote(name)+" });\n")
}

// isNameVisible reports whether any code can read the name of the function in a variable.
func (w *writer) isNameVisible(symbol scope.SymbolID) bool {
	id := w.module.BindingOf(symbol)
	return id == link.NoBinding || w.Live.Bindings[id].IsObserved
}

// hoist moves a statement to where its function declaration would have been initialised.
func (w *writer) hoist(statement *syntax.Node) {
	span := w.module.WithComments(statement.Span)
	w.edits.Replace(edit.Moved, span)
	w.hoistedSpans = append(w.hoistedSpans, span)
}

// earlyUses knows which functions a module may use before their declarations.
type earlyUses struct {
	// hasRunCode reports that a statement so far may have called something.
	hasRunCode bool
	uses       []usage // by slot
}

// A usage is where a top-level symbol is used.
type usage struct {
	// firstRun is its first use in top-level code; firstDeferred and lastDeferred are in functions.
	firstRun, firstDeferred, lastDeferred syntax.Pos
}

func (e *earlyUses) has(m *module, symbol scope.SymbolID, function syntax.Span) bool {
	if e.uses == nil {
		e.find(m)
	}
	use := e.uses[m.Scopes.Symbols[symbol].Slot]
	return use.firstRun < function.Start || e.hasRunCode && (use.firstDeferred < function.Start || use.lastDeferred >= function.End)
}

func (e *earlyUses) find(m *module) {
	e.uses = slices.Repeat([]usage{{math.MaxInt32, math.MaxInt32, -1}}, len(m.Bound))
	for i, reference := range m.Scopes.References {
		symbol, use := &m.Scopes.Symbols[reference.Symbol], &m.Uses[i]
		if symbol.Scope != scope.Top || use.Is(analyze.Exported|analyze.Declared) {
			continue
		}
		if u := &e.uses[symbol.Slot]; use.Is(analyze.Deferred) {
			u.firstDeferred, u.lastDeferred = min(u.firstDeferred, use.Start), use.Start
		} else {
			u.firstRun = min(u.firstRun, use.Start)
		}
	}
}

// planAnonymousDefault gives "export default" of an expression, or of a declaration with no name, a variable.
func (w *writer) planAnonymousDefault(statement *syntax.Node) {
	m := w.module
	value := m.Tree.At(statement.A)
	keywords := syntax.Span{Start: statement.Start, End: w.defaultKeywordEnd(statement)}
	isDeclaration := value.Kind == syntax.FunctionDecl || value.Kind == syntax.ClassDecl
	// A class can read its own name while it is defined.
	keepsName := (isDeclaration || m.IsAnonymous(statement.A)) && (w.isNameVisible(m.Default) || w.isClass(statement.A))
	if value.Kind == syntax.FunctionDecl && (!keepsName || w.IsCyclic && !m.isWrapped) {
		if keepsName && m.keeps(value.Start) {
			w.nameLater(m.Default, "default")
		}
		w.eraseKeywords(keywords.Start, keywords.End)
		w.insertFunctionName(value)
		return
	}

	w.edits.Replace(edit.Expression, keywords, edit.TextAt(w.constant()+" ", statement.Start), edit.Variable(m.Default, statement.Start), edit.Text(" ="))
	if isDeclaration {
		w.edits.Replace(edit.Semicolon, value.Span, edit.Source(value.Span), edit.Text(";"))
	}
	if keepsName {
		w.keepName(statement.A, "default", !m.isWrapped)
	}
	if value.Kind == syntax.FunctionDecl && m.keeps(value.Start) && (m.mayBeCalledEarly || m.isWrapped && m.IsCyclic()) {
		w.hoist(statement)
	}
}

func (w *writer) isClass(value syntax.NodeID) bool {
	kind := w.module.Tree.At(w.module.Tree.Unwrap(value)).Kind
	return kind == syntax.ClassDecl || kind == syntax.ClassExpr
}

// insertFunctionName names an anonymous declaration after the module's default variable.
func (w *writer) insertFunctionName(function *syntax.Node) {
	token, last := w.module.TokenAt(function.Start), "function"
	if function.Is(syntax.Async) {
		token++
	}
	if function.Is(syntax.Generator) {
		token, last = token+1, "*"
	}
	start := w.module.Tree.Tokens[token]
	w.edits.Replace(edit.Expression, syntax.Span{Start: start, End: skip(w.src, start+syntax.Pos(len(last)), " ")},
		edit.TextAt(last+" ", start), edit.Variable(w.module.Default, edit.Nowhere))
}

// planNamings keeps the names that anonymous functions take from renamed variables.
func (w *writer) planNamings() {
	m := w.module
	for _, naming := range m.Namings {
		use, symbol := &m.Uses[naming.Use], m.Symbol(naming.Use)
		isRespelled := w.spellings[symbol] != "" || use.Is(analyze.Written) && w.isObserved(symbol)
		if isRespelled && (w.isNameVisible(symbol) || w.isClass(naming.Value) || use.Is(analyze.Written)) {
			w.keepName(naming.Value, m.Tree.Names.Text(m.Tree.At(use.Node).Name()), !m.isWrapped && m.Scopes.References[naming.Use].Scope == scope.Top)
		}
	}
}

// keepName makes a function the value of a property, which names it. Bundlers
// take { f: … }.f for an effect, so where they may shake it is a pure call.
func (w *writer) keepName(function syntax.NodeID, name string, isTopLevel bool) {
	span := w.module.Tree.At(function).Span
	switch {
	case w.ES5 && name == "__proto__":
	case isTopLevel && !w.ES5:
		w.edits.Wrap(edit.Naming, span, "/*#__PURE__*/ Reflect.get({ "+ownKey(name)+": ", " }, "+syntax.Quote(name)+")")
	default:
		w.edits.Wrap(edit.Naming, span, "{ "+ownKey(name)+": ", " }"+member(name))
	}
}
