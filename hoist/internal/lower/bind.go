package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A binder finds the variables of a top-level statement. By then that is ES5 but
// for let, const, patterns in declarations and assignments, generators and arrows.
type binder struct {
	*lowerer
	builder *scope.Builder
	table   *scope.Table
	// The table has small numbers for names, since it takes room for each up to the highest.
	numbers map[syntax.Name]scope.Name
	names   []syntax.Name

	// occurrences goes with the table's References, and scopes with its Scopes.
	occurrences []occurrence
	scopes      []surroundings
	here        surroundings
	loops       map[nodeID]*loop
	evals       []directEval
}

// An occurrence is an Identifier.
type occurrence struct {
	node nodeID
	role role
	// value links to the expression that is assigned to it, which may take its name.
	value *nodeID
}

type role uint8

const (
	read role = iota
	written
	// declared is where a variable gets its first value. It comes after that value's own occurrences.
	declared
	// functionName is the name of a function declaration.
	functionName
)

// surroundings describe where a scope is.
type surroundings struct {
	// loop is the innermost one in the same function, which makes the scope anew on each pass.
	loop *loop
	// isOuter reports a function whose vars other top-level statements can see, and span is that function.
	isOuter                   bool
	span                      syntax.Span
	isStrict, inWith, inArrow bool
}

type directEval struct {
	call    nodeID
	scope   scope.ID
	inArrow bool
}

func (l *lowerer) bindNames(program nodeID) *binder {
	b := &binder{
		lowerer: l, builder: &l.scopeBuilder, numbers: map[syntax.Name]scope.Name{}, loops: map[nodeID]*loop{},
		here: surroundings{isOuter: true, span: l.topScope, isStrict: l.isStrict},
	}
	b.builder.Begin(scope.Function)
	b.scopes = []surroundings{b.here, b.here}
	b.nodes(l.Block(program).Statements)
	b.table = b.builder.Finish()
	return b
}

func (b *binder) numberOf(id nodeID) scope.Name {
	name := b.At(id).Name()
	number, ok := b.numbers[name]
	if !ok {
		number = scope.Name(len(b.names))
		b.numbers[name], b.names = number, append(b.names, name)
	}
	return number
}

func (b *binder) occur(id nodeID, role role, value *nodeID) {
	b.builder.Refer(b.numberOf(id))
	b.occurrences = append(b.occurrences, occurrence{id, role, value})
}

func (b *binder) inScope(kind scope.Kind, do func()) {
	b.builder.Enter(kind)
	b.scopes = append(b.scopes, b.here)
	do()
	b.builder.Leave()
}

func (b *binder) nodes(first nodeID) {
	for id := range b.List(first) {
		b.node(id)
	}
}

func (b *binder) parts(n *syntax.Node) {
	for slot := range n.Parts() {
		b.nodes(*slot)
	}
}

func (b *binder) node(id nodeID) {
	switch n := b.At(id); n.Kind {
	case syntax.Identifier:
		b.occur(id, read, nil)
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		b.function(id)
	case syntax.Variables:
		for _, d := range b.List(n.Variables().Declarators) {
			b.nodes(d.Declarator().Value)
			b.target(d.Declarator().Target, declarations[n.Op], &d.Declarator().Value)
		}
	case syntax.Assign:
		b.nodes(n.Assign().Value)
		b.target(n.Assign().Target, scope.Global, &n.Assign().Value)
	case syntax.Update:
		b.target(n.Unary().Operand, scope.Global, nil)
	case syntax.Call:
		if b.isNamed(b.Unwrap(n.Call().Callee), syntax.NameEval) {
			b.evals = append(b.evals, directEval{id, b.builder.Current(), b.here.inArrow})
		}
		b.parts(n)
	case syntax.Block:
		b.inScope(scope.Block, func() { b.parts(n) })
	case syntax.Switch:
		b.node(n.Switch().Discriminant)
		b.inScope(scope.Block, func() { b.nodes(n.Switch().Cases) })
	case syntax.Catch:
		b.inScope(scope.Catch, func() {
			b.target(n.Catch().Parameter, scope.CatchName, nil)
			b.parts(b.At(n.Catch().Body))
		})
	case syntax.With:
		outer := b.here
		b.here.inWith = true
		b.parts(n)
		b.here = outer
	case syntax.For, syntax.ForIn, syntax.While, syntax.DoWhile:
		b.loopStatement(id)
	case syntax.If, syntax.Labeled:
		b.undoSloppyFunctions(id)
	case syntax.ExportList: // It reads nothing, and its variables are declared at the top level.
	case syntax.Import:
		b.Walk(id, func(id nodeID) bool {
			eachNameDeclaredBy(b.Tree, id, func(name nodeID) { b.target(name, scope.Import, nil) })
			return true
		})
	default:
		b.parts(n)
	}
}

