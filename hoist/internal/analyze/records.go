package analyze

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A RequestID indexes [Info.Requests].
type RequestID int32

// NoRequest is the request of an export that the module declares itself.
const NoRequest RequestID = -1

// A RequestKind is a way to ask for a module.
type RequestKind uint8

const (
	StaticImport  RequestKind = iota // import … from, export … from
	DynamicImport                    // import()
	Require                          // require(), in CommonJS
	// Dropped is a request that is never made, so it is not resolved: it is in
	// a dead branch, or imports nothing but types.
	Dropped
)

// A Request is one place where a module asks for another.
type Request struct {
	Kind RequestKind
	// InTry reports that a try statement would catch its failure.
	InTry     bool
	Specifier string
	// Span is the specifier's, and Node is the statement or the call.
	Span syntax.Span
	Node syntax.NodeID
	// Attributes is the Object after "with", if there is one.
	Attributes syntax.NodeID
	// StandIn, unless it is empty, is the TypeScript of a module to load instead.
	StandIn string
}

// An Import is one name that a module takes from another.
type Import struct {
	Symbol  scope.SymbolID
	Request RequestID
	// Name is the export's name, unless the import is the whole namespace.
	Name        string
	IsNamespace bool
	Span        syntax.Span
}

// An Export is one name that a module offers. It is either a variable of the
// module, or forwards an import.
type Export struct {
	Name string
	Span syntax.Span
	// Symbol is the variable, if From.Request is NoRequest.
	Symbol scope.SymbolID
	From   Import

	local syntax.NodeID // the Identifier, until the walk has resolved it
}

func (w *walker) staticRequest(statement, source, attributes syntax.NodeID) RequestID {
	w.Requests = append(w.Requests, Request{Specifier: w.Tree.StringValue(source), Span: w.nodes[source].Span, Node: statement, Attributes: attributes})
	return RequestID(len(w.Requests) - 1)
}

// callRequest records an import() or a require(). Its specifier may be a
// constant expression, so it is read after the walk.
func (w *walker) callRequest(kind RequestKind, call, argument syntax.NodeID) {
	w.Requests = append(w.Requests, Request{Kind: kind, InTry: w.inTry, Span: w.nodes[argument].Span, Node: call})
}

func (w *walker) importDeclaration(id syntax.NodeID) {
	n := w.Tree.Import(id)
	request := w.staticRequest(id, n.Source, n.Attributes)
	for by, specifier := range w.Tree.List(n.Specifiers) {
		record, local := Import{Request: request, Span: specifier.Span}, w.NameOf(by)
		switch specifier.Kind {
		case syntax.ImportDefault:
			record.Name = "default"
		case syntax.ImportNamespace:
			record.IsNamespace = true
		default:
			name := specifier.ImportNamed().Imported
			record.Name, record.Span = w.Tree.StringValue(name), w.nodes[name].Span
		}
		if w.elidesImports {
			w.offered = append(w.offered, offer{record, w.nodes[local].Name(), by})
			continue
		}
		record.Symbol = w.declare(local, scope.Import, by)
		w.facts[record.Symbol].Import = int32(len(w.Imports))
		w.Imports = append(w.Imports, record)
	}
}

// exportLocal exports the variable that an Identifier means, under the text of name.
func (w *walker) exportLocal(local, name syntax.NodeID) {
	w.Exports = append(w.Exports, Export{Name: w.Tree.StringValue(name), Span: w.nodes[name].Span, local: local, From: Import{Request: NoRequest}})
}

func (w *walker) exportDeclaration(declaration syntax.NodeID) {
	if w.scopes.Current() != scope.Top {
		w.namespaceExport(declaration)
		return
	}
	w.statement(declaration)
	w.EachBoundName(declaration, func(name syntax.NodeID) { w.exportLocal(name, name) })
}

func (w *walker) exportDefault(id syntax.NodeID) {
	n := w.Tree.Export(id)
	export := Export{Name: "default", Span: syntax.Span{Start: n.Start, End: w.nodes[n.Value].Start}, From: Import{Request: NoRequest}}
	declaration := scope.Const
	switch w.Tree.Kind(n.Value) {
	case syntax.FunctionDecl:
		declaration, export.local = scope.FunctionName, w.NameOf(n.Value)
		w.statement(n.Value)
	case syntax.ClassDecl:
		declaration, export.local = scope.Class, w.NameOf(n.Value)
		w.statement(n.Value)
	default:
		w.expression(n.Value, 0)
	}
	if export.local == syntax.None {
		// A second default export is reported as a duplicate export, not here.
		w.Default, _ = w.scopes.Declare(scope.Name(syntax.NameDefault), declaration)
		if int(w.Default) == len(w.facts) {
			w.facts = append(w.facts, eval.Fact{Node: id})
		}
		export.Symbol = w.Default
	}
	w.Exports = append(w.Exports, export)
}

