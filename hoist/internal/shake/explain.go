package shake

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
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

// Anchors returns the anchors in the order in which they run. A result has none unless shaking was enabled.
func (r *Result) Anchors() (anchors []Anchor) {
	s := r.shaker
	// A module that only import() reaches goes with the code that asks for it.
	isEager := make([]bool, len(s.modules))
	walk := link.Walk{Leave: func(id graph.ModuleID) {
		if isEager[id] = true; s.program.Modules[id].Kind == graph.Interop {
			isEager[s.program.Modules[id].Targets[0]] = true
		}
	}}
	for _, entry := range s.program.Entries {
		walk.From(s.program, entry.Module)
	}
	for i := range s.parts {
		p := &s.parts[i]
		if p.effect == dryrun.NoEffect || !isEager[p.module] || s.kept(p) == nil {
			continue
		}
		anchor := Anchor{p.module, p.span, ByCommonJS, p.span}
		if p.node != syntax.None {
			anchor.Reason, anchor.Culprit = reasonOf[p.effect], s.program.Modules[p.module].Tree.At(p.culprit).Span
		}
		anchors = append(anchors, anchor)
	}
	return anchors
}

// Costs returns the bytes of source that the anchors keep alive, and the bytes
// that each of some live bindings adds to them when a consumer imports it alone.
// Dead branches and the comments between statements do not count.
func (r *Result) Costs(exports []link.BindingID) (always int, added []int) {
	g := r.shaker.newCostGraph()
	base := costWalk{costGraph: g, seenBy: make([]int32, len(g.bytes))}
	for _, entry := range r.shaker.program.Entries {
		always += base.from(g.module(entry.Module), seenByAll)
	}

	added = make([]int, len(exports))
	walks := make([]costWalk, parallel.Workers())
	parallel.Each(len(exports), func(worker, i int) {
		w := &walks[worker]
		if w.costGraph == nil {
			w.costGraph, w.seenBy = g, append(w.seenBy, base.seenBy...)
		}
		added[i] = w.from(g.binding(exports[i]), int32(i+1))
	})
	return always, added
}
