package analyze

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A rule replaces a global, or a chain of members on one, with an expression.
type rule struct {
	eval.Define
	members []string
	// isReference reports that the expression can be assigned to.
	isReference bool
}

// Defines is a set of defines. A nil set is empty.
type Defines struct {
	byRoot map[string][]*rule // longest chain first
}

const importMeta = "import.meta"

// ParseDefines checks and prepares pairs of a key and an expression.
func ParseDefines(pairs map[string]string) (*Defines, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	defines := &Defines{byRoot: map[string][]*rule{}}
	for _, key := range slices.Sorted(maps.Keys(pairs)) {
		path := strings.Split(key, ".")
		if slices.ContainsFunc(path, func(part string) bool { return !syntax.IsIdentifierName(part) }) {
			return nil, fmt.Errorf("cannot define %q: a key is a name, or names joined by dots", key)
		}
		if strings.HasPrefix(key+".", importMeta+".") {
			path = append([]string{importMeta}, path[2:]...)
		}
		define, ok := parseDefine(pairs[key])
		if !ok {
			return nil, fmt.Errorf("cannot define %s: %q is not one expression; a string needs quotes of its own", key, pairs[key])
		}
		define.members = path[1:]
		// Keys come sorted, so a chain comes after those that it extends.
		defines.byRoot[path[0]] = slices.Insert(defines.byRoot[path[0]], 0, define)
	}
	return defines, nil
}

func parseDefine(expression string) (*rule, bool) {
	source := "(" + expression + "\n)"
	tree, err := new(syntax.Parser).Parse(append(make([]byte, 0, len(source)+1), source...), syntax.Options{Goal: syntax.GoalModule})
	if err != nil {
		return nil, false
	}
	statement := tree.Expression(tree.Body)
	paren := tree.Paren(statement.Value)
	if statement.Next != syntax.None || paren.Kind != syntax.Paren {
		return nil, false
	}
	info := new(Analyzer).Analyze(tree, &diag.File{Text: source}, Options{}, new(diag.Log))
	value, evaluator := tree.At(paren.Inner), eval.Evaluator{Code: &info.Code}
	define := &rule{Define: eval.Define{Text: tree.Text(value.Span), Value: evaluator.Value(paren.Inner), IsLiteral: evaluator.Effect(paren.Inner) == eval.Literal}}
	for _, symbol := range info.Scopes.Globals {
		define.Globals = append(define.Globals, info.Name(symbol))
	}
	define.isReference = len(info.Uses) == 1 && info.Uses[0].Outer == paren.Inner && !value.Is(syntax.InChain)
	switch value.Kind {
	case syntax.String, syntax.True, syntax.False, syntax.Null, syntax.Number, syntax.Array:
	default:
		if !define.isReference {
			define.Text = "(" + define.Text + ")"
		}
	}
	return define, true
}

func (w *walker) applyDefines() {
	if w.options.Defines == nil {
		return
	}
	byRoot := w.options.Defines.byRoot
	bySymbol := map[scope.SymbolID][]*rule{}
	for _, symbol := range w.Scopes.Globals {
		if defines := byRoot[w.Name(symbol)]; defines != nil {
			bySymbol[symbol] = defines
		}
	}
	for i := 0; i < len(w.Uses) && len(bySymbol) > 0; i++ {
		if symbol := w.Symbol(UseID(i)); w.Scopes.Symbols[symbol].Scope == scope.Outside {
			w.applyDefine(&w.Uses[i], bySymbol[symbol])
		}
	}
	for i := range w.ImportMetas {
		w.applyDefine(&w.ImportMetas[i], byRoot[importMeta])
	}
}

// applyDefine applies the first of the defines that matches a use.
func (w *walker) applyDefine(use *Use, defines []*rule) {
	if len(defines) == 0 || use.Is(Implied) {
		return
	}
	wide := w.widen(*use)
	chain := w.Members([]syntax.NodeID{use.Node}, &wide)
	for _, define := range defines {
		count := len(define.members)
		if count >= len(chain) || !slices.EqualFunc(chain[1:count+1], define.members, w.memberIs) {
			continue
		}
		node, text := chain[count], define.Text
		switch {
		case node == wide.Outer && wide.Is(Written) && !define.isReference:
			return // "production" = x would not parse.
		case use.Is(Shorthand):
			text = w.Tree.Text(w.nodes[node].Span) + ": " + text
		case define.Value.Kind == eval.Number && node != wide.Outer && w.Tree.Kind(w.Tree.Member(chain[count+1]).Object) != syntax.Paren:
			text = "(" + text + ")" // 1.toFixed() would not parse.
		}
		*use = wide
		w.define(use, node, &define.Define)
		w.Edits.Replace(edit.Expression, w.nodes[node].Span, edit.TextAt(text, use.Start))
		return
	}
}

// widen extends a use over the members that follow parentheses and casts, which change nothing at run time:
//
//	(process.env as any).NODE_ENV
func (w *walker) widen(use Use) Use {
	if i, found := slices.BinarySearchFunc(w.widened, use.Start, func(wide Use, start syntax.Pos) int { return int(wide.Start - start) }); found {
		use.Outer, use.Role = w.widened[i].Outer, use.Role|w.widened[i].Role
	}
	return use
}

func (w *walker) define(use *Use, node syntax.NodeID, define *eval.Define) {
	if w.Defined == nil {
		w.Defined = map[syntax.NodeID]*eval.Define{}
	}
	w.Defined[node] = define
	use.Role |= Replaced
}

// DefineOf returns what replaces a use or some of its members, or nil.
func (info *Info) DefineOf(use *Use) *eval.Define {
	if !use.Is(Replaced) {
		return nil
	}
	for _, node := range info.Members([]syntax.NodeID{use.Node}, use) {
		if define := info.Defined[node]; define != nil {
			return define
		}
	}
	return nil
}

func (w *walker) memberIs(member syntax.NodeID, name string) bool {
	return w.MemberName(member) == name
}
