package syntax

// A guess is a reading that TypeScript must try before it knows.
type guess uint8

const (
	guessTypeArguments guess = iota // f<T>(x), or f < T > x
	guessArrow                      // <T>(x) => y, (x): T => y and the type (x) => y
	guessCount
)

// A snapshot is a point to backtrack to. Everything that the parser builds only
// grows, so it holds lengths.
type snapshot struct {
	token
	scope       funcScope
	firstSloppy *Error

	nodes, tokens, comments, semicolons, erased, covers, private int
}

func (p *parser) snapshot() snapshot {
	t := &p.tree
	return snapshot{
		p.token, p.scope, t.FirstSloppy,
		len(t.Nodes), len(t.Tokens), len(t.Comments), len(t.InsertedSemicolons), len(t.Erased),
		len(p.covers), len(p.private),
	}
}

func (p *parser) backtrack(s *snapshot) {
	if p.fatal {
		return
	}
	t := &p.tree
	p.err, p.token, p.scope, t.FirstSloppy = nil, s.token, s.scope, s.firstSloppy
	t.Nodes, t.Tokens, t.Comments = t.Nodes[:s.nodes], t.Tokens[:s.tokens], t.Comments[:s.comments]
	t.InsertedSemicolons, t.Erased = t.InsertedSemicolons[:s.semicolons], t.Erased[:s.erased]
	p.covers, p.private = p.covers[:s.covers], p.private[:s.private]
	t.Nodes[None] = Node{} // After an error, None stands in for real nodes.
}

// speculate keeps what parse did if that reports true and meets no error.
// Otherwise it backtracks, and never makes the same guess here again.
func (p *parser) speculate(g guess, parse func() bool) bool {
	if p.err != nil || p.deadEnds.has(g, p.start) {
		return false
	}
	s := p.snapshot()
	p.speculating++
	ok := parse() && p.err == nil
	p.speculating--
	if !ok {
		p.deadEnds.add(g, s.start)
		p.backtrack(&s)
	}
	return ok
}

// A guessSet is a set of guesses at positions.
type guessSet []uint64

func (s guessSet) has(g guess, pos Pos) bool {
	i := int(pos)*int(guessCount) + int(g)
	return i/64 < len(s) && s[i/64]&(1<<(i%64)) != 0
}

func (s *guessSet) add(g guess, pos Pos) {
	i := int(pos)*int(guessCount) + int(g)
	if missing := i/64 + 1 - len(*s); missing > 0 {
		*s = append(*s, make([]uint64, missing)...)
	}
	(*s)[i/64] |= 1 << (i % 64)
}

// arrowReturnType consumes the ": T" after g if that makes it an arrow's parameters.
func (p *parser) arrowReturnType(g *group, flags Flags, m mode) bool {
	start := p.prevEnd
	returnType := func() bool {
		p.next()
		p.typ()
		return p.tok == tArrow
	}
	switch {
	case g.hasTypes || g.first == None && flags == 0:
		if !returnType() {
			p.expectedToken(tArrow)
		}
	case !p.couldBeParameters(g.first), m&inConsequent != 0 && !p.probeArrow(returnType, flags, m):
		return false
	case !p.speculate(guessArrow, returnType):
		return false
	}
	p.erase(Span{start, p.start}, ErasedReturnType)
	return true
}

func (p *parser) couldBeParameters(first NodeID) bool {
	for _, n := range p.tree.List(first) {
		if n.Kind != Identifier && n.Kind != Object && n.Kind != Array && n.Kind != Spread && n.Op != OpAssign {
			return false
		}
	}
	return true
}

// probeArrow looks ahead for the second colon that makes the first one a return type's.
//
//	a ? (b) : c => d
//	a ? (b) : c => d : e
func (p *parser) probeArrow(returnType func() bool, flags Flags, m mode) bool {
	s := p.snapshot()
	ok := p.speculate(guessArrow, func() bool {
		if !returnType() {
			return false
		}
		p.probing++
		p.arrowBody(None, flags, m)
		p.probing--
		return p.tok == tColon
	})
	if ok {
		p.backtrack(&s)
	}
	return ok
}

// A bodyKey identifies one reading of an arrow's body.
type bodyKey struct {
	start Pos
	flags Flags
	mode  mode
}

// A bodyEnd is how that reading ended.
type bodyEnd struct {
	token
	failed bool
}

// probeBody skips a body that a probe has read before, which keeps nested
// probes linear. A probe's nodes and tokens are thrown away in any case.
func (p *parser) probeBody(flags Flags, m mode) {
	key := bodyKey{p.start, flags, m & inherited}
	end, seen := p.probed[key]
	switch {
	case p.err != nil:
	case !seen:
		p.conciseBody(None, m)
		if p.probed == nil {
			p.probed = map[bodyKey]bodyEnd{}
		}
		p.probed[key] = bodyEnd{p.token, p.err != nil}
	case end.failed:
		p.moot()
	default:
		p.token = end.token
	}
}
