package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// expression simplifies an expression or a pattern. Chains such as a.b().c()
// and a + b + c can be very long, so it goes down their left side in a loop.
func (s *simplifier) expression(id nodeID) nodeID {
	if s.kind(id) <= syntax.Identifier { // Half of all expressions are that, or absent.
		return s.identifier(id)
	}
	bottom := len(s.chain)
	for id = s.Tree.Unwrap(id); s.kind(id).IsChainLink(); id = s.Tree.Unwrap(*firstChild(s.at(id))) {
		s.chain = append(s.chain, id)
	}
	id = s.operand(id)
	for len(s.chain) > bottom {
		link := s.popChain()
		*firstChild(s.at(link)) = id
		id = s.chainLink(link, len(s.chain) > bottom && s.kind(s.chain[len(s.chain)-1]) == syntax.Call)
	}
	return id
}

func (s *simplifier) expressions(first nodeID) nodeID {
	for link := &first; *link != none; link = &s.at(*link).Next {
		next := s.at(*link).Next
		*link = s.expression(*link)
		s.at(*link).Next = next
	}
	return first
}

// chainLink simplifies a link of a chain, whose left side is done.
func (s *simplifier) chainLink(id nodeID, isCalled bool) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.PrivateMember:
		s.privates.refer(s.Tree.Identifier(n.Member().Key), !isCalled)
	case syntax.Index:
		s.index(n.Member())
	case syntax.TaggedTemplate:
		s.operand(n.TaggedTemplate().Template)
	case syntax.Call:
		n.Call().Arguments = s.expressions(n.Call().Arguments)
		s.keepExportLegible(n.Call())
	case syntax.Binary:
		n.Binary().Right = s.expression(n.Binary().Right)
		return s.binary(id)
	}
	return id
}

// keepExportLegible keeps the "true" that Node looks for when it scans CommonJS for exports:
//
//	Object.defineProperty(exports, "a", { enumerable: true, get: … })
func (s *simplifier) keepExportLegible(call *syntax.CallView) {
	target := s.at(call.Arguments)
	if s.Goal == Module || target.Kind != syntax.Identifier || target.Name() != syntax.NameExports {
		return
	}
	if descriptor := s.Tree.Object(s.at(target.Next).Next); descriptor.Kind == syntax.Object && s.kind(descriptor.Properties) == syntax.Property {
		if value := s.at(s.Tree.Property(descriptor.Properties).Value); value.Kind == syntax.True {
			value.Flags |= syntax.Bare
		}
	}
}

// operand simplifies an expression that is no link of a chain.
func (s *simplifier) operand(id nodeID) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.Identifier:
		s.identifier(id)
	case syntax.PrivateName:
		s.privates.refer(n.Identifier(), false)
	case syntax.Template:
		n.Template().Parts = s.expressions(n.Template().Parts)
	case syntax.Array, syntax.ArrayPattern:
		n.Array().Elements = s.expressions(n.Array().Elements)
	case syntax.Object, syntax.ObjectPattern:
		n.Object().Properties = s.expressions(n.Object().Properties)
	case syntax.Property, syntax.Field:
		s.property(n.Property())
	case syntax.Spread, syntax.Rest, syntax.Await, syntax.Yield, syntax.Update:
		n.Unary().Operand = s.expression(n.Unary().Operand)
	case syntax.New:
		n.Call().Callee = s.expression(n.Call().Callee)
		n.Call().Arguments = s.expressions(n.Call().Arguments)
	case syntax.ImportCall:
		n.ImportCall().Specifier = s.expression(n.ImportCall().Specifier)
		n.ImportCall().Options = s.expression(n.ImportCall().Options)
	case syntax.Unary:
		return s.unary(id)
	case syntax.Assign, syntax.Default:
		s.assignment(n.Assign())
	case syntax.Conditional:
		return s.conditionalChain(id)
	case syntax.Sequence:
		joined := none
		for element := range s.list(n.Sequence().Expressions) {
			joined = s.join(joined, s.expression(element))
		}
		return joined
	case syntax.FunctionExpr, syntax.Arrow:
		s.function(n.Function(), false)
	case syntax.ClassExpr:
		s.class(n.Class())
	}
	return id
}

func (s *simplifier) identifier(id nodeID) nodeID {
	if v := s.variable(id); v.has(isGlobal) {
		s.global(id)
	} else if v.has(isMovable) {
		s.take(id)
	}
	return id
}

