package es5

import (
	"fmt"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Refusal is syntax that ES5 lacks and that is not lowered.
type Refusal struct {
	syntax.Span
	// Feature is a phrase such as "a class".
	Feature string
}

func (p *planner) refuse(span syntax.Span, feature string) {
	p.refusals = append(p.refusals, Refusal{span, feature})
}

// admit refuses a node if it must, and reports whether to look into it. That is
// so even for some refused ones, since tree shaking may keep just an operand.
func (p *planner) admit(v *visit) bool {
	n := &p.nodes[v.id]
	switch n.Kind {
	case syntax.Import, syntax.ExportList, syntax.ExportStar:
		return false // The emitter removes these.
	case syntax.Binary, syntax.Assign:
		switch n.Op {
		case syntax.OpPow, syntax.OpPowAssign, syntax.OpNullish, syntax.OpNullishAssign, syntax.OpAndAssign, syntax.OpOrAssign:
			p.refuse(token(p.nextToken(p.nodes[n.A].End), n.Op.String()), fmt.Sprintf("the %q operator", n.Op))
		}
	case syntax.Member, syntax.Index, syntax.Call:
		if n.Is(syntax.Optional) {
			p.refuse(token(p.nextToken(p.nodes[n.A].End), "?."), "optional chaining")
		}
	case syntax.Await:
		p.refuse(token(n.Start, "await"), `a top-level "await"`)
	case syntax.Spread:
		if p.nodes[v.parent].Kind == syntax.Object {
			p.refuse(n.Span, "object spread")
		}
	default:
		if feature := p.unlowered(v); feature != "" {
			p.refuse(n.Span, feature)
			return false
		}
	}
	return true
}

// unlowered names the feature of a node that is refused as a whole.
func (p *planner) unlowered(v *visit) string {
	switch n := &p.nodes[v.id]; n.Kind {
	case syntax.ClassDecl, syntax.ClassExpr:
		return "a class"
	case syntax.FunctionDecl, syntax.FunctionExpr, syntax.Arrow:
		switch parent := p.nodes[v.parent].Kind; {
		case n.Is(syntax.Generator):
			return "a generator"
		case n.Is(syntax.Async):
			return "an async function"
		case n.Kind == syntax.FunctionDecl && (parent == syntax.If || parent == syntax.Labeled):
			return `a function declaration directly after "if", "else" or a label`
		}
	case syntax.ArrayPattern, syntax.ObjectPattern:
		return "destructuring"
	case syntax.ForOf:
		return "a for-of loop"
	case syntax.Variables:
		if n.Op == syntax.Using {
			return `a "using" declaration`
		}
	case syntax.BigInt:
		return "a BigInt"
	case syntax.NewTarget:
		return `"new.target"`
	case syntax.Super:
		return `"super"`
	case syntax.RegExp:
		return regExpFeature(p.Tree.Text(n.Span))
	}
	return ""
}

// regExpFeature names the first thing in a regular expression that ES5 lacks.
func regExpFeature(literal string) string {
	end := strings.LastIndexByte(literal, '/')
	if flags := strings.TrimLeft(literal[end+1:], "gim"); flags != "" {
		return fmt.Sprintf("the regular-expression flag %q", flags[:1])
	}
	inClass := false
	for i := 1; i < end; i++ {
		switch rest := literal[i:]; {
		case rest[0] == '\\':
			i++
		case rest[0] == '[' || rest[0] == ']':
			inClass = rest[0] == '['
		case inClass || !strings.HasPrefix(rest, "(?") || strings.IndexByte(":=!", rest[2]) >= 0:
		case strings.HasPrefix(rest, "(?<=") || strings.HasPrefix(rest, "(?<!"):
			return "a lookbehind in a regular expression"
		case rest[2] == '<':
			return "a named group in a regular expression"
		default:
			return "a modifier in a regular expression"
		}
	}
	return ""
}

// refuseDefines refuses the uses of each define that is not ES5, since its text is written as it is.
func (p *planner) refuseDefines() {
	isFine := map[*eval.Define]bool{}
	for node, define := range p.Defined {
		if _, isKnown := isFine[define]; !isKnown {
			isFine[define] = isES5(define.Text)
		}
		if !isFine[define] {
			p.refuse(p.nodes[node].Span, "newer syntax in the value of a define")
		}
	}
}

func isES5(expression string) bool {
	file, log := &diag.File{Text: "(" + expression + ")"}, new(diag.Log)
	tree, err := new(syntax.Parser).Parse(append(make([]byte, 0, len(file.Text)+1), file.Text...), syntax.Options{Goal: syntax.GoalModule})
	if err != nil {
		return false
	}
	info := new(analyze.Analyzer).Analyze(tree, file, analyze.Options{}, log)
	return len(Plan(info, file, log))+len(info.Edits.Sites)+len(info.ImportMetas)+len(info.Requests) == 0
}

// warnOfEvals warns of each direct eval that can tell that the code around it was lowered.
func (p *planner) warnOfEvals(file *diag.File, log *diag.Log) {
	if len(p.Evals) == 0 {
		return
	}
	hasHoisted := slices.ContainsFunc(p.variables, func(v variable) bool { return v.isHoisted })
	for _, v := range p.visits {
		if p.isDirectEval(v.id) && (hasHoisted || v.function.receiver != v.function) {
			log.Warnf(file, p.nodes[v.id].Span, "the code that this eval runs is not lowered to ES5").
				Note(`it may not find the variables of blocks, or an arrow's "this" and "arguments"`)
		}
	}
}

func (p *planner) isDirectEval(id syntax.NodeID) bool {
	n := &p.nodes[id]
	return n.Kind == syntax.Call && p.IsGlobal(p.Tree.Unwrap(n.A), syntax.NameEval)
}
