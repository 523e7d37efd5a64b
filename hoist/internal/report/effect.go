package report

import (
	"cmp"
	"maps"
	"slices"
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/retain"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An effect is a statement of the sources that stays whatever is imported from one entry.
type effect struct {
	shake.Place
	reason  shake.Reason
	culprit syntax.Span
	// published holds what it has become, which may be several statements. A wrapped module's has none of its own.
	published []shake.Effect
	measure
}

// moduleEffects are those of one module.
type moduleEffects struct {
	module  graph.ModuleID
	effects []*effect
	measure
}

// A measure is what some effects cost, and the fix for them, if there is a safe one.
type measure struct {
	kept, saved retain.Size
	fix         string
}

// findEffects returns the entry's effects by module, with the largest saving first.
func (c *consumer) findEffects() []*moduleEffects {
	effects, generated := c.locateEffects()
	var modules []*moduleEffects
	byModule := map[graph.ModuleID]*moduleEffects{}
	for _, e := range effects {
		if byModule[e.Module] == nil {
			byModule[e.Module] = &moduleEffects{module: e.Module}
			modules = append(modules, byModule[e.Module])
		}
		byModule[e.Module].effects = append(byModule[e.Module].effects, e)
	}

	groups, measures := make([][]shake.Effect, len(effects)), make([]*measure, len(effects))
	for i, e := range effects {
		groups[i], measures[i] = e.published, &e.measure
	}
	c.measure(groups, measures, generated)
	groups, measures = make([][]shake.Effect, len(modules)), make([]*measure, len(modules))
	for i, m := range modules {
		groups[i], measures[i] = m.published(), &m.measure
	}
	c.measure(groups, measures, generated)

	modules = append(modules, c.wrappedEffects()...)
	for _, m := range modules {
		slices.SortStableFunc(m.effects, func(a, b *effect) int { return b.saved.Bytes - a.saved.Bytes })
	}
	slices.SortStableFunc(modules, func(a, b *moduleEffects) int { return b.saved.Bytes - a.saved.Bytes })
	return modules
}

func (m *moduleEffects) published() (all []shake.Effect) {
	for _, e := range m.effects {
		all = append(all, e.published...)
	}
	return all
}

// locateEffects leads the published effects back to statements of flat modules. It returns the rest apart.
func (c *consumer) locateEffects() (effects []*effect, generated []shake.Effect) {
	byPlace := map[shake.Place]*effect{}
	for _, published := range c.live.Effects() {
		if !published.IsUnconditional {
			continue
		}
		culprit, isLocated := c.sourceOf(published.Module, published.Culprit)
		statement := culprit
		if !isLocated {
			statement, isLocated = c.sourceOf(published.Module, published.Span)
		}
		if !isLocated || c.program.Wrapping.Has(statement.Module) || !c.widenToPart(&statement) {
			generated = append(generated, published)
			continue
		}
		if byPlace[statement] == nil {
			byPlace[statement] = c.newEffect(statement, published.Reason, culprit)
			effects = append(effects, byPlace[statement])
		}
		byPlace[statement].published = append(byPlace[statement].published, published)
	}
	return effects, generated
}

// newEffect prefers what was found in the source, since the published culprit may be generated code.
func (b *builder) newEffect(statement shake.Place, reason shake.Reason, culprit shake.Place) *effect {
	own := b.effects[statement.Module]
	if i, found := slices.BinarySearchFunc(own, statement.Start, func(e shake.Effect, start syntax.Pos) int { return int(e.Start - start) }); found {
		return &effect{Place: statement, reason: own[i].Reason, culprit: own[i].Culprit}
	}
	if culprit.Module != statement.Module || culprit.End == 0 || !statement.Contains(culprit.Span) {
		culprit = statement
	}
	return &effect{Place: statement, reason: reason, culprit: culprit.Span}
}

// widenToPart extends a place to the top-level statement or declarator that it starts in, if there is one.
func (b *builder) widenToPart(place *shake.Place) bool {
	m := &b.program.Modules[place.Module]
	i := sort.Search(len(m.Parts), func(i int) bool { return m.Parts[i].Span.End > place.Start })
	if i == len(m.Parts) || place.Start < m.Tree.At(m.Parts[i].Statement).Start {
		return false
	}
	place.Span = m.WithKeywords(&m.Parts[i])
	return true
}

// maxShakes is how many of an entry's statements, and how many of its modules, get a shake of their own.
const maxShakes = 12

// measure measures groups of effects. Without a group, at least what it alone
// keeps goes. But one effect also makes later statements doubtful:
//
//	register(Widget);
//	Widget.size = 1; // an effect only because of the line above
//
// Only shaking again shows that, so it is done for the groups that keep the most.
func (c *consumer) measure(groups [][]shake.Effect, measures []*measure, others []shake.Effect) {
	kept, exclusive := c.meter.Effects(append(groups, others))
	order := make([]int, len(groups))
	for i, m := range measures {
		m.kept, m.saved, order[i] = kept[i], exclusive[i], i
	}
	slices.SortStableFunc(order, func(a, b int) int { return kept[b].Bytes - kept[a].Bytes })
	for _, i := range order[:min(len(order), maxShakes)] {
		measures[i].saved = c.base.Minus(c.baseWithout(groups[i]))
	}
}

// wrappedEffects returns those of the wrapped modules that the entry loads. No
// bundler can shake a wrapper, so only leaving out a whole module saves anything.
func (c *consumer) wrappedEffects() (modules []*moduleEffects) {
	for id, runs := range c.live.Running() {
		file := c.fileOf(graph.ModuleID(id))
		if file == nil || !runs {
			continue
		}
		whole := file.scale.weigh(syntax.Span{End: syntax.Pos(len(file.code.Text))})
		for _, module := range file.Modules {
			if len(c.effects[module]) == 0 || !c.program.Wrapping.Has(module) {
				continue
			}
			bytes := c.Modules[c.index[module]].BytesOut
			size := retain.Size{Bytes: bytes, Minified: bytes * whole.Minified / max(whole.Bytes, 1)}
			m := &moduleEffects{module: module, measure: measure{kept: size, saved: size}}
			for _, source := range c.effects[module] {
				e := &effect{Place: source.Place, reason: source.Reason, culprit: source.Culprit, measure: measure{kept: size}}
				if source.Reason == shake.ByCommonJS {
					e.saved = size
				}
				m.effects = append(m.effects, e)
			}
			modules = append(modules, m)
		}
	}
	return modules
}

// listEffects lists the effects of all entries in the order in which they run, and refers each entry to its own.
func (b *builder) listEffects(byEntry [][]*moduleEffects) {
	largest := map[shake.Place]*effect{}
	for _, m := range slices.Concat(byEntry...) {
		for _, e := range m.effects {
			if other := largest[e.Place]; other == nil || e.kept.Bytes > other.kept.Bytes {
				largest[e.Place] = e
			}
		}
	}
	inOrder := func(x, y shake.Place) int {
		return cmp.Or(cmp.Compare(b.program.Modules[x.Module].Position, b.program.Modules[y.Module].Position), cmp.Compare(x.Start, y.Start))
	}
	index := map[shake.Place]int{}
	var locator diag.Locator
	for i, place := range slices.SortedFunc(maps.Keys(largest), inOrder) {
		index[place] = i
		b.addEffect(largest[place], &locator)
	}
	for i, modules := range byEntry {
		b.referToEffects(&b.Entries[i], modules, index)
	}
}

func (b *builder) addEffect(e *effect, locator *diag.Locator) {
	source := b.program.Modules[e.Module].Source
	listed := Effect{Module: b.index[e.Module], Excerpt: excerpt(locator, source, e.Span), Bytes: e.kept.Bytes, Reason: string(e.reason)}
	// A culprit that lacks no more than the semicolon is the whole statement.
	if e.culprit.Start > e.Start || e.culprit.End < e.End-1 {
		listed.Culprit = new(excerpt(locator, source, e.culprit))
	}
	b.Effects, b.Reasons.Effects[listed.Reason] = append(b.Effects, listed), effectReasons[e.reason]
}

func (b *builder) referToEffects(entry *Entry, modules []*moduleEffects, index map[shake.Place]int) {
	for _, m := range modules {
		listed := ModuleEffects{Module: b.index[m.module], Saving: savingOf(m.saved), Fix: m.fix}
		for _, e := range m.effects {
			listed.Statements = append(listed.Statements, StatementEffect{index[e.Place], savingOf(e.saved), e.fix})
			if e.fix != "" {
				entry.Advice = append(entry.Advice, Advice{Fix: e.fix, Saving: savingOf(e.saved), Effect: new(index[e.Place])})
			}
		}
		entry.Effects = append(entry.Effects, listed)
	}
	slices.SortStableFunc(entry.Advice, func(a, b Advice) int { return b.SavedBytes - a.SavedBytes })
	for _, advice := range entry.Advice {
		b.Reasons.Fixes[advice.Fix] = fixes[advice.Fix]
	}
}

func savingOf(size retain.Size) Saving { return Saving{max(size.Bytes, 0), max(size.Minified, 0)} }

const ifOnlyTheResult = "if it declares a variable and changes nothing else, wrap the value: /*#__PURE__*/ (() => (…))()"

// effectReasons explains each reason. These fixes are hints, which only the author can tell are safe.
var effectReasons = map[shake.Reason]Reason{
	shake.ByCall:      {"it calls code that may have an effect", "if the call changes nothing but what it returns, put /*#__PURE__*/ before it"},
	shake.ByRead:      {"it reads a property that may have a getter", ifOnlyTheResult},
	shake.ByWrite:     {"it changes a global, or an object that other code can reach", "make the change where the object is made, or in a function that consumers call"},
	shake.ByGlobal:    {"it reads a global that may not exist", "read the global inside a function, guard it with typeof, or give it a --define"},
	shake.ByCoercion:  {"it converts a value that may be an object", ifOnlyTheResult},
	shake.ByIteration: {"it drives an iterator", ifOnlyTheResult},
	shake.ByDeadZone:  {"it may use a variable before its declaration has run", "declare the variable first, or break the import cycle"},
	shake.ByThrow:     {"it may throw", "move it into a function that consumers call"},
	shake.ByAwait:     {"it waits at the top level", "move the await into a function that consumers call"},
	shake.ByControl:   {"it has a loop, a try or other control flow that is not followed", "move it into a function that consumers call"},
	shake.ByCommonJS:  {"it is a CommonJS module, which stays whole", "use the package's ES module build, or make it external"},
}
