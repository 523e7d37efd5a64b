package syntax

import (
	"slices"

	"github.com/tdewolff/parse/v2"
)

// A Run is a sequence of statements that [Parser.Split] has left for
// [Parser.ParseRun], so that the cores can share one large file.
type Run struct {
	// Span starts right after the token before the run, so it holds the first statement's comments.
	Span
	// IsTopLevel tells the file's own statements from those of a function's body.
	IsTopLevel bool

	src     string
	input   parse.Input
	goal    Goal
	context context
	depth   int
}

// Splitting says what [Parser.Split] leaves as runs.
//
// They come from the top level, and from the body of any function that no block,
// loop, class or method surrounds. That reaches into a file that is one huge
// function, and leaves a run no label, private name or "super" to look for outside.
type Splitting struct {
	// Size is about how many bytes a run has.
	Size Pos
	// WholeFunctions holds the flags of functions that are never split, and WholeArrows says so of arrows.
	WholeFunctions Flags
	WholeArrows    bool
	// Found is called with each run, in order, as soon as it is known.
	Found func(Run)
}

// Split is like [Parser.Parse] for JavaScript whose goal is known, but leaves
// most of a large file as [Unparsed] statements.
//
// Where a run ends is a guess. If Split and each ParseRun succeed, the trees
// add up to that of Parse. If one fails, only Parse can tell whether the file is wrong.
func (ps *Parser) Split(src []byte, goal Goal, splitting Splitting) (*Tree, *Error) {
	text, err := terminate(src)
	if err != nil {
		return nil, err
	}
	p := ps.begin(text, Options{Goal: goal})
	p.splitting = splitting
	if p.region.End > 2*splitting.Size {
		p.scope.context |= canSplit
	}
	p.program()
	return ps.finish()
}

// ParseRun returns a tree whose body is the run. Its source and spans are those of the whole file.
func (ps *Parser) ParseRun(run Run) (*Tree, *Error) {
	p := ps.begin(run.src, Options{Goal: run.goal})
	p.region, p.end, p.scope.context, p.depth = run.Span, run.Start, run.context, run.depth
	p.input, p.tree.IsStrict = &run.input, p.strict()
	at := atBlock
	if run.IsTopLevel {
		at = atTopLevel
	}
	var body list
	for p.next(); p.tok != tEOF && p.start < run.End; {
		p.push(&body, p.sharedStatement(at))
	}
	p.checkPrivateNames()
	if p.prevEnd != run.End {
		p.fail(run.Span, "the run does not end with a statement")
	}
	p.forgetFrom(run.End)
	p.tree.Body = body.first
	return ps.finish()
}

// sharedStatement parses a statement of a list that several trees may share.
func (p *parser) sharedStatement(at place) NodeID {
	id := p.statement(at)
	if n := p.at(id); n.Kind == Variables && n.Op == Using {
		p.fail(n.Span, `a "using" declaration needs the rest of its list`)
	}
	if at == atTopLevel {
		p.checkCovers()
	}
	return id
}

// forgetFrom drops the tokens and comments that looking ahead has recorded.
func (p *parser) forgetFrom(place Pos) {
	tokens, _ := slices.BinarySearch(p.tree.Tokens, place)
	comments, _ := slices.BinarySearchFunc(p.tree.Comments, place, func(comment Span, place Pos) int { return int(comment.Start - place) })
	p.tree.Tokens, p.tree.Comments = p.tree.Tokens[:tokens], p.tree.Comments[:comments]
}

// splitStatements parses up to a "}". Of the statements it takes on only the
// huge ones, to look for runs inside them, and those too few to be worth a run.
func (p *parser) splitStatements(body *list, at place) {
	size := p.splitting.Size
	p.scope.context &^= canSplit
	for skimmed := Pos(0); p.until(tRBrace); {
		end := p.start
		if p.start >= skimmed {
			end, skimmed = skim(p.src, p.start, size)
		}
		switch {
		case end-p.start >= size/4:
			p.push(body, p.leaveRun(Span{p.prevEnd, end}, at))
			skimmed = end
		case end > p.start:
			for p.start < end && p.until(tRBrace) {
				p.push(body, p.sharedStatement(at))
			}
			skimmed = end
		default:
			if !p.atCompoundStatement() {
				p.scope.context |= canSplit
			}
			p.push(body, p.sharedStatement(at))
			p.scope.context &^= canSplit
		}
	}
}

// atCompoundStatement reports whether the token starts a statement that may hold others without a function between.
func (p *parser) atCompoundStatement() bool {
	switch p.tok {
	case tLBrace, tIf, tFor, tWhile, tDo, tSwitch, tTry, tWith:
		return true
	}
	return p.tok.isIdentifier() && p.peek().tok == tColon
}

// leaveRun goes on after a run.
func (p *parser) leaveRun(span Span, at place) NodeID {
	p.splitting.Found(Run{span, at == atTopLevel, p.src, *p.lexerInput(), p.Goal, p.scope.context, p.depth})
	p.forgetFrom(span.Start)
	p.end = span.End
	p.next()
	return p.addSpan(Unparsed, span)
}
