package shake

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// applyFolds rewrites the branches of a part whose way is known.
func (e *editor) applyFolds(p *part, folds []fold) {
	if len(folds) == 0 {
		return
	}
	var dead []syntax.Span
	for i := range folds {
		dead = folds[i].appendDead(dead, e.Tree)
	}
	dead = analyze.Outermost(dead)
	e.result.Dropped = append(e.result.Dropped, dead...)

	vars := hoistedVars{editor: e, part: p.Span, dead: dead}
	for i := range folds {
		f := &folds[i]
		skipped := e.Tree.At(f.Dead).Span
		switch isStatement := f.Node == f.Statement; {
		case !f.IsKnown:
			e.replaceStatement(f, vars.declaration(f.Span))
		case isStatement && f.IsConstant:
			e.replaceStatement(f, vars.declaration(skipped))
		case isStatement:
			e.result.Edits.Replace(edit.Removed, skipped, braced(vars.declaration(skipped))...)
		case f.IsConstant && f.Taken == syntax.None && f.Statement != syntax.None:
			e.replaceStatement(f, nil)
		case f.Taken == syntax.None:
			e.replaceExpression(f, f.Test)
		case f.IsConstant:
			e.replaceExpression(f, f.Taken)
		default:
			e.result.Edits.Replace(edit.Removed, skipped, edit.TextAt("void 0", skipped.Start))
		}
	}
}

// replaceStatement leaves a var statement and the arm that is taken. Either may be missing.
func (e *editor) replaceStatement(f *fold, vars []edit.Piece) {
	statement := e.Tree.At(f.Statement)
	// A body must be just one statement.
	pieces, needsBraces := vars, f.IsBody && (vars != nil) == (f.Taken != syntax.None)
	if f.Taken != syntax.None {
		if vars != nil {
			pieces = append(pieces, edit.Text(" "))
		}
		pieces = append(pieces, edit.Source(e.Tree.At(f.Taken).Span))
		needsBraces = needsBraces || !e.canStandAlone(e.Tree.At(f.Taken))
	}
	switch {
	case needsBraces:
		e.result.Edits.Replace(edit.Statement, statement.Span, braced(pieces)...)
		// An empty "else if" goes with its keyword. Then the braces show only if the statement around it is folded too.
		if pieces == nil && f.IsElse && statement.Kind == syntax.If {
			e.result.Edits.Remove(syntax.Span{Start: e.Tree.Tokens[e.TokenAt(statement.Start)-1], End: statement.End})
		}
	case pieces == nil:
		e.remove(statement.Span)
	default:
		e.result.Edits.Replace(edit.Statement, statement.Span, pieces...)
	}
}

// canStandAlone reports whether the arm of an if statement can take its place. It must
// not run into the next statement, be hoisted or be taken for a directive.
func (e *editor) canStandAlone(arm *syntax.Node) bool {
	_, isUnterminated := slices.BinarySearch(e.Tree.InsertedSemicolons, arm.End)
	isString := arm.Kind == syntax.Expression && e.Tree.Kind(arm.Expression().Value) == syntax.String
	return !isUnterminated && arm.Kind != syntax.FunctionDecl && !isString
}

func braced(pieces []edit.Piece) []edit.Piece {
	if pieces == nil {
		return []edit.Piece{edit.Text("{}")}
	}
	return enclosed("{ ", pieces, " }")
}

func enclosed(before string, pieces []edit.Piece, after string) []edit.Piece {
	return slices.Concat([]edit.Piece{edit.Text(before)}, pieces, []edit.Piece{edit.Text(after)})
}

