package css

// A browser applies a sheet anew for each @import of it, so diamonds of
// imports multiply. Two of those copies decide everything: the first puts its
// layers in order, and the last wins over all the others.
//
//	/* main.css */ @import 'a.css'; @import 'b.css';   both import base.css
//	/* output   */ base's layers, a, base, b, main
//
// One walk backward finds each last copy, and one walk forward writes. So the
// work is linear in the sheets and the different conditions that they are under.

// maxRepeats bounds the copies of sheets under other conditions, which can be exponentially many.
const maxRepeats = 50_000

// A context stands for the conditions of all the @import rules that lead to a sheet.
type context struct {
	outer *context
	conditions
	// anonymous tells anonymous layers apart: each rule makes a new one.
	anonymous *Import
}

// A use is a sheet in a context. The nil context has no conditions.
type use struct {
	sheet   *Sheet
	context *context
}

// A path is the @import rules from a root to the sheet that a walk is at.
type path struct {
	rules    []*Import
	context  *context
	isOpen   map[*Sheet]bool
	holds    map[conditions]int
	contexts map[context]*context
}

func newPath() *path {
	return &path{isOpen: map[*Sheet]bool{}, holds: map[conditions]int{}, contexts: map[context]*context{}}
}

// follow calls visit with the path extended by a rule. Browsers ignore a rule that closes a cycle.
func (p *path) follow(rule *Import, visit func(use)) {
	if p.isOpen[rule.Target] {
		return
	}
	outer := p.context
	// A condition that holds already adds nothing, but layers nest.
	if rule.hasLayer || rule.conditions != (conditions{}) && p.holds[rule.conditions] == 0 {
		p.context = p.contextOf(rule)
	}
	p.rules, p.isOpen[rule.Target] = append(p.rules, rule), true
	p.holds[rule.conditions]++
	visit(use{rule.Target, p.context})
	p.holds[rule.conditions]--
	p.rules, p.isOpen[rule.Target], p.context = p.rules[:len(p.rules)-1], false, outer
}

func (p *path) contextOf(rule *Import) *context {
	key := context{outer: p.context, conditions: rule.conditions}
	if rule.hasLayer && rule.layer == "" {
		key.anonymous = rule
	}
	if p.contexts[key] == nil {
		p.contexts[key] = &key
	}
	return p.contexts[key]
}

// A lastCopy is the last place where a sheet is applied in some context. It
// runs parallel to the sheet's imports, with nil for those that come again later.
type lastCopy struct{ imports []*lastCopy }

// of returns the last copy that an import of the sheet is, or nil.
func (c *lastCopy) of(index int) *lastCopy {
	if c == nil {
		return nil
	}
	return c.imports[index]
}

// findLastCopies walks the imports of a sheet backward. It gives up after [maxRepeats].
func (b *bundler) findLastCopies(sheet *Sheet) *lastCopy {
	last := &lastCopy{make([]*lastCopy, len(sheet.Imports))}
	for i := len(sheet.Imports) - 1; i >= 0 && b.excess == nil; i-- {
		rule := &sheet.Imports[i]
		if rule.Target == nil {
			continue
		}
		b.path.follow(rule, func(u use) {
			if b.isMet[u] {
				return
			}
			b.isMet[u], b.sizes[u.sheet] = true, 0
			if len(b.isMet)-len(b.sizes) > maxRepeats {
				b.excess = u.sheet
			}
			last.imports[i] = b.findLastCopies(u.sheet)
		})
	}
	return last
}