func (w *walker) exportList(id syntax.NodeID) {
	n, request := w.Tree.ExportList(id), NoRequest
	if n.Source != syntax.None {
		request = w.staticRequest(id, n.Source, n.Attributes)
	}
	for _, specifier := range w.Tree.List(n.Specifiers) {
		local, exported := specifier.ExportNamed().Local, specifier.ExportNamed().Exported
		if request != NoRequest {
			from := Import{Request: request, Name: w.Tree.StringValue(local), Span: w.nodes[local].Span}
			w.Exports = append(w.Exports, Export{Name: w.Tree.StringValue(exported), Span: w.nodes[exported].Span, From: from})
		} else if _, isErased := w.erasedNames[w.nodes[local].Name()]; isErased {
			w.exportType(w.Tree.StringValue(exported))
		} else {
			w.use(local, local, Exported)
			w.exportLocal(local, exported)
		}
	}
}

func (w *walker) exportStar(id syntax.NodeID) {
	n := w.Tree.ExportStar(id)
	request, name := w.staticRequest(id, n.Source, n.Attributes), n.Exported
	if name == syntax.None {
		w.Stars = append(w.Stars, request)
		return
	}
	span := w.nodes[name].Span
	w.Exports = append(w.Exports, Export{Name: w.Tree.StringValue(name), Span: span, From: Import{Request: request, IsNamespace: true, Span: span}})
}

// finishExports ties each export to its variable or import, and sorts them by name.
func (w *walker) finishExports() {
	for i := range w.Exports {
		export := &w.Exports[i]
		if export.local == syntax.None {
			continue
		}
		export.Symbol = w.SymbolOf(export.local)
		switch w.Scopes.Symbols[export.Symbol].Declaration {
		case scope.Import:
			export.From = w.Imports[w.Facts[export.Symbol].Import]
		case scope.Global:
			w.errorf(export.local, "cannot export %q, which this module does not declare", w.Name(export.Symbol)).
				Suggest(w.Name(export.Symbol), w.topLevelNames())
		}
	}
	slices.SortStableFunc(w.Exports, func(a, b Export) int { return strings.Compare(a.Name, b.Name) })
	if len(w.Containers) > 0 {
		w.Exports = slices.CompactFunc(w.Exports, w.isMergedExport)
	}
	for i := 1; i < len(w.Exports); i++ {
		if export := &w.Exports[i]; export.Name == w.Exports[i-1].Name {
			w.log.Errorf(w.file, export.Span, "%q is exported twice", export.Name)
		}
	}
}

func (w *walker) topLevelNames() []string {
	names := make([]string, len(w.Scopes.TopLevel))
	for i, symbol := range w.Scopes.TopLevel {
		names[i] = w.Name(symbol)
	}
	return names
}

// finishRequests reads the specifier of each import() and require(), and drops
// those that are never made.
func (w *walker) finishRequests() {
	var calls []*Request
	var places []syntax.Pos
	for i := range w.Requests {
		if n := &w.nodes[w.Requests[i].Node]; n.Kind == syntax.Call || n.Kind == syntax.ImportCall {
			calls, places = append(calls, &w.Requests[i]), append(places, n.Start)
		}
	}
	if calls == nil {
		return
	}
	slices.Sort(places)
	evaluator, dead := eval.Evaluator{Code: &w.Code}, w.deadBranches(places)
	for _, request := range calls {
		call := &w.nodes[request.Node]
		argument := call.ImportCall().Specifier
		if request.Kind == Require {
			argument = call.Call().Arguments
		}
		switch specifier := evaluator.Value(argument); {
		case request.Kind == Require && !w.IsGlobal(w.Tree.Unwrap(call.Call().Callee), syntax.NameRequire), Covers(dead, call.Start):
			request.Kind = Dropped
		case specifier.Kind != eval.String || request.Kind == Require && w.nodes[argument].Next != syntax.None:
			request.Kind = Dropped
			w.ComputedRequests = append(w.ComputedRequests, request.Node)
		default:
			request.Specifier = specifier.Text
		}
	}
}

// Covers reports whether one of the spans, which are in order and apart, holds a place.
func Covers(spans []syntax.Span, pos syntax.Pos) bool {
	i, found := slices.BinarySearchFunc(spans, pos, func(span syntax.Span, pos syntax.Pos) int { return int(span.Start - pos) })
	return found || i > 0 && pos < spans[i-1].End
}
