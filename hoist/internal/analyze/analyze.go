package analyze

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// Options are the settings that change what a module means.
type Options struct {
	Defines    *Defines
	TypeScript TypeScript
	// DeclaredEnums, if not nil, has the values of the const enums that only declaration files hold.
	DeclaredEnums interface {
		// Value returns that of a path such as ["Level", "Warn"] among a module's exports. It may be unknown.
		Value(specifier string, path []string) eval.Value
		// Erased reports whether an export is a type or a const enum, and returns the latter as a module.
		Erased(specifier, name string) (standIn string, isErased bool)
	}
}

// An Analyzer analyzes one module at a time. It keeps its buffers, so reuse it.
// The zero value is ready to use.
type Analyzer struct {
	scopes scope.Builder
	// These grow here, and each Info gets a copy of just the right size.
	uses         []Use
	facts        []eval.Fact
	scopeNodes   []syntax.NodeID
	branches     []Branch
	exports      []Export
	unterminated []syntax.Span
	// widened holds the uses whose members go on outside parentheses or casts, with that Outer. Defines need them.
	widened []Use
	// spine holds the nodes of the chains being walked.
	spine []syntax.NodeID
}

// A walker is the state of one walk.
type walker struct {
	*Analyzer
	Draft
	options Options
	nodes   []syntax.Node
	file    *diag.File
	log     *diag.Log
	context
	// lastCalled is the last operand that was seen to be called on the spot.
	lastCalled syntax.NodeID
	typedWalk
	// lastStatement is the last expression statement that was begun.
	lastStatement syntax.NodeID
	// lastBody is the last statement that was begun outside any list, and lastElse the last one after "else".
	lastBody, lastElse syntax.NodeID
	// guardEnd is the end of the last "this && this.__helper".
	guardEnd syntax.Pos
}

// A context is what the walk knows about the code around a node.
type context struct {
	deferred Role // Deferred or 0
	// receiver is the function or class member that "this" belongs to.
	receiver syntax.NodeID
	// receiverIsCalled reports that receiver is called on the spot, so with no object.
	receiverIsCalled bool
	strict           bool
	// parameterDecorators holds those of the method being walked that are yet to come.
	parameterDecorators syntax.NodeID
	inTry               bool
}

// Analyze binds a tree and reports the early errors that need scopes.
func (a *Analyzer) Analyze(tree *syntax.Tree, file *diag.File, options Options, log *diag.Log) Draft {
	w := a.walk(tree, file, options, log)
	if a.branches != nil { // A large tree has taken the buffer over.
		w.Branches = slices.Clone(a.branches)
	}
	for _, class := range w.decoratedClasses {
		w.bindDecorated(class)
	}
	if options.TypeScript.Enabled || options.TypeScript.AllowsJSX {
		w.finishTyped()
	}
	slices.Sort(w.ThisUsers)
	w.findWrites()
	w.judgeContainers()
	w.findReservedNames()
	w.applyDefines()
	w.finishExports()
	w.finishRequests()
	return w.Draft
}

// Bind is the part of [Analyzer.Analyze] that serves the minifier: it binds the names of JavaScript, and
// finds the writes. It reports nothing, since a name declared twice fails alike under any spelling.
func (a *Analyzer) Bind(tree *syntax.Tree) *Info {
	w := a.walk(tree, &diag.File{Text: tree.Source}, Options{}, new(diag.Log))
	w.Branches = nil
	w.findWrites()
	return w.Info
}

func (a *Analyzer) walk(tree *syntax.Tree, file *diag.File, options Options, log *diag.Log) *walker {
	info := &Info{Code: eval.Code{Tree: tree}}
	w := &walker{Analyzer: a, Draft: Draft{info}, options: options, nodes: tree.Nodes, file: file, log: log}
	if options.TypeScript.Enabled || options.TypeScript.AllowsJSX {
		w.beginTyped()
	}
	w.strict = tree.IsStrict

	top := scope.Function // CommonJS is a function's body.
	if tree.IsModule {
		top = scope.Module
	}
	isLarge := len(tree.Nodes) > largeTree
	if isLarge {
		a.reserve(tree)
	}
	a.scopes.Begin(top)
	a.uses, a.branches, a.widened = a.uses[:0], a.branches[:0], a.widened[:0]
	a.facts = append(a.facts[:0], eval.Fact{})
	a.scopeNodes = append(a.scopeNodes[:0], syntax.None, syntax.None)
	info.Exports, info.Unterminated = a.exports[:0], a.unterminated[:0]
	w.statements(tree.Body)
	a.exports, a.unterminated = info.Exports, info.Unterminated
	info.Exports, info.Unterminated = append([]Export(nil), a.exports...), append([]syntax.Span(nil), a.unterminated...)

	info.Scopes = a.scopes.Finish()
	a.facts = append(a.facts, make([]eval.Fact, len(info.Scopes.Symbols)-len(a.facts))...)
	info.Uses, info.Facts, info.ScopeNodes, info.Branches = a.uses, a.facts, a.scopeNodes, a.branches
	if isLarge { // The info takes the buffers over.
		a.uses, a.facts, a.scopeNodes, a.branches = nil, nil, nil, nil
	} else {
		info.Uses, info.Facts = slices.Clone(a.uses), slices.Clone(a.facts)
		info.ScopeNodes = slices.Clone(a.scopeNodes)
	}
	return w
}

