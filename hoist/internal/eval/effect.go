package eval

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// An Effect is the most that running some code may do. Each includes those before it.
type Effect uint8

const (
	// Literal code makes a value out of nothing:
	//
	//	{ sizes: [1, 2 * 3], area() { … } }
	Literal Effect = iota
	// ReadsConstants also reads variables that never change, so it can be moved.
	ReadsConstants
	// ReadsVariables also reads what may change, so it can be dropped but not moved.
	ReadsVariables
	// HasSideEffects may call, write or throw.
	HasSideEffects
)

// Effect judges an expression or a statement. Declaring a variable is no effect.
func (e *Evaluator) Effect(id syntax.NodeID) Effect {
	switch n := e.Tree.At(id); n.Kind {
	case syntax.Absent, syntax.Hole, syntax.Null, syntax.True, syntax.False, syntax.Number, syntax.BigInt, syntax.String, syntax.RegExp,
		syntax.TemplateText, syntax.FunctionExpr, syntax.Arrow:
		return Literal
	case syntax.Identifier, syntax.Member, syntax.Index, syntax.This:
		return e.read(id)
	case syntax.Paren, syntax.Cast:
		return e.Effect(n.Paren().Inner)
	case syntax.Array:
		return e.worst(n.Array().Elements, e.Effect)
	case syntax.Object:
		return e.worst(n.Object().Properties, e.Effect)
	case syntax.Property:
		if n.Is(syntax.Computed) {
			return max(e.ConversionEffect(n.Property().Key), e.Effect(n.Property().Value))
		}
		return e.Effect(n.Property().Value)
	case syntax.Sequence:
		return e.worst(n.Sequence().Expressions, e.Effect)
	case syntax.Template:
		return e.worst(n.Template().Parts, e.ConversionEffect)
	case syntax.ClassExpr, syntax.ClassDecl:
		return e.classEffect(id)
	case syntax.Unary:
		return e.unaryEffect(n.Unary())
	case syntax.Binary, syntax.Conditional:
		effect := e.chainEffect(id)
		if effect == HasSideEffects && e.Value(id).IsKnown() {
			return ReadsConstants // false && f()
		}
		return effect
	}
	return e.statementEffect(id)
}

func (e *Evaluator) statementEffect(id syntax.NodeID) Effect {
	switch n := e.Tree.At(id); n.Kind {
	case syntax.Empty, syntax.TypeStatement, syntax.FunctionDecl, syntax.Import, syntax.ExportList, syntax.ExportStar:
		return Literal
	case syntax.Expression:
		return e.Effect(n.Expression().Value)
	case syntax.ExportDecl, syntax.ExportDefault:
		return e.Effect(n.Export().Value)
	case syntax.Variables:
		if n.Op != syntax.Using {
			return e.worst(n.Variables().Declarators, e.Effect)
		}
	case syntax.Declarator:
		if e.Tree.Kind(n.Declarator().Target) == syntax.Identifier {
			return e.Effect(n.Declarator().Value)
		}
	}
	return HasSideEffects
}

// worst judges each node of a list.
func (e *Evaluator) worst(first syntax.NodeID, judge func(syntax.NodeID) Effect) (effect Effect) {
	for id := first; id != syntax.None && effect != HasSideEffects; id = e.Tree.At(id).Next {
		effect = max(effect, judge(id))
	}
	return effect
}

func (e *Evaluator) read(id syntax.NodeID) Effect {
	switch define := e.Defined[id]; {
	case define != nil && define.IsLiteral, define == nil && e.isUndefined(id):
		return Literal
	case define != nil:
		return HasSideEffects
	case e.Read != nil:
		return e.Read(id)
	case e.Tree.Kind(id) != syntax.Identifier:
		return HasSideEffects
	}
	symbol := e.SymbolOf(id)
	switch declaration := e.Scopes.Symbols[symbol].Declaration; {
	case declaration == scope.Global:
		return HasSideEffects // It may not exist.
	case declaration == scope.Import, e.Facts[symbol].Reassigned:
		return ReadsVariables
	}
	return ReadsConstants
}

// ConversionEffect judges an expression whose value is then converted to a
// primitive. For an object that calls its valueOf or toString.
func (e *Evaluator) ConversionEffect(id syntax.NodeID) Effect {
	if !e.isPrimitive(id) {
		return HasSideEffects
	}
	return e.Effect(id)
}

