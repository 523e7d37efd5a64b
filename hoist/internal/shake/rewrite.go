package shake

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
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
		f, n := &folds[i], e.Tree.At(folds[i].Node)
		taken, skipped := f.Arms(n)
		switch {
		case !f.IsKnown:
			e.replaceStatement(n, vars.declaration(n.Span), syntax.None)
		case n.Kind == syntax.If && f.IsConstant:
			e.replaceStatement(n, vars.declaration(e.Tree.At(skipped).Span), taken)
		case n.Kind == syntax.If:
			arm := e.Tree.At(skipped).Span
			e.result.Edits.Replace(edit.Removed, arm, braced(vars.declaration(arm))...)
		case f.IsConstant && taken == syntax.None && f.Statement != syntax.None:
			e.replaceStatement(e.Tree.At(f.Statement), nil, syntax.None)
		case taken == syntax.None:
			e.replaceExpression(f, n.A)
		case f.IsConstant:
			e.replaceExpression(f, taken)
		default:
			arm := e.Tree.At(skipped).Span
			e.result.Edits.Replace(edit.Removed, arm, edit.TextAt("void 0", arm.Start))
		}
	}
}

// replaceStatement leaves a var statement and one arm of a statement. Either may be missing.
func (e *editor) replaceStatement(statement *syntax.Node, vars []edit.Piece, arm syntax.NodeID) {
	pieces, needsBraces := vars, !e.standsInList(statement) && (vars != nil) == (arm != syntax.None)
	if n := e.Tree.At(arm); arm != syntax.None {
		if vars != nil {
			pieces = append(pieces, edit.Text(" "))
		}
		pieces = append(pieces, edit.Source(n.Span))
		// Bare, the arm could run into the next statement, be hoisted or be taken for a directive.
		_, isUnterminated := slices.BinarySearch(e.Tree.InsertedSemicolons, n.End)
		needsBraces = needsBraces || isUnterminated || n.Kind == syntax.FunctionDecl || n.Kind == syntax.Expression && e.Tree.At(n.A).Kind == syntax.String
	}
	switch {
	case needsBraces:
		e.result.Edits.Replace(edit.Statement, statement.Span, braced(pieces)...)
		// The braces show only if the statement around this one is folded too.
		if keyword := e.Tree.Tokens[max(e.TokenAt(statement.Start)-1, 0)]; pieces == nil && statement.Kind == syntax.If && strings.HasPrefix(e.Tree.Source[keyword:], "else") {
			e.result.Edits.Remove(syntax.Span{Start: keyword, End: statement.End})
		}
	case pieces == nil:
		e.remove(statement.Span)
	default:
		e.result.Edits.Replace(edit.Statement, statement.Span, pieces...)
	}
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

// standsInList reports whether a statement is sure to follow another, or to begin a block.
func (e *editor) standsInList(statement *syntax.Node) bool {
	token := e.TokenAt(statement.Start)
	if token == 0 {
		return true
	}
	previous, semicolons := e.Tree.Tokens[token-1], e.Tree.InsertedSemicolons
	i, _ := slices.BinarySearch(semicolons, previous+1)
	return strings.IndexByte(";{}", e.Tree.Source[previous]) >= 0 || i < len(semicolons) && semicolons[i] <= statement.Start
}

// replaceExpression replaces a branch with one of its operands.
func (e *editor) replaceExpression(f *fold, operand syntax.NodeID) {
	n, inner := e.Tree.At(f.Node), e.Tree.At(e.Tree.Unwrap(operand))
	pieces := e.standalone(operand)
	switch kind := e.Tree.At(operand).Kind; {
	// In its new place it would get a name, or a receiver.
	case e.IsAnonymous(operand), f.IsOperand && mayBeReference(inner):
		pieces = enclosed("(0, ", []edit.Piece{edit.Source(e.WithAnnotation(e.Tree.At(operand).Span))}, ")")
	// It may hold an "in" that would end the head of a for loop, or pass for a directive.
	case n.Kind == syntax.Conditional && operand == n.B && hasWord(e.Tree.Text(e.Tree.At(operand).Span), "in"), kind == syntax.String && f.Statement != syntax.None:
		pieces = enclosed("(", pieces, ")")
	case n.Start > 0 && isWordByte(e.Tree.Source[n.Start-1]): // return!0?a:b
		pieces = slices.Insert(pieces, 0, edit.Text(" "))
	}
	e.result.Edits.Replace(edit.Folded, n.Span, pieces...)
}

func mayBeReference(n *syntax.Node) bool {
	switch n.Kind {
	case syntax.Identifier, syntax.Member, syntax.Index, syntax.PrivateMember, syntax.Conditional:
		return true
	}
	return n.Kind == syntax.Binary && analyze.IsLogical(n.Op)
}

// standalone returns an expression in a form that can begin a statement, or the body of an arrow.
func (e *editor) standalone(id syntax.NodeID) []edit.Piece {
	span := e.Tree.At(id).Span
	pieces, text := []edit.Piece{edit.Source(e.WithAnnotation(span))}, e.Tree.Text(span)
	startsWith := func(word string) bool {
		return strings.HasPrefix(text, word) && (len(text) == len(word) || !isWordByte(text[len(word)]))
	}
	if text[0] == '{' || text[0] == '<' && e.IsTypeScript || slices.ContainsFunc([]string{"function", "class", "async", "let"}, startsWith) {
		return enclosed("(", pieces, ")")
	}
	return pieces
}

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func hasWord(text, word string) bool {
	for found := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !isWordByte(byte(r)) }) {
		if found == word {
			return true
		}
	}
	return false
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
		if h.Uses[use].Is(analyze.Declared) && h.Scopes.Symbols[symbol].Declaration == scope.Var && !declared[symbol] && !h.Facts[symbol].Lifted && h.isUsed(symbol, dead) {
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
