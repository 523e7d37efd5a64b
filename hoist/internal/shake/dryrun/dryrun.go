// Package dryrun finds out what top-level code does, by running it on what is
// known of its values. It follows calls, getters and assignments for as long
// as it can prove what happens, and stops at the first thing that the outside
// world could notice, or that it cannot follow. That is an effect.
//
// Code comes in parts, in the order in which it runs. Each variable and object
// is owned by the part that made it. Changing one is no effect: it only ties
// the changing part to the owner.
//
//	function Point() {}       // owns Point and Point.prototype
//	Point.prototype.x = 0;    // matters only if the line above does
//	register(Point);          // an effect, by which both lines above escape
//	Point.origin = null;      // an effect too: register may have added a setter
package dryrun

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Part is a statement or a declarator. Parts are numbered from 1, in the order in which they run.
type Part int32

// Parts is what a [Machine] needs to know of the program's parts.
type Parts interface {
	// DeclarationOf returns the first part that declares a variable, or 0.
	DeclarationOf(link.BindingID) Part
	// IsLazy reports whether a part was not run because it only gives a
	// function, a class or a literal to a variable that never changes.
	IsLazy(Part) bool
	// HasEscaped reports whether code that was not followed can reach what a part owns.
	HasEscaped(Part) bool
	// ReadsLastMatch reports whether the program may read RegExp.$1 or the like, which every match sets.
	ReadsLastMatch() bool
}

// An Effect is a reason why code must run.
type Effect uint8

// The effects.
const (
	NoEffect  Effect = iota
	Call             // It calls something that has an effect, or cannot be followed.
	Read             // It reads a property that may have a getter.
	Write            // It changes a global, or an object that other code can reach.
	Global           // It reads a global that may not exist.
	Coercion         // It converts what may be an object to a primitive.
	Iteration        // It drives an iterator.
	DeadZone         // It may use a variable before its declaration has run.
	Throw            // It may throw.
	Await            // It waits.
	Control          // It has control flow that is not followed.
)

// A Result is what some code does.
type Result struct {
	Effect Effect
	// Culprit is the node that has the effect.
	Culprit syntax.NodeID
	// Changes holds the other parts whose variables or objects the code
	// changes, perhaps more than once. The next run overwrites it.
	Changes []Part
	// DependsOnOrder reports that it matters when the code runs, as it touches something that can change.
	DependsOnOrder bool
}

// Options change what is taken on trust.
type Options struct {
	IgnoresAnnotations, TrustsReads, DistrustsReads, TrustsGlobals bool
	// FollowsTry runs a try statement, which otherwise may be there to see what an engine throws.
	FollowsTry bool
	// PureCall, if not nil, reports whether an expression is said to have no
	// effect but that of its operands. If so, it has called visit with each.
	PureCall func(m *link.Module, id syntax.NodeID, visit func(operand syntax.NodeID)) bool
}

// A Machine runs the top-level code of one program.
type Machine struct {
	Options
	// IsOrdered reports that the modules so far are sure to run in the order of
	// their parts. If not, Parts must count what other modules own as escaped.
	IsOrdered bool

	program   *link.Program
	parts     Parts
	variables []*value // by binding; nil until one is set or read
	patched   map[patch]bool
	symbols   int // how many Symbol() has made

	// The clock tells when an object or an environment was made.
	clock time
	// skipped is when a call was last skipped on the word of an annotation.
	skipped time

	run
	context
}

type time int32

// longAgo is before the first part ran.
const longAgo time = -1

// A run is the state of one call of [Machine.Run].
type run struct {
	Result
	part    Part
	running *link.Module
	// written holds the top-level variables that the run has set.
	written []link.BindingID
	steps   int
	// frozenTime, unless it is 0, stands in for the clock.
	frozenTime time
	// backdatings counts the calls of backdated that are under way.
	backdatings int
}

// A context is what a call must restore.
type context struct {
	module *link.Module
	// node is the innermost node being run, outside any call.
	node        syntax.NodeID
	environment *environment
	receiver    *receiver
	activation  *activation
	// unsureSince is when the code began to be code that may not run, or 0. What was
	// made since is certain all the same: it exists only if that code runs.
	unsureSince  time
	depth, calls int
}

const (
	// maxSteps bounds the work on a part, beyond a step for each of its bytes.
	maxSteps = 4000
	maxDepth = 400
)

