package analyze

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Define replaces a global, or a chain of members on one, with an expression.
type Define struct {
	// Text is the expression, in parentheses unless it is safe anywhere.
	Text  string
	Value Value
	// IsLiteral reports that evaluating it has no effect.
	IsLiteral bool
	// Globals are the names that the expression reads.
	Globals []string

	members     []string
	isReference bool
}

// Defines is a set of defines. A nil set is empty.
type Defines struct {
	byRoot map[string][]*Define // longest chain first
}

const importMeta = "import.meta"

// ParseDefines checks and prepares pairs of a key and an expression.
func ParseDefines(pairs map[string]string) (*Defines, error) {
	if len(pairs) == 0 {
		return nil, nil
	}
	defines := &Defines{byRoot: map[string][]*Define{}}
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

func parseDefine(expression string) (*Define, bool) {
	source := "(" + expression + "\n)"
	tree, err := new(syntax.Parser).Parse(append(make([]byte, 0, len(source)+1), source...), syntax.Options{Goal: syntax.GoalModule})
	if err != nil {
		return nil, false
	}
	statement := tree.At(tree.Body)
	paren := tree.At(statement.A)
	if statement.Next != syntax.None || paren.Kind != syntax.Paren {
		return nil, false
	}
	info := new(Analyzer).Analyze(tree, &diag.File{Text: source}, Options{}, new(diag.Log))
	value := tree.At(paren.A)
	define := &Define{Text: tree.Text(value.Span), Value: (&Evaluator{Info: info}).Evaluate(paren.A), IsLiteral: info.IsLiteral(paren.A)}
	for _, symbol := range info.Scopes.Globals {
		define.Globals = append(define.Globals, info.Name(symbol))
	}
	define.isReference = len(info.Uses) == 1 && info.Uses[0].Outer == paren.A && !value.Is(syntax.InChain)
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
	bySymbol := map[scope.SymbolID][]*Define{}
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
func (w *walker) applyDefine(use *Use, defines []*Define) {
	if len(defines) == 0 || use.Is(Implied) {
		return
	}
	chain := w.Members([]syntax.NodeID{use.Node}, use)
	for _, define := range defines {
		count := len(define.members)
		if count >= len(chain) || !slices.EqualFunc(chain[1:count+1], define.members, w.memberIs) {
			continue
		}
		node, text := chain[count], define.Text
		switch {
		case node == use.Outer && use.Is(Written) && !define.isReference:
			return // "production" = x would not parse.
		case use.Is(Shorthand):
			text = w.Tree.Text(w.nodes[node].Span) + ": " + text
		case define.Value.Kind == NumberValue && strings.HasPrefix(w.Tree.Source[w.nodes[node].End:], "."):
			text = "(" + text + ")" // 1.toFixed() would not parse.
		}
		w.define(use, node, define)
		w.Edits.Replace(edit.Expression, w.nodes[node].Span, edit.TextAt(text, use.Start))
		return
	}
}

func (w *walker) define(use *Use, node syntax.NodeID, define *Define) {
	if w.Defined == nil {
		w.Defined = map[syntax.NodeID]*Define{}
	}
	w.Defined[node] = define
	use.Role |= Replaced
}

// DefineOf returns what replaces a use or some of its members, or nil.
func (info *Info) DefineOf(use *Use) *Define {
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