var declarations = [256]scope.Declaration{syntax.Var: scope.Var, syntax.Let: scope.Let, syntax.Const: scope.Const}

// target binds a pattern or a target. With scope.Global, it is assigned and not declared.
func (b *binder) target(id nodeID, declaration scope.Declaration, value *nodeID) {
	switch n := b.At(id); n.Kind {
	case syntax.Identifier:
		if declaration == scope.Global {
			b.occur(id, written, value)
			return
		}
		b.builder.Declare(b.numberOf(id), declaration)
		b.occur(id, declared, value)
	case syntax.Paren:
		b.target(n.Paren().Inner, declaration, nil)
	case syntax.Default:
		b.node(n.Assign().Value)
		b.target(n.Assign().Target, declaration, &n.Assign().Value)
	case syntax.Property:
		b.node(n.Property().Key)
		b.target(n.Property().Value, declaration, nil)
	case syntax.ArrayPattern, syntax.ObjectPattern, syntax.Rest:
		for child := range b.Children(id) {
			b.target(child, declaration, nil)
		}
	default:
		b.node(id)
	}
}

func (b *binder) function(id nodeID) {
	function := b.Function(id)
	body := func() {
		outer := b.here
		b.here = surroundings{
			isOuter: b.outline.isCut(function.Span), span: function.Span, isStrict: outer.isStrict || function.Is(syntax.Strict),
			inArrow: function.Kind == syntax.Arrow,
		}
		b.inScope(scope.Function, func() {
			for parameter := range b.List(function.Parameters) {
				b.target(parameter, scope.Parameter, nil)
			}
			if b.Kind(function.Body) == syntax.Block {
				b.parts(b.At(function.Body))
			} else {
				b.node(function.Body)
			}
		})
		b.here = outer
	}
	switch {
	case function.Kind == syntax.Arrow || function.Name == none:
		body()
	case function.Kind == syntax.FunctionExpr:
		b.inScope(scope.Block, func() {
			b.builder.Declare(b.numberOf(function.Name), scope.OwnName)
			body()
		})
	default:
		declaration := scope.FunctionName
		if !b.here.isStrict && !function.Is(syntax.Generator) {
			declaration = scope.SloppyFunction
		}
		b.builder.Declare(b.numberOf(function.Name), declaration)
		b.occur(function.Name, functionName, nil)
		body()
	}
}

// undoSloppyFunctions binds an If or a Labeled. In sloppy code, they may have a function as their body.
func (b *binder) undoSloppyFunctions(id nodeID) {
	for child := range b.Children(id) {
		switch {
		case b.Kind(child) != syntax.FunctionDecl:
		case b.Kind(id) == syntax.Labeled:
			b.overwrite(id, child)
			b.node(id)
			return
		default:
			b.overwrite(child, b.block(b.move(child)))
		}
		b.node(child)
	}
}

func (b *binder) loopStatement(id nodeID) {
	n := b.At(id)
	if n.Kind == syntax.ForIn {
		b.node(n.ForIn().Right)
	}
	l := &loop{outer: b.here.loop}
	b.loops[id], b.here.loop = l, l
	b.inScope(scope.Block, func() {
		l.head = b.builder.Current()
		switch n.Kind {
		case syntax.For:
			head := b.ForHead(n.For().Head)
			b.nodes(head.Init)
			l.initEnd = len(b.occurrences)
			b.nodes(head.Test)
			b.nodes(head.Update)
			l.headEnd, l.isFor = len(b.occurrences), true
			b.node(n.For().Body)
		case syntax.ForIn:
			b.target(n.ForIn().Left, scope.Global, nil)
			b.node(n.ForIn().Body)
		default:
			b.parts(n)
		}
	})
	b.here.loop = l.outer
}
