// Package shake decides which code of a program lives.
//
// It splits each module into parts: top-level statements and declarators. A
// dry run tells which parts have an effect, and which only change what another
// part made. Those with an effect live, with the entries' exports and all that
// live parts refer to outside their dead branches.
package shake

import (
	"sort"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/edit"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Result is what lives of a program.
type Result struct {
	// Modules and Bindings run parallel to the program's.
	Modules  []Module
	Bindings []Binding

	shaker *shaker
}

// A Binding is what lives of a [link.Binding].
type Binding struct {
	// IsLive reports that the code that stays declares or uses it. If a
	// namespace is live, so is all that it holds.
	IsLive bool
	// IsObserved reports that live code or a consumer can get hold of its value,
	// and so read a function's name. Calling it is not enough.
	IsObserved bool
}

// A Module is what lives of a module.
type Module struct {
	// Matters reports that an entry can reach the module, and that it has code,
	// is external, has a live namespace or imports a module that matters. An entry always does.
	Matters bool
	// IsIncluded reports that its effects count, whether or not it has any.
	IsIncluded bool
	// IsSkippable reports that it need not run for an importer that uses nothing of it, as its package says.
	IsSkippable bool
	// HasCode reports that some of its text stays.
	HasCode bool
	// HasEffects reports that it matters when its code runs: that code has an
	// effect, or reads something that can change.
	HasEffects bool
	// Needs holds the bindings that its live code reaches through imports, once each.
	Needs []link.BindingID
	// Dropped holds the code that goes, in order and apart.
	Dropped []syntax.Span
	// Edits removes and folds that code. Imports and export lists are left to rendering.
	Edits edit.List
}

// Release frees what only rendering and the report need.
func (r *Result) Release() {
	r.shaker = nil
	for i := range r.Modules {
		r.Modules[i].Edits = edit.List{}
	}
}

// Matters implements [link.Liveness].
func (r *Result) Matters(module graph.ModuleID) bool { return r.Modules[module].Matters }

// Keeps reports whether the code at a place in a module stays.
func (r *Result) Keeps(module graph.ModuleID, pos syntax.Pos) bool {
	m := &r.Modules[module]
	return m.HasCode && !analyze.Covers(m.Dropped, pos)
}

// Drops reports whether all of a span in a module goes.
func (r *Result) Drops(module graph.ModuleID, span syntax.Span) bool {
	m := &r.Modules[module]
	i := sort.Search(len(m.Dropped), func(i int) bool { return m.Dropped[i].End > span.Start })
	return !m.HasCode || i < len(m.Dropped) && m.Dropped[i].Contains(span)
}

// A shaker is the state of one call of [Shake].
type shaker struct {
	Options
	program *link.Program
	result  *Result

	// parts is in the order in which the code runs. Its first element is no part.
	parts []part
	// modules and declarations run parallel to the program's modules and bindings.
	modules      []module
	declarations []partID
	// ordered is how many modules at the start of the program's order are sure to run in that order.
	ordered int32
	// pureFunctions is nil if the settings name none.
	pureFunctions pureFunctions
	// scanners has one for each worker, and a last one for the dry run.
	scanners []scanner
}

// Options limit what may go.
type Options struct {
	// KeepAll turns shaking off.
	KeepAll bool
	// OpenModules reports that each module gets a file, whose exports anyone may call.
	OpenModules bool
	Settings
	// SideEffects, if not nil, overrules the settings and package.json for a module.
	SideEffects func(graph.ModuleID) SideEffects

	// These serve [Result.Without]. vouchedFor holds parts that count as annotated.
	dropsExports bool
	vouchedFor   map[partID]bool
}

// Shake keeps the entries' exports, and what has an effect.
func Shake(p *link.Program, options Options) *Result {
	s := &shaker{Options: options, program: p, modules: make([]module, len(p.Modules)), declarations: make([]partID, len(p.Bindings))}
	s.result = &Result{Modules: make([]Module, len(p.Modules)), Bindings: make([]Binding, len(p.Bindings)), shaker: s}
	s.scanners = make([]scanner, parallel.Workers()+1)
	s.pureFunctions = newPureFunctions(options.PureFunctions)

	s.askSideEffects()
	s.findOrder()
	s.makeParts()
	// The dry run is serial, so the other cores scan ahead of it and then mark what they can.
	var k *marker
	parallel.All(s.findEffects, func() {
		parallel.Each(len(p.Order), func(worker, i int) { s.scanner(worker).scanOnce(p.Order[i]) })
		k = s.markExports()
	})
	k.markEffects()
	s.eachModule((*scanner).finishModule)
	s.markMattering()
	return s.result
}

// eachModule does something to all modules in parallel.
func (s *shaker) eachModule(do func(*scanner, graph.ModuleID)) {
	parallel.Each(len(s.modules), func(worker, id int) { do(s.scanner(worker), graph.ModuleID(id)) })
}