// isPrimitive reports whether an expression's type has a [Kind], provided that it has no side effects.
func (e *Evaluator) isPrimitive(id syntax.NodeID) bool {
	switch n := e.Tree.At(e.Tree.Unwrap(id)); {
	case n.Kind == syntax.Binary && !IsLogical(n.Op) && n.Op != syntax.OpComma:
		return true
	case n.Kind == syntax.Unary:
		return e.Tree.Kind(n.Unary().Operand) != syntax.BigInt
	case e.ReadsPrimitives && (n.Kind == syntax.Identifier || n.Kind == syntax.Member || n.Kind == syntax.Index):
		return true
	}
	return e.Type(id) != Unknown
}

func (e *Evaluator) unaryEffect(n *syntax.UnaryView) Effect {
	switch operand := e.Tree.Unwrap(n.Operand); {
	case n.Op == syntax.OpDelete:
		return HasSideEffects
	case n.Op == syntax.OpTypeof && e.isUndeclared(operand) && e.Defined[operand] == nil:
		return ReadsVariables
	case n.Op == syntax.OpNot, n.Op == syntax.OpVoid, n.Op == syntax.OpTypeof, n.Op == syntax.OpSub && e.Tree.Kind(n.Operand) == syntax.BigInt:
		return e.Effect(operand)
	}
	return e.ConversionEffect(n.Operand)
}

// chainEffect judges a + b + c or a ? b : c ? d : e in a loop, since those can be very long.
func (e *Evaluator) chainEffect(id syntax.NodeID) (effect Effect) {
	for effect != HasSideEffects {
		switch n := e.Tree.At(id); n.Kind {
		case syntax.Binary:
			if !e.isSafeOperation(n.Binary()) {
				return HasSideEffects
			}
			effect, id = max(effect, e.Effect(n.Binary().Right)), n.Binary().Left
		case syntax.Conditional:
			effect, id = max(effect, e.Effect(n.Conditional().Test), e.Effect(n.Conditional().Then)), n.Conditional().Else
		default:
			return max(effect, e.Effect(id))
		}
	}
	return effect
}

// isSafeOperation reports whether an operator does nothing to its operands that can call or throw.
func (e *Evaluator) isSafeOperation(n *syntax.BinaryView) bool {
	isNullish := func(id syntax.NodeID) bool { return Value{Kind: e.Type(id)}.IsNullish() }
	switch n.Op {
	case syntax.OpComma, syntax.OpAnd, syntax.OpOr, syntax.OpNullish, syntax.OpStrictEq, syntax.OpStrictNotEq:
		return true
	case syntax.OpIn, syntax.OpInstanceof:
		return false
	case syntax.OpEq, syntax.OpNotEq:
		if isNullish(n.Right) || isNullish(n.Left) {
			return true
		}
	}
	return e.isPrimitive(n.Right) && e.isPrimitive(n.Left)
}

func (e *Evaluator) classEffect(id syntax.NodeID) Effect {
	class := e.Tree.Class(id)
	if class.Op == syntax.Decorated {
		return HasSideEffects
	}
	effect := e.heritageEffect(class.Heritage)
	if e.HasPlainMembers(id) {
		return effect
	}
	return max(effect, e.worst(e.Tree.ClassBody(class.Body).Members, e.memberEffect))
}

// heritageEffect takes a variable after "extends" for an ordinary constructor.
func (e *Evaluator) heritageEffect(heritage syntax.NodeID) Effect {
	switch e.Tree.Kind(e.Tree.Unwrap(heritage)) {
	case syntax.Absent:
		return Literal
	case syntax.Identifier, syntax.Member, syntax.ClassExpr:
		if e.Type(heritage) == Unknown {
			return max(ReadsConstants, e.Effect(heritage))
		}
	case syntax.Null:
		return ReadsConstants
	}
	return HasSideEffects
}

// memberEffect judges what defining a class does for one of its members.
func (e *Evaluator) memberEffect(id syntax.NodeID) Effect {
	switch n := e.Tree.At(id); {
	case n.Kind != syntax.Property && n.Kind != syntax.Field, n.Is(syntax.Computed):
		return HasSideEffects
	case n.Kind == syntax.Field && n.Is(syntax.Static):
		return e.Effect(n.Property().Value)
	}
	return Literal
}