// replaceExpression replaces a branch with one of its operands.
func (e *editor) replaceExpression(f *fold, operand syntax.NodeID) {
	n, inner := e.Tree.At(f.Node), e.Tree.At(e.Tree.Unwrap(operand))
	pieces := e.standalone(operand)
	switch {
	// In its new place it would get a name, or a receiver.
	case e.IsAnonymous(operand), f.IsOperand && mayBeReference(inner):
		pieces = enclosed("(0, ", []edit.Piece{edit.Source(e.WithAnnotation(e.Tree.At(operand).Span))}, ")")
	// Only between "?" and ":" may the head of a for loop hold an "in". A string might pass for a directive.
	case n.Kind == syntax.Conditional && operand == n.Conditional().Then && hasBareIn(e.Tree, operand), e.Tree.Kind(operand) == syntax.String && f.Statement != syntax.None:
		pieces = enclosed("(", pieces, ")")
	}
	e.result.Edits.Replace(edit.Folded, n.Span, pieces...)
}

func mayBeReference(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Identifier, syntax.Member, syntax.Index, syntax.PrivateMember, syntax.Conditional:
		return true
	}
	return n.Kind == syntax.Binary && eval.IsLogical(n.Op)
}

// hasBareIn reports whether an expression has an "in" operator outside any brackets.
func hasBareIn(tree *syntax.Tree, id syntax.NodeID) (found bool) {
	tree.Walk(id, func(id syntax.NodeID) bool {
		found = found || tree.At(id).Op == syntax.OpIn
		return slices.Contains([]syntax.Kind{syntax.Binary, syntax.Assign, syntax.Conditional, syntax.Arrow, syntax.Yield, syntax.Cast}, tree.Kind(id))
	})
	return found
}

// standalone returns an expression in a form that can begin a statement, or the body of an arrow.
func (e *editor) standalone(id syntax.NodeID) []edit.Piece {
	pieces := []edit.Piece{edit.Source(e.WithAnnotation(e.Tree.At(id).Span))}
	if e.StartsLikeStatement(id) {
		return enclosed("(", pieces, ")")
	}
	return pieces
}

// hoistedVars knows which vars of a part's dead code the rest still uses.
type hoistedVars struct {
	*editor
	part syntax.Span
	dead []syntax.Span
	// isNamed holds the local vars that the rest names.
	isNamed map[scope.SymbolID]bool
}

// declaration returns a statement for the vars that dead code declares for other code, or nil.
func (h *hoistedVars) declaration(dead syntax.Span) (pieces []edit.Piece) {
	declared := map[scope.SymbolID]bool{}
	for use, end := h.UsesIn(dead); use < end; use++ {
		symbol := h.Symbol(use)
		if tied := h.Scopes.Symbols[symbol].Tied; tied != 0 && h.Scopes.Symbols[symbol].Declaration != scope.Var {
			symbol = tied
		}
		if h.Uses[use].Is(analyze.Declared) && h.Scopes.Symbols[symbol].Declaration == scope.Var && !declared[symbol] && h.isUsed(symbol, dead) {
			declared[symbol] = true
			pieces = append(pieces, edit.Text(", "), edit.Variable(symbol, h.Uses[use].Start))
		}
	}
	if pieces == nil {
		return nil
	}
	pieces[0] = edit.TextAt("var ", dead.Start)
	return append(pieces, edit.Text(";"))
}

func (h *hoistedVars) isUsed(symbol scope.SymbolID, dead syntax.Span) bool {
	if binding := h.BindingOf(symbol); binding != link.NoBinding {
		return h.shaker.result.Bindings[binding].IsLive
	}
	if len(h.Evals) > 0 {
		return !dead.Contains(h.Tree.At(h.ScopeNodes[h.Scopes.Symbols[symbol].Scope]).Span)
	}
	if h.isNamed == nil {
		h.isNamed = map[scope.SymbolID]bool{}
		for use, end := h.UsesIn(h.part); use < end; use++ {
			if symbol := h.Symbol(use); h.Scopes.Symbols[symbol].Declaration == scope.Var && !analyze.Covers(h.dead, h.Uses[use].Start) {
				h.isNamed[symbol] = true
			}
		}
	}
	return h.isNamed[symbol]
}