// largeTree is the number of nodes from which a module gets buffers of its own.
const largeTree = 1 << 15

// reserve sizes the buffers for a large tree, since growing them would take five times their memory.
func (a *Analyzer) reserve(tree *syntax.Tree) {
	var counts [256]int
	for i := range tree.Nodes {
		counts[tree.Nodes[i].Kind]++
	}
	uses := counts[syntax.Identifier] + 1
	scopes := counts[syntax.Block] + counts[syntax.Arrow] + counts[syntax.For] + counts[syntax.ForOf] + counts[syntax.Switch]
	symbols := min(uses, counts[syntax.Declarator]+3*(counts[syntax.FunctionDecl]+counts[syntax.FunctionExpr]+counts[syntax.Arrow]))
	a.scopes.Reserve(scopes, symbols, uses)
	a.uses, a.facts, a.scopeNodes = make([]Use, 0, uses), make([]eval.Fact, 0, symbols), make([]syntax.NodeID, 0, scopes)
	a.branches = make([]Branch, 0, counts[syntax.If]+counts[syntax.Conditional]+counts[syntax.Binary]/2)
}

func (w *walker) errorf(node syntax.NodeID, format string, args ...any) *diag.Message {
	return w.log.Errorf(w.file, w.nodes[node].Span, format, args...)
}

func (w *walker) enter(kind scope.Kind, node syntax.NodeID) {
	w.scopes.Enter(kind)
	w.scopeNodes = append(w.scopeNodes, node)
}

func (w *walker) leave() { w.scopes.Leave() }

// use records an Identifier.
func (w *walker) use(identifier, outer syntax.NodeID, role Role) {
	n := &w.nodes[identifier]
	n.Identifier().Reference = int32(len(w.uses))
	w.scopes.Refer(scope.Name(n.Name()))
	w.uses = append(w.uses, Use{n.Start, identifier, outer, role | w.deferred})
}

// declare declares an Identifier's name on behalf of the node by. It records no use.
func (w *walker) declare(identifier syntax.NodeID, declaration scope.Declaration, by syntax.NodeID) scope.SymbolID {
	name := w.nodes[identifier].Name()
	symbol, ok := w.scopes.Declare(scope.Name(name), declaration)
	switch {
	case int(symbol) == len(w.facts):
		w.facts = append(w.facts, eval.Fact{Node: by})
	case ok || declaration == scope.Parameter && w.allowsDuplicateParameters(by):
		w.facts[symbol].Reassigned = true
	default:
		line, _ := new(diag.Locator).Locate(w.file, w.nodes[w.facts[symbol].Node].Start)
		w.errorf(identifier, "%q is already declared", w.Tree.Names.Text(name)).Note("the first declaration starts on line %d", line)
	}
	return symbol
}

// findWrites marks the reassigned symbols, and refuses writes to imports.
func (w *walker) findWrites() {
	for i := range w.Uses {
		use := &w.Uses[i]
		if !use.IsBare(Written) {
			if use.Is(Written) && w.Tree.Member(use.Outer).Object == use.Node && w.isNamespaceImport(w.Symbol(UseID(i))) {
				w.log.Warnf(w.file, w.nodes[use.Outer].Span, "the namespace of a module cannot be changed, so this throws")
			}
			continue
		}
		symbol := w.Symbol(UseID(i))
		w.Facts[symbol].Reassigned = true
		if w.Scopes.Symbols[symbol].Declaration == scope.Import {
			w.errorf(use.Node, "cannot assign to %q, which is an import", w.Name(symbol)).
				Note("only the module that exports a variable can change it; export a function that does so")
		}
	}
	for id := range w.Scopes.Symbols {
		if tied := w.Scopes.Symbols[id].Tied; tied != 0 {
			w.Facts[id].Reassigned, w.Facts[tied].Reassigned = true, true
		}
	}

	w.Evals = slices.DeleteFunc(w.Evals, func(call syntax.NodeID) bool {
		return !w.IsGlobal(w.Tree.Unwrap(w.Tree.Call(call).Callee), syntax.NameEval)
	})
	if len(w.Evals) > 0 {
		for id, symbol := range w.Scopes.Symbols {
			if symbol.Declaration != scope.Const && symbol.Declaration != scope.Import {
				w.Facts[id].Reassigned = true
			}
		}
	}
}

func (w *walker) isNamespaceImport(symbol scope.SymbolID) bool {
	return w.Tree.IsModule && w.Scopes.Symbols[symbol].Declaration == scope.Import && w.Imports[w.Facts[symbol].Import].IsNamespace
}

// GeneratedPrefix starts the names of the bundler's own runtime and helpers.
const GeneratedPrefix = "__feopack"

// findReservedNames lists the names that a generated one might equal, such as "a$1".
func (w *walker) findReservedNames() {
	for id := 1; id < len(w.Scopes.Symbols); id++ {
		name := w.Name(scope.SymbolID(id))
		last := name[len(name)-1]
		if '0' <= last && last <= '9' && strings.Contains(name, "$") || strings.HasPrefix(name, GeneratedPrefix) {
			w.ReservedNames = append(w.ReservedNames, name)
		}
	}
}
