package syntax

import (
	"math"
	"unsafe"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

const (
	// MaxNesting is how deep statements, expressions, patterns, types and JSX may nest.
	MaxNesting = 2000
	// MaxChain is how many links a flat chain such as "a + b + …" or "else if" may have.
	MaxChain = 1_000_000
)

// A Goal says what kind of code a file holds.
type Goal uint8

const (
	// GoalModule is an ES module.
	GoalModule Goal = iota
	// GoalCommonJS is a function body, sloppy unless it says "use strict".
	// Only TypeScript may use module syntax in it.
	GoalCommonJS
	// GoalDetect is a module if it has module syntax, and otherwise CommonJS.
	GoalDetect
)

// Options choose the grammar.
type Options struct {
	Goal            Goal
	TypeScript, JSX bool
	// KeepTypes gives nodes to what would be a TypeStatement or an erased member,
	// and to the names in types. Functions may then lack a body.
	KeepTypes bool
	// Ambient reads a declaration file, all of which is as if under "declare".
	Ambient bool
}

// A Parser parses one file at a time and reuses its buffers. The zero value is ready to use.
type Parser struct {
	// OmitTokens leaves [Tree.Tokens] empty.
	OmitTokens bool

	state parser

	// A file that fits in these is copied out at its exact size. See grow for the others.
	nodes  []Node
	tokens []Pos
}

const (
	scratchNodes  = 1 << 14
	scratchTokens = 1 << 15
)

// parser is the state of one attempt at a file.
//
// An error does not unwind the stack. It turns the rest of the input into tEOF,
// at which every loop stops, so that a failed speculation costs no panic.
type parser struct {
	token
	src  string // tree.Source and a NUL
	tree Tree
	Options
	err *Error

	region    Span // what is to be parsed: the file, or a Run
	splitting Splitting

	scope   funcScope
	depth   int
	labels  []label
	covers  []cover
	private []NodeID // uses of private names that no class has declared yet

	lexer *js.Lexer // made on first use
	input *parse.Input

	rawString bool // the next token may be a JSX attribute's string

	commonJSOnly bool // a top-level return or new.target was seen
	awaitAsName  bool // "await" at the top level was taken for a variable
	wrongGoal    bool // module syntax came after something that modules read differently

	speculating, probing int      // how many of each are under way
	fatal                bool     // err stands even in a speculation
	deadEnds             guessSet // the guesses that have failed
	probed               map[bodyKey]bodyEnd

	ambientValues int // how many values "declare" has declared; they make a namespace real
}

// A funcScope is the state that a function keeps apart from the code around it.
type funcScope struct {
	context
	firstLabel int // labels before this one belong to outer functions

	// A parameter list may turn out to be one only at its "=>". These are the
	// latest things that it must not hold.
	lastSuspend   Span // an await or yield expression
	lastAwaitName Span // a variable named await

	decorators list // of the function's parameters
}

// A context says what the enclosing constructs allow.
type context uint16

const (
	inStrict context = 1 << iota
	inTopLevel
	inFunction
	inAsync
	inGenerator
	inConstructor
	inClassMethod
	inStaticBlock
	inInitializer // of a class, where "arguments" is refused
	inLoop
	inSwitch
	inAmbient // under "declare"
	canNewTarget
	canSuperProperty
	canSuperCall
	canSplit // a function's body here may be left as runs
)

func (p *parser) in(c context) bool { return p.scope.context&c != 0 }
func (p *parser) strict() bool      { return p.tree.IsModule || p.in(inStrict) }

// Parse parses a file and stops at its first error. The tree's Source aliases
// src, which must not change afterwards. Parse writes a NUL after the end of
// src, and copies it if it has no capacity for that.
func (ps *Parser) Parse(src []byte, options Options) (*Tree, *Error) {
	text, err := terminate(src)
	if err != nil {
		return nil, err
	}
	p := ps.attempt(text, options)
	if options.Goal == GoalDetect && (p.wrongGoal || p.err != nil && p.awaitAsName) {
		first, isModule := p.err, p.wrongGoal
		options.Goal = GoalModule
		p = ps.attempt(text, options)
		if p.err != nil && !isModule && !p.tree.HasModuleSyntax && p.err.Start < first.Start {
			p.err = first // The reading that got further is the likelier one.
		}
	}
	return ps.finish()
}

// terminate returns a file's text with a NUL after it.
func terminate(src []byte) (string, *Error) {
	if len(src) >= math.MaxInt32 {
		return "", &Error{Text: "the file is larger than 2 GiB"}
	}
	src = append(src, 0)
	return unsafe.String(unsafe.SliceData(src), len(src)), nil
}

func (ps *Parser) attempt(src string, options Options) *parser {
	p := ps.begin(src, options)
	p.program()
	return p
}

// reserve makes the scratch buffers. A parser may never see more than one tiny file, so they start at its size.
func (ps *Parser) reserve(fileSize int) {
	size := min(scratchNodes, fileSize+16)
	if cap(ps.nodes) >= size {
		return
	}
	if ps.nodes != nil {
		size = scratchNodes
	}
	ps.nodes, ps.tokens = make([]Node, 0, size), make([]Pos, 0, size*scratchTokens/scratchNodes)
}

// begin returns the state for a new attempt.
func (ps *Parser) begin(src string, options Options) *parser {
	ps.reserve(len(src))
	p := &ps.state
	*p = parser{
		src:     src,
		Options: options,
		region:  Span{0, Pos(len(src) - 1)},
		scope:   funcScope{context: inTopLevel},
		tree: Tree{
			Source:             src[:len(src)-1],
			Nodes:              append(ps.nodes, Node{}),
			Names:              p.tree.Names,
			Tokens:             ps.tokens,
			Comments:           p.tree.Comments[:0],
			InsertedSemicolons: p.tree.InsertedSemicolons[:0],
			Erased:             p.tree.Erased[:0],
			IsModule:           options.Goal == GoalModule,
		},
		labels:   p.labels[:0],
		covers:   p.covers[:0],
		private:  p.private[:0],
		deadEnds: p.deadEnds[:0],
	}
	p.tree.Names.reset(p.tree.Source)
	return p
}

// finish returns the error, or a tree that shares nothing with the parser.
func (ps *Parser) finish() (*Tree, *Error) {
	if ps.state.err != nil {
		return nil, ps.state.err
	}
	t := ps.state.tree
	if ps.state.region.End-ps.state.region.Start < Pos(len(t.Source)) { // More runs of this size will follow.
		ps.nodes, ps.tokens = t.Nodes[:0], t.Tokens[:0]
	}
	if ps.OmitTokens {
		t.Tokens = nil
	}
	t.Nodes = takeOver(t.Nodes, cap(ps.nodes))
	t.Tokens = takeOver(t.Tokens, cap(ps.tokens))
	t.Names = t.Names.Clone()
	t.Comments = exact(t.Comments)
	t.InsertedSemicolons = exact(t.InsertedSemicolons)
	t.Erased = exact(t.Erased)
	ps.state.tree.Nodes, ps.state.tree.Tokens = nil, nil
	return &t, nil
}

// takeOver returns s itself if it has outgrown the scratch buffer and is mostly used.
func takeOver[E any](s []E, scratch int) []E {
	if cap(s) > scratch && len(s) >= cap(s)/3 {
		return s
	}
	return exact(s)
}

// exact is slices.Clone, except that an empty result does not keep s alive.
func exact[E any](s []E) []E { return append([]E(nil), s...) }

// grow moves a full buffer to one that should hold the whole file, judging by
// the part read so far. The tree takes that over uncopied.
func grow[E any](p *parser, s []E) []E {
	read := int64(p.end-p.region.Start) + 1
	rest := int64(len(s)) * int64(p.region.End-p.end) / read
	if p.splitting.Found != nil {
		rest = 2 * int64(len(s)) // Most of the file is left to others.
	}
	grown := make([]E, 0, int64(len(s))+max(rest+rest/3, int64(len(s)/8)))
	return append(grown, s...)
}

// Program = [ Hashbang ] Directives { ModuleItem } .
func (p *parser) program() {
	if p.Ambient {
		p.scope.context |= inAmbient
	}
	p.hashbang()
	p.next()
	var body list
	p.directives(&body)
	p.tree.IsStrict = p.strict()
	if p.in(canSplit) {
		p.splitStatements(&body, atTopLevel)
	}
	for p.tok != tEOF {
		p.push(&body, p.statement(atTopLevel))
		p.checkCovers()
	}
	p.checkCovers()
	p.checkPrivateNames()
	p.tree.Body = body.first
}

// moduleSyntax notes syntax that only a module has.
func (p *parser) moduleSyntax(span Span, what string) {
	t := &p.tree
	if t.HasModuleSyntax {
		return
	}
	t.HasModuleSyntax = true
	switch {
	case p.Goal == GoalCommonJS && !p.TypeScript:
		p.failWithHint(span, what+" is not allowed in CommonJS",
			`an ES module ends in .mjs, or has "type": "module" in its package.json`)
	case p.Goal == GoalDetect && (t.FirstSloppy != nil || p.commonJSOnly):
		p.wrongGoal, p.fatal = true, true
		p.fail(span, "the file is a module")
	case p.Goal == GoalDetect:
		t.MakeModule()
	}
}

// got consumes the token if it is tok.
func (p *parser) got(tok Token) bool {
	if p.tok != tok {
		return false
	}
	p.next()
	return true
}

// want consumes the token, which must be tok.
func (p *parser) want(tok Token) {
	if p.tok != tok {
		p.expectedToken(tok)
	}
	p.next()
}

// until reports whether a list that ends in closer goes on.
func (p *parser) until(closer Token) bool { return p.tok != closer && p.tok != tEOF }

// separator consumes the comma after an item, unless the list ends.
func (p *parser) separator(closer Token) {
	if p.tok == tComma {
		p.next()
	} else if p.tok != closer {
		p.expected(`"," or "` + closer.String() + `"`)
	}
}

// atStatementEnd reports whether a semicolon is here or can be inserted.
func (p *parser) atStatementEnd() bool {
	return p.tok == tSemicolon || p.tok == tRBrace || p.tok == tEOF || p.has(afterNewline)
}

// terminated consumes or inserts the semicolon of a statement or field, and adds its node.
func (p *parser) terminated(kind Kind, start Pos, a, b, c NodeID) NodeID {
	flags := p.semicolon()
	return p.withFlags(p.add(kind, start, a, b, c), flags)
}

func (p *parser) semicolon() Flags {
	if p.got(tSemicolon) {
		return 0
	}
	if !p.atStatementEnd() {
		p.expectedToken(tSemicolon)
	}
	return p.insertSemicolon()
}

func (p *parser) insertSemicolon() Flags {
	p.tree.InsertedSemicolons = append(p.tree.InsertedSemicolons, p.prevEnd)
	return NoSemicolon
}

// enter and leave bracket each production that can hold itself.
func (p *parser) enter() {
	p.depth++
	if p.depth > MaxNesting {
		p.tooDeep()
	}
}

func (p *parser) leave() { p.depth-- }

// checkChain refuses a flat chain that has grown too long.
func (p *parser) checkChain(links int) {
	if links > MaxChain {
		p.tooLong()
	}
}
