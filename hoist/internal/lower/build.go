package lower

import (
	"iter"
	"strconv"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A node ID stands for a list too: the node and those that follow it. So the
// functions here take and return lists as they do nodes, and a node must be
// taken out of its list before it goes elsewhere.
//
// A new Identifier without a span is the exception. It stands for a variable,
// may be used any number of times, and is copied as needed.

func (l *lowerer) add(n syntax.Node) nodeID {
	if len(l.Nodes) == cap(l.Nodes) {
		panic(outOfRoom{})
	}
	id := l.Add(n)
	if n.Kind != syntax.Identifier {
		l.features |= featuresOf(l.Tree, id, l.target) &^ refused
	}
	return id
}

// setFlags changes the flags of a function, which may give a later pass work.
func (l *lowerer) setFlags(function nodeID, flags syntax.Flags) {
	l.At(function).Flags = flags
	l.features |= functionFeatures(l.At(function)) & l.target.Lacking()
}

// own returns a node that may be linked or changed: a copy, if it stands for a variable.
func (l *lowerer) own(id nodeID) nodeID {
	if n := l.At(id); n.Kind == syntax.Identifier && n.End == 0 && n.Next == none {
		return l.add(*n)
	}
	return id
}

// copy returns a deep copy of one node.
func (l *lowerer) copy(id nodeID) nodeID {
	result := l.move(id)
	for slot := range l.At(result).Parts() {
		var children list
		for child := range l.List(*slot) {
			l.relink(&children, l.copy(child))
		}
		*slot = children.first
	}
	return result
}

// move returns a node's content under a new ID, so that the old one can be overwritten.
func (l *lowerer) move(id nodeID) nodeID {
	n := *l.At(id)
	n.Next = none
	return l.add(n)
}

// overwrite replaces a node where it stands, in a list or not.
func (l *lowerer) overwrite(id, with nodeID) {
	n := l.At(id)
	span, next := n.Span, n.Next
	*n = *l.At(with)
	n.Next = next
	if n.IsEmpty() {
		n.Span = span
	}
}

// standFor gives a new node the place of source text, for the source map and for comments.
func (l *lowerer) standFor(span syntax.Span, id nodeID) nodeID {
	if id != none && l.At(id).End == 0 && span.End != 0 {
		id = l.own(id)
		l.At(id).Span = span
	}
	return id
}

// A list is a list under construction.
type list struct{ first, last nodeID }

// push appends nodes or lists.
func (l *lowerer) push(to *list, ids ...nodeID) {
	for _, id := range ids {
		l.relink(to, l.own(id))
	}
}

// relink is push for nodes that were in a list before.
func (l *lowerer) relink(to *list, id nodeID) {
	if id == none {
		return
	}
	if to.first == none {
		to.first = id
	} else {
		l.At(to.last).Next = id
	}
	for to.last = id; l.At(to.last).Next != none; {
		to.last = l.At(to.last).Next
	}
}

// chain joins nodes and lists.
func (l *lowerer) chain(ids ...nodeID) nodeID {
	var result list
	l.push(&result, ids...)
	return result.first
}

// take iterates over a list and takes it apart.
func (l *lowerer) take(first nodeID) iter.Seq[nodeID] {
	return func(yield func(nodeID) bool) {
		for id := first; id != none; {
			n := l.At(id)
			next := n.Next
			n.Next = none
			if !yield(id) {
				return
			}
			id = next
		}
	}
}

// Expressions.

func (l *lowerer) identifier(name syntax.Name) nodeID {
	return l.add(syntax.NewName(syntax.Identifier, name))
}

func (l *lowerer) literal(kind syntax.Kind, text string) nodeID {
	return l.add(syntax.NewLiteral(kind, l.Names.Intern(text)))
}

func (l *lowerer) text(value string) nodeID { return l.literal(syntax.String, syntax.Quote(value)) }
func (l *lowerer) number(value int) nodeID  { return l.literal(syntax.Number, strconv.Itoa(value)) }
func (l *lowerer) this() nodeID             { return l.add(syntax.NewLeaf(syntax.This)) }
func (l *lowerer) undefined() nodeID        { return l.expression("void 0") }

func (l *lowerer) member(object nodeID, name string) nodeID {
	return l.add(syntax.NewMember(syntax.Member, object, l.add(syntax.NewName(syntax.PropertyName, l.Names.Intern(name)))))
}

func (l *lowerer) call(callee nodeID, arguments ...nodeID) nodeID {
	return l.add(syntax.NewCall(syntax.Call, callee, l.chain(arguments...)))
}

// pure marks a call that a consumer's bundler may drop.
func (l *lowerer) pure(call nodeID) nodeID { return l.pureIf(true, call) }

func (l *lowerer) pureIf(condition bool, id nodeID) nodeID {
	if condition && l.Kind(id) == syntax.Call {
		l.At(id).Flags |= syntax.Pure
	}
	return id
}

func (l *lowerer) assign(target, value nodeID) nodeID {
	return l.add(syntax.NewAssign(syntax.OpAssign, target, value))
}

// sequence joins expressions with commas.
func (l *lowerer) sequence(expressions ...nodeID) nodeID {
	first := l.chain(expressions...)
	if l.At(first).Next == none {
		return first
	}
	return l.add(syntax.NewSequence(first))
}

func (l *lowerer) arrow(parameters, body nodeID) nodeID {
	return l.add(syntax.NewArrow(l.own(parameters), body))
}

// inPlace marks a Yield that delegates to a part of its own generator.
const inPlace = syntax.Bare

// callInPlace returns an expression that runs a function's body where it stands. If the
// body yields, so does the expression, through an arrow that is a generator. There is no such
// syntax, but an ES5 target lowers it like any other.
func (l *lowerer) callInPlace(parameters, body, arguments nodeID) nodeID {
	function := l.arrow(parameters, body)
	if !l.suspends(body) {
		return l.call(function, arguments)
	}
	l.setFlags(function, syntax.Generator)
	yield := l.expression("yield* $0($1)", function, arguments)
	l.At(yield).Flags |= inPlace
	return yield
}

// Statements.

func (l *lowerer) block(statements ...nodeID) nodeID {
	return l.add(syntax.NewBlock(l.chain(statements...)))
}

func (l *lowerer) statement(expression nodeID) nodeID {
	return l.add(syntax.NewExpression(expression))
}

func (l *lowerer) declarator(target, value nodeID) nodeID {
	return l.add(syntax.NewDeclarator(target, value))
}

// declaration is "keyword target = value".
func (l *lowerer) declaration(keyword syntax.Token, target, value nodeID) nodeID {
	return l.add(syntax.NewVariables(keyword, l.declarator(target, value)))
}

// oneStatement makes a list fit where only one statement may stand.
func (l *lowerer) oneStatement(statements nodeID) nodeID {
	switch {
	case statements == none:
		return l.add(syntax.NewLeaf(syntax.Empty))
	case l.At(statements).Next != none:
		return l.block(statements)
	}
	return statements
}

// asBlock puts braces around a statement that has none.
func (l *lowerer) asBlock(statement nodeID) nodeID {
	if l.Kind(statement) == syntax.Block {
		return statement
	}
	return l.block(statement)
}

// bodyOf returns the Block of a function or a static block. An arrow without one gets one.
func (l *lowerer) bodyOf(function nodeID) nodeID {
	if l.Kind(function) == syntax.StaticBlock {
		return l.StaticBlock(function).Body
	}
	body := &l.Function(function).Body
	if l.Kind(*body) != syntax.Block {
		*body = l.block(l.standFor(l.At(*body).Span, l.statements("return $0;", *body)))
	}
	return *body
}

// afterDirectives returns the link in a block that leads to its first statement that is no directive.
func (l *lowerer) afterDirectives(block nodeID) *nodeID {
	link := &l.Block(block).Statements
	for l.Kind(*link) == syntax.Expression && l.At(*link).Is(syntax.Directive) {
		link = &l.At(*link).Next
	}
	return link
}

// prepend puts statements at the start of a block, after its directives.
func (l *lowerer) prepend(block nodeID, statements ...nodeID) {
	var first list
	l.push(&first, statements...)
	if first.first != none {
		link := l.afterDirectives(block)
		l.At(first.last).Next, *link = *link, first.first
		l.hasPrologue[block] = true
	}
}

// unlabel returns the link to the statement under any labels. A pass that puts code around a loop
// replaces the loop through it, since "continue" needs the labels to stay on the loop.
func (l *lowerer) unlabel(statement *nodeID) *nodeID {
	for l.Kind(*statement) == syntax.Labeled {
		statement = &l.Labeled(*statement).Body
	}
	return statement
}
