package minify

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// expression simplifies an expression or a pattern. Chains such as a.b().c()
// and a + b + c can be very long, so it goes down their left side in a loop.
func (s *simplifier) expression(id nodeID) nodeID {
	bottom := len(s.spine)
	for id = s.Tree.Unwrap(id); isLink(s.kind(id)); id = s.Tree.Unwrap(s.at(id).A) {
		s.spine = append(s.spine, id)
	}
	id = s.operand(id)
	for len(s.spine) > bottom {
		link := s.spine[len(s.spine)-1]
		s.spine = s.spine[:len(s.spine)-1]
		s.chainLink(s.at(link), id, len(s.spine) > bottom && s.kind(s.spine[len(s.spine)-1]) == syntax.Call)
		id = link
	}
	return id
}

// isLink reports whether a node of this kind starts with its A.
func isLink(kind syntax.Kind) bool {
	switch kind {
	case syntax.Member, syntax.PrivateMember, syntax.Index, syntax.Call, syntax.TaggedTemplate, syntax.Binary, comma:
		return true
	}
	return false
}

func (s *simplifier) expressions(first nodeID) nodeID {
	bottom := len(s.stack)
	for id := range s.list(first) {
		simple := s.expression(id)
		s.stack = append(s.stack, simple)
	}
	return s.popList(bottom)
}

// chainLink simplifies a link of a chain, whose left side is done.
func (s *simplifier) chainLink(n *node, left nodeID, isCalled bool) {
	leftEnd := s.at(n.A).End
	n.A = left
	switch n.Kind {
	case syntax.PrivateMember:
		s.privates.refer(s.at(n.B), !isCalled)
	case syntax.Index:
		n.B, n.C = s.expression(n.B), nodeID(leftEnd)
	case syntax.TaggedTemplate:
		s.operand(n.B)
	case syntax.Call:
		n.B = s.expressions(n.B)
		s.keepExportLegible(n)
	case syntax.Binary:
		n.B, n.C = s.expression(n.B), nodeID(leftEnd)
		if (n.Op == syntax.OpStrictEq || n.Op == syntax.OpStrictNotEq) && s.isString(n.A) && s.isString(n.B) {
			n.Op -= syntax.OpStrictEq - syntax.OpEq
		}
	}
}

// keepExportLegible keeps the "true" that Node looks for when it scans CommonJS for exports:
//
//	Object.defineProperty(exports, "a", { enumerable: true, get: … })
func (s *simplifier) keepExportLegible(call *node) {
	if target := s.at(call.B); s.Goal != Module && target.Kind == syntax.Identifier && target.Name() == syntax.NameExports {
		if descriptor := s.at(s.at(target.Next).Next); descriptor.Kind == syntax.Object && s.kind(descriptor.A) == syntax.Property {
			if value := s.at(s.at(descriptor.A).B); value.Kind == syntax.True {
				value.Flags |= spelledOut
			}
		}
	}
}

// operand simplifies an expression that is no link of a chain.
func (s *simplifier) operand(id nodeID) nodeID {
	switch n := s.at(id); n.Kind {
	case syntax.Identifier:
		if s.isUndefined(id) {
			return s.add(node{Kind: undefined, Span: n.Span})
		}
	case syntax.PrivateName:
		s.privates.refer(n, false)
	case syntax.Template, syntax.Array, syntax.Object, syntax.ArrayPattern, syntax.ObjectPattern:
		n.A = s.expressions(n.A)
	case syntax.Property, syntax.Field:
		if n.Is(syntax.Computed) {
			n.A = s.expression(n.A)
		}
		n.B = s.expression(n.B)
	case syntax.Spread, syntax.Rest, syntax.Await, syntax.Yield, syntax.Update:
		n.A = s.expression(n.A)
	case syntax.New:
		n.A = s.expression(n.A)
		n.B = s.expressions(n.B)
	case syntax.ImportCall:
		n.A = s.expression(n.A)
		n.B = s.expression(n.B)
	case syntax.Unary:
		return s.unary(id)
	case syntax.Assign, syntax.Default:
		s.assignment(n)
	case syntax.Conditional:
		return s.conditionalChain(id)
	case syntax.Sequence:
		joined := none
		for element := range s.list(n.A) {
			joined = s.join(joined, s.expression(element))
		}
		return joined
	case syntax.FunctionExpr, syntax.Arrow:
		s.function(n, false)
	case syntax.ClassExpr:
		s.class(n)
	}
	return id
}

