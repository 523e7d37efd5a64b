package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake/dryrun"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An Anchor is a top-level statement or declarator that stays whatever a
// consumer imports from the bundle, because running it has an effect.
type Anchor struct {
	Module graph.ModuleID
	Span   syntax.Span
	Reason Reason
	// Culprit is the code in Span that has the effect.
	Culprit syntax.Span

	part partID
}

// A Reason is a sort of effect. Its value is a short, stable name.
type Reason string

// The reasons for an anchor.
const (
	ByCall      Reason = "call"
	ByRead      Reason = "property-read"
	ByWrite     Reason = "write"
	ByGlobal    Reason = "global"
	ByCoercion  Reason = "coercion"
	ByIteration Reason = "iteration"
	ByDeadZone  Reason = "dead-zone"
	ByThrow     Reason = "throw"
	ByAwait     Reason = "await"
	ByControl   Reason = "control-flow"
	ByCommonJS  Reason = "commonjs"
)

var reasonOf = [...]Reason{
	dryrun.Call: ByCall, dryrun.Read: ByRead, dryrun.Write: ByWrite, dryrun.Global: ByGlobal, dryrun.Coercion: ByCoercion,
	dryrun.Iteration: ByIteration, dryrun.DeadZone: ByDeadZone, dryrun.Throw: ByThrow, dryrun.Await: ByAwait, dryrun.Control: ByControl,
}

const wrapIt = "if only its result matters, wrap it: /*#__PURE__*/ (() => …)()"

var wording = map[Reason]struct{ text, fix string }{
	ByCall:      {"it calls code that may have an effect", "if only its result matters, put /*#__PURE__*/ before the call, or /*@__NO_SIDE_EFFECTS__*/ before the function"},
	ByRead:      {"it reads a property that may have a getter", wrapIt},
	ByWrite:     {"it changes a global, or an object that other code can reach", "make the change where the object is made, or in a function that consumers call"},
	ByGlobal:    {"it reads a global that may not exist", "read the global inside a function, guard it with typeof, or give it a --define"},
	ByCoercion:  {"it converts a value that may be an object", wrapIt},
	ByIteration: {"it drives an iterator", wrapIt},
	ByDeadZone:  {"it may use a variable before its declaration has run", "declare the variable first, or break the import cycle"},
	ByThrow:     {"it may throw", "move it into a function that consumers call"},
	ByAwait:     {"it waits at the top level", "move the await into a function that consumers call"},
	ByControl:   {"it has a loop, a try or other control flow that is not followed", wrapIt},
	ByCommonJS:  {"it is a CommonJS module, which stays whole", "use the package's ES module build, or make it external"},
}

// Text says what an anchor does.
func (r Reason) Text() string { return wording[r].text }

// Fix says what authors usually do about it.
func (r Reason) Fix() string { return wording[r].fix }

// Anchors returns the anchors in the order in which they run. With [Options.KeepAll] there are none.
func (r *Result) Anchors() (anchors []Anchor) {
	s := r.shaker
	isEager := s.findEager()
	for i := range s.parts {
		p := &s.parts[i]
		if p.effect == dryrun.NoEffect || !isEager[p.module] || s.kept(p) == nil {
			continue
		}
		tree := s.program.Modules[p.module].Tree
		anchor := Anchor{p.module, p.withKeyword(s.program.Modules[p.module].Info), ByCommonJS, p.Span, partID(i)}
		if p.Node != syntax.None {
			anchor.Reason, anchor.Culprit = reasonOf[p.effect], tree.At(p.culprit).Span
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

// withKeyword returns a part's span, which for a first declarator starts with the statement.
func (p *part) withKeyword(info *analyze.Info) syntax.Span {
	if p.isFirstDeclarator(info) {
		return syntax.Span{Start: info.Tree.At(p.Statement).Start, End: p.Span.End}
	}
	return p.Span
}

// findEager marks the modules that loading an entry runs. One that only import()
// reaches goes with the code that asks for it.
func (s *shaker) findEager() []bool {
	isEager := make([]bool, len(s.modules))
	walk := link.Walk{Leave: func(id graph.ModuleID) {
		isEager[id] = true
		if s.program.Modules[id].Kind == graph.Interop {
			isEager[s.program.Modules[id].Targets[0]] = true
		}
	}}
	for _, entry := range s.program.Entries {
		walk.From(s.program, entry.Module)
	}
	return isEager
}

// An Output is what became of the code that stays.
type Output struct {
	// Sizes holds the bytes of each module's text.
	Sizes       []int
	Wrapping    link.Wrapping
	RuntimeSize int
	// HasObject reports whether a module's namespace object is made.
	HasObject func(graph.ModuleID) bool
}

// A Meter tells how many bytes of an output stay when a consumer shakes it again.
type Meter struct{ graph *costGraph }

// Meter returns the meter of an output.
func (r *Result) Meter(out Output) Meter { return Meter{r.shaker.newCostGraph(out)} }

// Exports returns the bytes that stay whatever is imported from an entry, and
// the bytes that each of its exports adds to them when it is imported alone.
func (m Meter) Exports(entry graph.ModuleID, exports []link.Export) (base int, added []int) {
	walk := m.graph.newWalk()
	base = walk.from(m.graph.module(entry), seenByAll)
	roots := make([]costNode, len(exports))
	for i, export := range exports {
		roots[i] = m.graph.binding(export.Binding)
	}
	return base, walk.fromEach(roots)
}

// Anchors returns the bytes that each anchor would keep alive if it were the only one.
func (m Meter) Anchors(anchors []Anchor) []int {
	walk := m.graph.newWalk()
	for id, isEager := range m.graph.shaker.findEager() {
		if isEager { // It leads to other anchors, which are not this one's doing.
			walk.seenBy[m.graph.module(graph.ModuleID(id))] = seenByAll
		}
	}
	roots := make([]costNode, len(anchors))
	for i, anchor := range anchors {
		roots[i] = m.graph.effectOf(anchor.part)
	}
	return walk.fromEach(roots)
}
