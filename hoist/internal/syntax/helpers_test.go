package syntax

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
)

var (
	asModule   = Options{}
	asCommonJS = Options{Goal: GoalCommonJS}
	asDetected = Options{Goal: GoalDetect}
	asJSX      = Options{JSX: true}
	asTS       = Options{TypeScript: true}
	asTSX      = Options{TypeScript: true, JSX: true}
)

// mustParse parses src and checks the tree's invariants.
func mustParse(t *testing.T, src string, options Options) *Tree {
	t.Helper()
	tree, err := new(Parser).Parse([]byte(src), options)
	if err != nil {
		t.Fatalf("%.200q with %+v: at %d: %v", src, options, err.Start, err)
	}
	if err := checkTree(tree); err != nil {
		t.Fatalf("%.200q with %+v: %v", src, options, err)
	}
	return tree
}

// checkTree reports the first broken promise of a tree.
func checkTree(t *Tree) error {
	if t.Nodes[None] != (Node{}) {
		return fmt.Errorf("the absent node is %+v", t.Nodes[None])
	}
	var erased []Span
	for _, e := range t.Erased {
		erased = append(erased, e.Span)
	}
	file := Span{0, Pos(len(t.Source))}
	for name, spans := range map[string][]Span{"Comments": t.Comments, "Erased": erased} {
		end := Pos(0)
		for _, s := range spans {
			if s.Start < end || s.End <= s.Start || !file.Contains(s) {
				return fmt.Errorf("%s is out of order at %v", name, s)
			}
			end = s.End
		}
	}
	for name, positions := range map[string][]Pos{"Tokens": t.Tokens, "InsertedSemicolons": t.InsertedSemicolons} {
		for i := 1; i < len(positions); i++ {
			if positions[i] <= positions[i-1] {
				return fmt.Errorf("%s is out of order at %d", name, positions[i])
			}
		}
	}

	var siblings []NodeID
	for id := range t.List(t.Body) {
		siblings = append(siblings, id)
	}
	pending, reached := slices.Clone(siblings), 1
	err := checkSiblings(t, &Node{Header: Header{Span: file}}, siblings)
	for ; len(pending) > 0 && err == nil; reached++ {
		id := pending[len(pending)-1]
		siblings = slices.AppendSeq(siblings[:0], t.Children(id))
		pending = append(pending[:len(pending)-1], siblings...)
		err = cmp.Or(checkNode(t, t.At(id)), checkSiblings(t, t.At(id), siblings))
	}
	if err == nil && reached != len(t.Nodes) {
		return fmt.Errorf("%d of %d nodes are in the tree", reached, len(t.Nodes))
	}
	return err
}

func checkNode(t *Tree, n *Node) error {
	_, onToken := slices.BinarySearch(t.Tokens, n.Start)
	_, hasInserted := slices.BinarySearch(t.InsertedSemicolons, n.End)
	switch {
	case !onToken && n.Kind != TemplateText:
		return fmt.Errorf("%v at %v begins at no token", n.Kind, n.Span)
	case n.Is(NoSemicolon) && !hasInserted:
		return fmt.Errorf("%v at %v has no inserted semicolon", n.Kind, n.Span)
	}
	for _, pos := range [...]Pos{n.Start, n.End} {
		i, _ := slices.BinarySearchFunc(t.Erased, pos, func(e Erasure, pos Pos) int { return cmp.Compare(e.Start, pos) })
		if i > 0 && pos < t.Erased[i-1].End {
			return fmt.Errorf("%v at %v overlaps the erasure at %v", n.Kind, n.Span, t.Erased[i-1].Span)
		}
	}
	return nil
}

func checkSiblings(t *Tree, parent *Node, siblings []NodeID) error {
	previous := Span{parent.Start, parent.Start}
	for _, id := range siblings {
		n := t.At(id)
		sharesName := n.Start == previous.Start && (parent.Is(Shorthand) || parent.Kind == ImportNamed || parent.Kind == ExportNamed)
		if !parent.Contains(n.Span) || n.End < n.Start || n.Start < previous.End && !sharesName {
			return fmt.Errorf("%v at %v is out of place in %v at %v", n.Kind, n.Span, parent.Kind, parent.Span)
		}
		previous = n.Span
	}
	return nil
}

var flagNames = strings.Fields(`async generator computed shorthand method getter setter static
	optional chain prefix directive bare strict pure`)

// shape writes a tree's statements as S-expressions. Names and literals are
// their text, an Expression is its operand, and Strict is left out.
func shape(t *Tree) string {
	var write func(id NodeID) string
	write = func(id NodeID) string {
		n := t.At(id)
		switch {
		case n.Kind == Expression && !n.Is(Directive):
			return write(n.a)
		case n.Kind == PropertyName:
			return ":" + t.StringValue(id)
		case n.Kind == TemplateText || n.Kind == JSXText || n.Kind == JSXName || n.Kind == TypeStatement:
			return "«" + t.Text(n.Span) + "»"
		case kinds[n.Kind].links == 0 && n.Start < n.End:
			return t.Text(n.Span)
		}
		parts := []string{n.Kind.String()}
		if n.Op != 0 {
			parts = append(parts, n.Op.String())
		}
		for i, name := range flagNames {
			if n.Flags&^Strict&(1<<i) != 0 {
				parts = append(parts, "+"+name)
			}
		}
		for child := range t.Children(id) {
			parts = append(parts, write(child))
		}
		if n.Kind == Member {
			parts = append(parts, "."+t.MemberName(id))
		}
		return "(" + strings.Join(parts, " ") + ")"
	}
	var statements []string
	for id := range t.List(t.Body) {
		statements = append(statements, write(id))
	}
	return strings.Join(statements, " ")
}

type shapeTest struct{ src, want string }

func checkShapes(t *testing.T, tests []shapeTest, options Options) {
	t.Helper()
	for _, test := range tests {
		if got := shape(mustParse(t, test.src, options)); got != test.want {
			t.Errorf("%q with %+v\n got %s\nwant %s", test.src, options, got, test.want)
		}
	}
}

// A refusal is a source with a ‸ where its error begins, and a part of the message or hint.
type refusal struct{ src, want string }

func checkRefusals(t *testing.T, tests []refusal, options Options) {
	t.Helper()
	for _, test := range tests {
		before, after, _ := strings.Cut(test.src, "‸")
		_, err := new(Parser).Parse([]byte(before+after), options)
		if err == nil {
			t.Errorf("%q was accepted", test.src)
		} else if int(err.Start) != len(before) || !strings.Contains(err.Text+"\n"+err.Hint, test.want) {
			t.Errorf("%q: got %q (%s) at %d, want %q at %d", test.src, err.Text, err.Hint, err.Start, test.want, len(before))
		}
	}
}
