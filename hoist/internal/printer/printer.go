// Package printer writes a tree as text, and notes where each token comes from.
//
// [Printer.Tight] uses as few bytes as it can. [Printer.Copy] keeps the author's
// text for all that has not changed since parsing, and lays out the rest to fit.
// Both add the parentheses, semicolons and braces that the tree's shape calls for.
package printer

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

type (
	node   = syntax.Node
	nodeID = syntax.NodeID
)

const none = syntax.None

// Options say how to print.
type Options struct {
	// Span is the stretch of source that the tree's body stands for.
	Span syntax.Span
	// IsRun reports that this is a [syntax.Run], and not the whole file.
	IsRun bool
	// WithMappings asks for [Output.Mappings].
	WithMappings bool
}

// TightOptions say how to print tightly.
type TightOptions struct {
	Target compat.Target
	// Rename, if set, returns the name of an Identifier, a PrivateName or a label.
	Rename func(*syntax.IdentifierView) string
	// Annotations keeps the comments that let the next bundler drop unused code.
	Annotations bool
	// Comments holds the other comments to keep, in order.
	Comments []syntax.Span
}

// An Output is a printed tree. It is good until its printer's next call.
type Output struct {
	Code []byte
	// Mappings lead from Code to the tree's source. A name is one of the tree's.
	Mappings []sourcemap.Mapping
	// Gaps holds the places of the [syntax.Unparsed] and [syntax.Verbatim] statements, in order.
	Gaps []Gap
}

// A Gap is where the text belongs that a statement stands for.
type Gap struct {
	Offset int32
	// Kind and Start are those of the statement.
	Kind  syntax.Kind
	Start syntax.Pos
}

// A Printer prints one tree at a time, and reuses its buffers. The zero value is ready to use.
type Printer struct{ state printer }

// A printer is the state of one call.
type printer struct {
	Options
	TightOptions
	Output
	tree  *syntax.Tree
	nodes []node
	src   string

	// wordEnd is the length of Code after the last token that a letter would continue.
	wordEnd int
	// owesSemicolon reports a statement that needs one, unless a "}" comes next.
	owesSemicolon bool
	// These are the lengths of Code at which some tokens would be misread.
	statementStart, arrowBodyStart, defaultStart int
	// inLoopHead reports the first clause of a for statement, where "in" needs parentheses.
	inLoopHead bool
	chain      []link

	// isReadable reports a call of Copy, which the rest is for.
	isReadable bool
	// depth counts the nodes that are being copied around their children.
	depth int
	changes
	layout
}

func (pr *Printer) begin(tree *syntax.Tree, options Options) *printer {
	p := &pr.state
	// Growing these by appending would leave several times their size behind.
	if size := len(tree.Nodes); cap(p.Code) < 5*size {
		p.Code = make([]byte, 0, 7*size)
	}
	if size := len(tree.Nodes); options.WithMappings && cap(p.Mappings) < size {
		p.Mappings = make([]sourcemap.Mapping, 0, size+size/4)
	}
	*p = printer{
		Options: options, tree: tree, nodes: tree.Nodes, src: tree.Source,
		Output:  Output{Code: p.Code[:0], Mappings: p.Mappings[:0]},
		wordEnd: -1, statementStart: -1, arrowBodyStart: -1, defaultStart: -1, chain: p.chain[:0],
	}
	return p
}

// Tight prints a tree without white space, and with the shortest form of each
// literal. A True that is flagged [syntax.Bare] stays "true".
func (pr *Printer) Tight(tree *syntax.Tree, options Options, tight TightOptions) Output {
	p := pr.begin(tree, options)
	p.TightOptions = tight
	if hashbang := tree.Text(tree.Hashbang); hashbang != "" {
		p.text(hashbang + "\n")
	}
	p.tightStatements(tree.Body)
	p.paySemicolon() // It lets other code follow.
	p.keptCommentsBefore(options.Span.End)
	return p.Output
}

// Copy prints a tree that may have been rewritten. Parsed holds its nodes as
// they came from the parser, and is nil if none has changed.
//
// A node with the kind, span, operator, flags and number of children of a parsed
// one is copied from the source, around those children. Any other is printed
// anew. Its span, if it has one, gives it a mapping and the comments around it.
func (pr *Printer) Copy(tree *syntax.Tree, parsed []syntax.Node, options Options) Output {
	p := pr.begin(tree, options)
	p.isReadable = true
	p.layout = layout{step: "  ", isWritten: make([]bool, len(tree.Comments))}
	if parsed == nil {
		p.copyAroundRuns(options.Span)
		return p.Output
	}
	p.findChanges(parsed)
	p.topLevel(options.Span)
	return p.Output
}

func (p *printer) at(id nodeID) *node         { return &p.nodes[id] }
func (p *printer) kind(id nodeID) syntax.Kind { return p.nodes[id].Kind }