// global shortens undefined and Infinity, unless an eval or a "with" could stand in their way.
func (s *simplifier) global(id nodeID) {
	switch n := s.at(id); {
	case s.traits&hasDynamicScope != 0 || s.Uses[s.UseOf(id)].IsBare(analyze.Written):
	case n.Name() == syntax.NameUndefined:
		s.replace(id, syntax.NewUnary(syntax.Unary, syntax.OpVoid, s.zero).At(n.Span))
	case s.Tree.StringValue(id) == "Infinity":
		s.replace(id, syntax.NewBinary(syntax.OpDiv, s.add(s.number("1").At(n.Span)), s.zero).At(n.Span))
	}
}

func (s *simplifier) number(text string) node {
	return syntax.NewLiteral(syntax.Number, s.Tree.Names.Intern(text))
}

func (u *Unit) isUndefined(id nodeID) bool {
	return u.is(id, syntax.Unary, syntax.OpVoid) && u.kind(u.Tree.Unary(id).Operand) == syntax.Number
}

func (s *simplifier) unary(id nodeID) nodeID {
	n := s.Tree.Unary(id)
	n.Operand = s.expression(n.Operand)
	if n.Op == syntax.OpNot {
		n.Operand = s.condition(n.Operand)
		if s.invert(n.Operand) {
			return n.Operand
		}
	}
	return id
}

func (s *simplifier) assignment(n *syntax.AssignView) {
	// In "(a) = function () {}" the function gets no name.
	if target := s.Tree.Paren(n.Target); target.Kind == syntax.Paren && s.IsAnonymous(n.Value) {
		target.Inner = s.expression(target.Inner)
	} else {
		n.Target = s.expression(n.Target)
	}
	n.Value = s.expression(n.Value)
	s.compoundAssignment(n)
}

// conditionalChain simplifies a ? b : c ? d : …, which can be very long.
func (s *simplifier) conditionalChain(id nodeID) nodeID {
	bottom := len(s.chain)
	for ; s.kind(id) == syntax.Conditional; id = s.Tree.Unwrap(s.Tree.Conditional(id).Else) {
		n := s.Tree.Conditional(id)
		n.Test = s.condition(s.expression(n.Test))
		n.Then = s.expression(n.Then)
		s.chain = append(s.chain, id)
	}
	id = s.expression(id)
	for len(s.chain) > bottom {
		n := s.Tree.Conditional(s.popChain())
		id = s.conditional(n.Test, n.Then, id)
	}
	return id
}

// function simplifies any function. In the constructor of a derived class, "this" can throw.
func (s *simplifier) function(n *syntax.FunctionView, isDerivedConstructor bool) {
	outer := s.beginRegion()
	if n.Kind != syntax.Arrow {
		s.mayLackThis = isDerivedConstructor
	}
	if n.Kind == syntax.FunctionExpr {
		s.dropUnusedName(&n.Name)
	}
	s.isAsyncGenerator = n.Is(syntax.Async) && n.Is(syntax.Generator)
	n.Parameters = s.expressions(n.Parameters)
	if body := s.Tree.Block(n.Body); body.Kind != syntax.Block {
		n.Body = s.expression(n.Body)
	} else {
		body.Statements = s.statements(body.Statements, syntax.Return)
		if only := s.at(body.Statements); n.Kind == syntax.Arrow && only.Kind == syntax.Return && valueOf(only) != none && only.Next == none {
			n.Body = valueOf(only)
		}
	}
	s.context = outer
}

// dropUnusedName removes the own name of a function or class expression, if nothing uses or sees it.
func (s *simplifier) dropUnusedName(name *nodeID) {
	if v := s.variable(*name); *name != none && v.uses == 1 && !v.has(keepsName) {
		s.forget(*name)
		*name = none
	}
}

func (s *simplifier) class(n *syntax.ClassView) {
	if n.Kind == syntax.ClassExpr {
		s.dropUnusedName(&n.Name)
	}
	n.Heritage = s.expression(n.Heritage)
	s.privates.Enter(scope.Block)
	for _, member := range s.list(s.Tree.ClassBody(n.Body).Members) {
		if member.Kind == syntax.StaticBlock {
			s.block(member.StaticBlock().Body)
		} else {
			s.classMember(member.Property(), n.Heritage != none)
		}
	}
	s.privates.Leave()
}

func (s *simplifier) classMember(n *syntax.PropertyView, isDerived bool) {
	if key := s.Tree.Identifier(n.Key); key.Kind == syntax.PrivateName {
		isPlainMethod := n.Kind == syntax.Property && !n.Is(syntax.Getter|syntax.Setter)
		s.privates.declare(key, !s.NoKeepNames && (isPlainMethod || n.Kind == syntax.Field && s.IsAnonymous(n.Value)))
	}
	if isDerived && n.Is(syntax.Method) && !n.Is(syntax.Computed) && s.Tree.StringValue(n.Key) == "constructor" {
		s.function(s.Tree.Function(n.Value), true)
	} else {
		s.property(n)
	}
}