// isUndefined reports a read of the global, unless an eval or a "with" could stand in its way.
func (s *simplifier) isUndefined(id nodeID) bool {
	return s.IsGlobal(id, syntax.NameUndefined) && len(s.DynamicScopes) == 0 && !s.Uses[s.UseOf(id)].IsBare(analyze.Written)
}

func (s *simplifier) unary(id nodeID) nodeID {
	n := s.at(id)
	n.A = s.expression(n.A)
	switch n.Op {
	case syntax.OpVoid:
		if s.kind(n.A) == syntax.Number {
			n.Kind = undefined
		}
	case syntax.OpNot:
		if n.A = s.condition(n.A); s.invert(n.A) {
			return n.A
		}
	}
	return id
}

func (s *simplifier) assignment(n *node) {
	target := s.at(n.A)
	n.C = nodeID(target.End)
	// In "(a) = function () {}" the function gets no name.
	if target.Kind == syntax.Paren && s.IsAnonymous(n.B) {
		target.A = s.expression(target.A)
	} else {
		n.A = s.expression(n.A)
	}
	n.B = s.expression(n.B)
}

func (s *simplifier) isString(id nodeID) bool {
	return s.kind(id) == syntax.String || s.is(id, syntax.Unary, syntax.OpTypeof)
}

// conditionalChain simplifies a ? b : c ? d : …, which can be very long.
func (s *simplifier) conditionalChain(id nodeID) nodeID {
	bottom := len(s.spine)
	for ; s.kind(id) == syntax.Conditional; id = s.Tree.Unwrap(s.at(id).C) {
		n := s.at(id)
		n.A = s.condition(s.expression(n.A))
		n.B = s.expression(n.B)
		s.spine = append(s.spine, id)
	}
	id = s.expression(id)
	for ; len(s.spine) > bottom; s.spine = s.spine[:len(s.spine)-1] {
		n := s.at(s.spine[len(s.spine)-1])
		id = s.conditional(n.A, n.B, id)
	}
	return id
}

// function simplifies any function. In the constructor of a derived class, "this" can throw.
func (s *simplifier) function(n *node, isDerivedConstructor bool) {
	outer := s.context
	if n.Kind != syntax.Arrow {
		s.mayLackThis = isDerivedConstructor
		// An own name that nothing uses or sees can go.
		if v := &s.variables[s.symbol(n.A)]; n.Kind == syntax.FunctionExpr && v.uses == 1 && !v.keepsName {
			s.forget(n.A)
			n.A = none
		}
	}
	s.isAsyncGenerator = n.Is(syntax.Async) && n.Is(syntax.Generator)
	n.B = s.expressions(n.B)
	if body := s.at(n.C); body.Kind != syntax.Block {
		n.C = s.expression(n.C)
	} else {
		body.A = s.statements(body.A, body.End, syntax.Return)
		if only := s.at(body.A); n.Kind == syntax.Arrow && only.Kind == syntax.Return && only.A != none && only.Next == none {
			n.C = only.A
		}
	}
	s.context = outer
}

func (s *simplifier) class(n *node) {
	n.B = s.expression(n.B)
	s.privates.Enter(scope.Block)
	for id, member := range s.list(s.at(n.C).A) {
		if member.Kind == syntax.StaticBlock {
			s.block(member.A)
			continue
		}
		key := s.at(member.A)
		if key.Kind == syntax.PrivateName {
			isPlainMethod := member.Kind == syntax.Property && !member.Is(syntax.Getter|syntax.Setter)
			s.privates.declare(key, isPlainMethod || member.Kind == syntax.Field && s.IsAnonymous(member.B))
		}
		if n.B != none && member.Is(syntax.Method) && !member.Is(syntax.Computed) && s.Tree.StringValue(member.A) == "constructor" {
			s.function(s.at(member.B), true)
		} else {
			s.operand(id)
		}
	}
	s.privates.Leave()
}
