package lower

import (
	"fmt"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// expression builds the nodes of a snippet of JavaScript:
//
//	l.expression("__pow($0, $1)", base, exponent)
//
// $0 to $9 stand for the arguments, which may be lists or none. One that occurs
// again is copied. A name that begins with "__" is a helper.
func (l *lowerer) expression(code string, arguments ...nodeID) nodeID {
	return l.instantiate(snippetFor(code, true), arguments)
}

// statements is like [lowerer.expression]. In it, "$0;" may also stand for statements.
func (l *lowerer) statements(code string, arguments ...nodeID) nodeID {
	return l.instantiate(snippetFor(code, false), arguments)
}

// A snippet is a parsed node, apart from any tree.
type snippet struct {
	kind  syntax.Kind
	op    syntax.Token
	flags syntax.Flags
	// text is that of a name or a literal, or a Member's name.
	text  string
	parts [][]*snippet
}

// snippets holds the parsed form of each snippet, by its code.
var snippets sync.Map

func snippetFor(code string, isExpression bool) []*snippet {
	if parsed, ok := snippets.Load(code); ok {
		return parsed.([]*snippet)
	}
	body := code
	if isExpression {
		body = "return " + code
	}
	// In such a method, all of yield, await, super and return may occur, but only a constructor may call super.
	source := "class A extends B { async *m() { " + body + " } }"
	if strings.Contains(code, "super(") {
		source = "class A extends B { constructor() { " + body + " } }"
	}
	tree, err := new(syntax.Parser).Parse(append(make([]byte, 0, len(source)+1), source...), syntax.Options{Goal: syntax.GoalCommonJS})
	if err != nil {
		panic(fmt.Sprintf("in the snippet %q: %v", code, err))
	}
	method := tree.Property(tree.ClassBody(tree.Class(tree.Body).Body).Members).Value
	first := tree.Block(tree.Function(method).Body).Statements
	if isExpression {
		first = tree.Return(first).Value
	}
	parsed := snippetsOf(tree, first)
	snippets.Store(code, parsed)
	return parsed
}

func snippetsOf(tree *syntax.Tree, first nodeID) (result []*snippet) {
	for id := range tree.List(first) {
		id = tree.Unwrap(id) // The printer writes the parentheses that are needed.
		n := tree.At(id)
		s := &snippet{kind: n.Kind, op: n.Op, flags: n.Flags &^ (syntax.NoSemicolon | syntax.Strict)}
		switch n.Kind {
		case syntax.Identifier, syntax.PropertyName, syntax.Number, syntax.String:
			s.text = tree.Text(n.Span)
		case syntax.Member:
			s.text = tree.MemberName(id)
		}
		for slot := range n.Parts() {
			s.parts = append(s.parts, snippetsOf(tree, *slot))
		}
		result = append(result, s)
	}
	return result
}

// argument returns the number of a snippet such as $0.
func (s *snippet) argument() (index int, ok bool) {
	if s.kind != syntax.Identifier || s.text[0] != '$' {
		return 0, false
	}
	return int(s.text[1] - '0'), true
}

// An instance is a snippet that is being built.
type instance struct {
	l         *lowerer
	arguments []nodeID
	isUsed    [10]bool
}

func (l *lowerer) instantiate(snippets []*snippet, arguments []nodeID) nodeID {
	return (&instance{l: l, arguments: arguments}).buildList(snippets)
}

func (in *instance) buildList(snippets []*snippet) nodeID {
	var result list
	for _, s := range snippets {
		in.l.relink(&result, in.build(s))
	}
	return result.first
}

func (in *instance) build(s *snippet) nodeID {
	if i, ok := s.argument(); ok {
		if in.isUsed[i] && in.arguments[i] != none {
			return in.l.copy(in.arguments[i])
		}
		in.isUsed[i] = true
		return in.l.own(in.arguments[i])
	}
	switch s.kind {
	case syntax.Identifier, syntax.PropertyName:
		if name, isHelper := strings.CutPrefix(s.text, helperPrefix); isHelper {
			return in.l.helper(name)
		}
		return in.l.add(syntax.NewName(s.kind, in.l.Names.Intern(s.text)))
	case syntax.Number, syntax.String:
		return in.l.literal(s.kind, s.text)
	case syntax.Member:
		return in.l.member(in.buildList(s.parts[0]), s.text)
	case syntax.Expression:
		if i, ok := s.parts[0][0].argument(); ok && (in.arguments[i] == none || isStatement(in.l.Kind(in.arguments[i]))) {
			return in.build(s.parts[0][0])
		}
	}
	n, i := syntax.NewLeaf(s.kind), 0
	n.Op, n.Flags = s.op, s.flags
	for slot := range n.Parts() {
		*slot = in.buildList(s.parts[i])
		i++
	}
	return in.l.add(n)
}