// New returns a machine in which no code has run.
func New(program *link.Program, parts Parts, options Options) *Machine {
	makeBuiltins.Do(func() { builtins = newLibrary() })
	return &Machine{Options: options, program: program, parts: parts, variables: make([]*value, len(program.Bindings))}
}

// Run runs a part's node, or an expression in it.
func (m *Machine) Run(module graph.ModuleID, part Part, id syntax.NodeID) Result {
	running := &m.program.Modules[module]
	n := running.Tree.At(id)
	m.run = run{Result: Result{Changes: m.Changes[:0]}, part: part, running: running, written: m.written[:0], steps: maxSteps + int(n.End-n.Start)}
	m.context = context{module: running, node: id}
	if halt := m.attempt(func() { m.statement(id) }); halt.effect != NoEffect {
		m.Effect, m.Culprit, m.DependsOnOrder = halt.effect, halt.culprit, true
		// The rest of the part may set them again.
		for _, binding := range m.written {
			*m.variables[binding] = anything
		}
	}
	return m.Result
}

// Skip stands in for running a part that calls what an annotation vouches for.
func (m *Machine) Skip() { m.skipped = m.now() }

// A halt is the panic that ends a run.
type halt struct {
	effect  Effect
	culprit syntax.NodeID
}

// stop ends the run. Inside a call, the call is to blame. It has a result so that it can end a function.
func (m *Machine) stop(effect Effect) value {
	if m.calls > 0 {
		effect = Call
	}
	panic(halt{effect, m.node})
}

func (m *Machine) stopIf(condition bool, effect Effect) {
	if condition {
		m.stop(effect)
	}
}

func (m *Machine) attempt(do func()) (result halt) {
	outer := m.context
	defer func() {
		m.context = outer
		if failure := recover(); failure != nil {
			if _, isHalt := failure.(halt); !isHalt {
				panic(failure)
			}
			result = failure.(halt)
		}
	}()
	do()
	return halt{}
}

func (m *Machine) spend(steps int) {
	m.steps -= steps
	m.stopIf(m.steps < 0, Control)
}

// enter begins a node, and returns what leave needs.
func (m *Machine) enter(id syntax.NodeID) (outer syntax.NodeID) {
	outer = m.node
	if m.calls == 0 {
		m.node = id
	}
	m.spend(1)
	m.depth++
	m.stopIf(m.depth > maxDepth, Control)
	return outer
}

func (m *Machine) leave(outer syntax.NodeID) {
	m.node = outer
	m.depth--
}

func (m *Machine) at(id syntax.NodeID) *syntax.Node { return m.module.Tree.At(id) }

func (m *Machine) kind(id syntax.NodeID) syntax.Kind { return m.module.Tree.Kind(id) }

func (m *Machine) now() time {
	if m.frozenTime != 0 {
		return m.frozenTime
	}
	m.clock++
	return m.clock
}

// maybe runs code that may or may not run.
func (m *Machine) maybe(do func()) {
	outer := m.unsureSince
	m.unsureSince = m.now()
	do()
	m.unsureSince = outer
}

// An origin says which part made an object or an environment, and when.
type origin struct {
	owner Part
	born  time
}

func (m *Machine) newOrigin() origin { return origin{m.part, m.now()} }

// hasEscaped reports whether code that was not followed may have changed something.
func (m *Machine) hasEscaped(o origin) bool { return o.owner != m.part && m.parts.HasEscaped(o.owner) }

// isStale reports whether a skipped call may have changed something.
// Annotations are taken to mean no new getters or setters, but many an
// annotated function counts its calls or fills a cache.
func (m *Machine) isStale(o origin) bool { return m.skipped != 0 && o.born < m.skipped }

// isSure reports whether a change to something happens for certain.
func (m *Machine) isSure(o origin) bool { return m.unsureSince == 0 || o.born >= m.unsureSince }

// touch notes that the result of the run depends on the state of something.
func (m *Machine) touch(o origin) { m.DependsOnOrder = m.DependsOnOrder || o.owner != m.part }

func (m *Machine) change(o origin) {
	if o.owner != m.part {
		m.Changes, m.DependsOnOrder = append(m.Changes, o.owner), true
	}
}

// overwrite changes a value that something holds.
func (m *Machine) overwrite(holder origin, place *value, v value) {
	m.change(holder)
	if !m.isSure(holder) {
		v = join(*place, v)
	}
	*place = v
}
