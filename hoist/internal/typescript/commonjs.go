package typescript

import (
	"path"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/rename"
	"github.com/feopack-flat/feopack-flat/scope"
)

// commonJS lowers the module syntax of a CommonJS file, so that later stages see none.
//
//	import { a } from "./dep.cjs"; export const b = a();
//	exportAll(exports, { b: function () { return b; } }); const dep_1 = require("./dep.cjs"); const b = (0, dep_1.a)();
func (p *planner) commonJS() {
	p.exportAssign()
	objects := p.requireModules()
	p.redirectImports(objects)
	p.defineExports(objects)

	for _, n := range p.Tree.List(p.Tree.Body) {
		switch n.Kind {
		case syntax.Import, syntax.ExportList:
			n.Kind, n.Flags = syntax.TypeStatement, 0
		case syntax.ExportDecl:
			p.Edits.Erase(span(n.Start, p.nodes[n.Export().Value].Start))
		case syntax.ExportDefault:
			p.exportDefault(n)
		}
	}
	p.Imports, p.Exports, p.Stars, p.Default = nil, nil, nil, 0
}

// global returns one of the names that CommonJS provides.
func (p *planner) global(name syntax.Name) scope.SymbolID {
	if symbol := p.Scopes.Lookup(scope.Name(name), scope.Top); symbol != 0 {
		return symbol
	}
	p.Facts = append(p.Facts, eval.Fact{})
	return p.Scopes.Add(scope.Name(name), scope.Global, scope.Outside)
}

// requireModules makes a require() of each import, and returns the variable of each request that needs one.
func (p *planner) requireModules() []scope.SymbolID {
	objects, needsDefault := make([]scope.SymbolID, len(p.Requests)), make([]bool, len(p.Requests))
	for _, record := range p.Imports {
		if record.IsNamespace {
			objects[record.Request] = record.Symbol
		}
	}
	note := func(from analyze.Import) {
		if from.Request == analyze.NoRequest {
			return
		}
		if objects[from.Request] == 0 {
			file := path.Base(p.Requests[from.Request].Specifier)
			objects[from.Request] = p.NewSymbol(rename.Identifier(strings.TrimSuffix(file, path.Ext(file)))+"_1", scope.Top)
		}
		needsDefault[from.Request] = needsDefault[from.Request] || from.IsNamespace || from.Name == "default"
	}
	for _, record := range p.Imports {
		note(record)
	}
	for i := range p.Exports {
		note(p.Exports[i].From)
	}

	for i := range p.Requests {
		request := &p.Requests[i]
		if request.Kind != analyze.StaticImport {
			continue
		}
		request.Kind, request.Attributes = analyze.Require, syntax.None
		p.global(syntax.NameRequire)
		n, module := &p.nodes[request.Node], edit.Source(request.Span)
		at := request.Span.Start
		if objects[i] != 0 {
			p.textAt("const ", at).variable(objects[i], at).text(" = ")
		}
		switch {
		case needsDefault[i] && !p.ImportsAsRequired:
			p.helper("importAll", at).text("(").add(module).text(");")
		case n.Kind == syntax.ExportStar:
			p.helper("exportStar", at).text("(").variable(p.global(syntax.NameExports), at).text(", ").add(module).text(");")
		default:
			p.add(module).text(";")
		}
		if request.Node == syntax.None { // the JSX runtime
			p.addPrologue()
			continue
		}
		p.replace(edit.Statement, n.Span)
		becomeRequire(n)
	}
	return objects
}

// becomeRequire makes an ImportRequire that declares nothing of a statement that has a source.
func becomeRequire(n *syntax.Node) {
	var source syntax.NodeID
	switch n.Kind {
	case syntax.Import:
		source = n.Import().Source
	case syntax.ExportList:
		source = n.ExportList().Source
	case syntax.ExportStar:
		source = n.ExportStar().Source
	}
	n.Kind, n.Flags, n.ImportEquals().Local, n.ImportEquals().Value = syntax.ImportRequire, 0, syntax.None, source
}

func (p *planner) addPrologue() {
	p.Prologue = slices.Concat(p.Prologue, p.text("\n").pieces)
	p.pieces = p.pieces[:0]
}

func (p *planner) redirectImports(objects []scope.SymbolID) {
	if len(p.Imports) == 0 {
		return
	}
	p.detached = symbolSet{}
	for id := range p.Uses {
		symbol := p.Symbol(analyze.UseID(id))
		if p.Scopes.Symbols[symbol].Declaration != scope.Import {
			continue
		}
		if record := p.Imports[p.Facts[symbol].Import]; !record.IsNamespace {
			p.detached[objects[record.Request]] = true
			p.Redirect(analyze.UseID(id), objects[record.Request], record.Name)
		}
	}
	for _, record := range p.Imports {
		p.Scopes.Symbols[record.Symbol].Declaration = scope.Const
	}
}

// defineExports makes getters before any code runs, so that exports are live and cycles see hoisted functions.
func (p *planner) defineExports(objects []scope.SymbolID) {
	if len(p.Exports)+len(p.Stars) == 0 {
		return
	}
	p.LoweredStars = p.Stars
	p.helper("exportAll", edit.Nowhere).text("(").variable(p.global(syntax.NameExports), edit.Nowhere).text(", {")
	separator := "\n  "
	for i := range p.Exports {
		export := &p.Exports[i]
		p.LoweredExports = append(p.LoweredExports, export.Name)
		if export.From.Request == analyze.NoRequest && export.Symbol == p.Default {
			continue
		}
		at := export.Span.Start
		p.text(separator).key(export.Name, at).text(": function () { return ")
		if export.From.Request == analyze.NoRequest {
			p.variable(export.Symbol, at)
		} else if export.From.IsNamespace {
			p.variable(objects[export.From.Request], at)
		} else {
			p.variable(objects[export.From.Request], at).member(export.From.Name, at)
		}
		p.text("; }")
		separator = ",\n  "
	}
	p.text("\n});").addPrologue()
}

func (p *planner) exportDefault(n *syntax.Node) {
	value := &p.nodes[n.Export().Value]
	if p.NameOf(n.Export().Value) != syntax.None {
		n.Kind = syntax.ExportDecl
		p.Edits.Erase(span(n.Start, value.Start))
		return
	}
	n.Kind = syntax.ExportAssign
	p.variable(p.global(syntax.NameExports), n.Start).text(".default = ").node(n.Export().Value).text(";").replace(edit.Statement, n.Span)
}

// exportAssign sets module.exports after the last statement, wherever "export =" stands.
func (p *planner) exportAssign() {
	var n, last *syntax.Node
	for _, statement := range p.Tree.List(p.Tree.Body) {
		switch statement.Kind {
		case syntax.TypeStatement, syntax.Import, syntax.ExportList:
			continue
		case syntax.ExportAssign:
			n = statement
		}
		last = statement
	}
	if n == nil {
		return
	}
	if n != last {
		p.Edits.Replace(edit.Moved, n.Span)
		p.add(edit.Source(last.Span)).text("\n")
	}
	p.variable(p.global(syntax.NameModule), n.Start).text(".exports = ").node(n.Export().Value).text(";")
	p.replace(edit.Statement, last.Span)
}
