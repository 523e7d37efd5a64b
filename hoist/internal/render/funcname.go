package render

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
func (p *planner) planDeclaration(statement, declaration *syntax.Node, early *earlyUses) {
	var identifier syntax.NodeID
	switch declaration.Kind {
	case syntax.ClassDecl:
		identifier = declaration.Class().Name
	case syntax.FunctionDecl:
		identifier = declaration.Function().Name
	default:
		return
	}
	m := p.module
	symbol, name := m.SymbolOf(identifier), m.Tree.At(identifier).Span
	if p.names[symbol] == "" || !m.Keeps(name.Start) {
		return
	}
	keyword := "let "
	if declaration.Kind == syntax.FunctionDecl {
		if !p.isNameVisible(symbol) {
			return
		}
		if m.scope.chunk.IsCyclic {
			p.nameLater(symbol, m.Tree.Names.Text(m.Tree.At(identifier).Name()))
			return
		}
		keyword = "var "
		if m.MayBeCalledEarly || early.has(m, symbol, declaration.Span) {
			p.hoist(statement)
		}
	}
	p.edits.Replace(edit.Naming, declaration.Span,
		edit.TextAt(keyword, declaration.Start), edit.Variable(symbol, name.Start), edit.Text(" = "), edit.Source(declaration.Span), edit.Text(";"))
	p.edits.Replace(edit.Expression, name, edit.TextAt(m.Tree.Text(name), name.Start))
}

// nameLater lets a function stay a declaration, which another file in a cycle can call before this one runs.
func (p *planner) nameLater(symbol scope.SymbolID, name string) {
	holder := "Reflect"
	if p.options.Style.IsES5() {
		holder = "Object"
	}
	p.nameStatements = append(p.nameStatements, holder+".defineProperty("+p.nameOf(symbol)+`, "name", { value: `+syntax.Quote(name)+" });\n")
}

// isNameVisible reports whether any code can read the name of the function in a variable.
func (p *planner) isNameVisible(symbol scope.SymbolID) bool {
	id := p.module.BindingOf(symbol)
	return id == link.NoBinding || p.module.scope.program.Live.Bindings[id].IsObserved
}

// hoist moves a statement to where its function declaration would have been initialised.
func (p *planner) hoist(statement *syntax.Node) {
	span := p.module.WithComments(statement.Span)
	p.edits.Replace(edit.Moved, span)
	p.hoistedSpans = append(p.hoistedSpans, span)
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

func (e *earlyUses) has(m *Module, symbol scope.SymbolID, function syntax.Span) bool {
	if e.uses == nil {
		e.find(m)
	}
	use := e.uses[m.Scopes.Symbols[symbol].Slot]
	return use.firstRun < function.Start || e.hasRunCode && (use.firstDeferred < function.Start || use.lastDeferred >= function.End)
}

func (e *earlyUses) find(m *Module) {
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
func (p *planner) planAnonymousDefault(statement *syntax.Node) {
	m := p.module
	value := m.Tree.At(statement.Export().Value)
	keywords := m.Tree.ExportKeywords(statement)
	isDeclaration := value.Kind == syntax.FunctionDecl || value.Kind == syntax.ClassDecl
	// A class can read its own name while it is defined.
	keepsName := (isDeclaration || m.IsAnonymous(statement.Export().Value)) && (p.isNameVisible(m.Default) || p.isClass(statement.Export().Value))
	if value.Kind == syntax.FunctionDecl && (!keepsName || m.scope.chunk.IsCyclic && !m.IsWrapped) {
		if keepsName && m.Keeps(value.Start) {
			p.nameLater(m.Default, "default")
		}
		p.eraseKeywords(keywords.Start, keywords.End)
		p.insertFunctionName(value)
		return
	}

	p.edits.Replace(edit.Expression, keywords, edit.TextAt(p.options.Style.Const()+" ", statement.Start), edit.Variable(m.Default, statement.Start), edit.Text(" ="))
	if isDeclaration {
		p.edits.Replace(edit.Semicolon, value.Span, edit.Source(value.Span), edit.Text(";"))
	}
	if keepsName {
		p.keepName(statement.Export().Value, "default", !m.IsWrapped)
	}
	if value.Kind == syntax.FunctionDecl && m.Keeps(value.Start) && (m.MayBeCalledEarly || m.IsWrapped && m.IsCyclic()) {
		p.hoist(statement)
	}
}

func (p *planner) isClass(value syntax.NodeID) bool {
	kind := p.module.Tree.At(p.module.Tree.Unwrap(value)).Kind
	return kind == syntax.ClassDecl || kind == syntax.ClassExpr
}

// insertFunctionName names an anonymous declaration after the module's default variable.
func (p *planner) insertFunctionName(function *syntax.Node) {
	token, last := p.module.TokenAt(function.Start), "function"
	if function.Is(syntax.Async) {
		token++
	}
	if function.Is(syntax.Generator) {
		token, last = token+1, "*"
	}
	start := p.module.Tree.Tokens[token]
	p.edits.Replace(edit.Expression, syntax.Span{Start: start, End: skip(p.module.File.Text, start+syntax.Pos(len(last)), " ")},
		edit.TextAt(last+" ", start), edit.Variable(p.module.Default, edit.Nowhere))
}

// planNamings keeps the names that anonymous functions take from renamed variables.
func (p *planner) planNamings() {
	m := p.module
	for _, naming := range m.Namings {
		use, symbol := &m.Uses[naming.Use], m.Symbol(naming.Use)
		isRenamed := p.names[symbol] != "" || use.Is(analyze.Written) && p.isObserved(symbol)
		if isRenamed && (p.isNameVisible(symbol) || p.isClass(naming.Value) || use.Is(analyze.Written)) {
			p.keepName(naming.Value, m.Tree.Names.Text(m.Tree.At(use.Node).Name()), !m.IsWrapped && m.Scopes.References[naming.Use].Scope == scope.Top)
		}
	}
}

// keepName makes a function the value of a property, which names it. Bundlers
// take { f: … }.f for an effect, so where they may shake it is a pure call.
func (p *planner) keepName(function syntax.NodeID, name string, isTopLevel bool) {
	span := p.module.Tree.At(function).Span
	switch {
	case p.options.Style.IsES5() && name == "__proto__":
	case isTopLevel && !p.options.Style.IsES5():
		p.edits.Wrap(edit.Naming, span, "/*#__PURE__*/ Reflect.get({ "+OwnKey(name)+": ", " }, "+syntax.Quote(name)+")")
	default:
		p.edits.Wrap(edit.Naming, span, "{ "+OwnKey(name)+": ", " }"+Member(name))
	}
}
