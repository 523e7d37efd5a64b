package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// generators turns the body of a generator into a state machine, which returns at each yield and is called again:
//
//	function* f() { log(yield "a"); } →   function f() {
//	                                        return __generator(_state => { switch (_state.at) {
//	                                          case 0: _a = log; return _state.yield(1, "a");
//	                                          case 1: _a(_state.sent);
//	                                        } });
//	                                      }
//
// A statement with no yield in it stays as it is. See helpers/generator.js for what the state can do.
func (l *lowerer) generators(id nodeID) nodeID {
	if n := l.At(l.children(id)); isFunction(n.Kind) && n.Is(syntax.Generator) {
		n.Flags &^= syntax.Generator
		l.inside(id, func() { l.generator(id) })
	}
	return id
}

func (l *lowerer) generator(id nodeID) {
	body := l.Block(l.bodyOf(id))
	var outside, inside list
	for statement := range l.take(body.Statements) {
		if n := l.At(statement); n.Kind == syntax.FunctionDecl || n.Kind == syntax.Expression && n.Is(syntax.Directive) {
			l.push(&outside, statement)
		} else {
			l.push(&inside, statement)
		}
	}
	statements := l.liftVars(inside.first)
	m := &machine{lowerer: l, state: l.sharedVariable("_state"), yields: map[nodeID]bool{}}
	for statement := range l.List(statements) {
		m.findYields(statement)
	}
	m.mark(m.newLabel())
	m.emitList(statements)
	m.endCase()
	if m.labelCount > 1 {
		statements = l.add(syntax.NewSwitch(l.member(m.state, "at"), m.cases.first))
	} else {
		statements = l.Case(m.cases.first).Statements
	}
	body.Statements = l.chain(outside.first, l.statements("return __generator($0 => { $1; });", m.state, statements))
}

// A machine is a state machine under construction.
type machine struct {
	*lowerer
	state nodeID
	// yields holds the nodes that are or hold a yield.
	yields map[nodeID]bool

	cases, code list
	labelCount  int
	// origin is the statement that the next one to be emitted stands for.
	origin syntax.Span
	// depth counts the try statements around the code at hand.
	depth   int
	targets []jumpTarget
}

// A label is a place in the code. It gets its number when it is marked, so that the cases count up.
type label struct {
	number nodeID
	uses   []nodeID
	depth  int
}

// A jumpTarget is a statement that break or continue may mean.
type jumpTarget struct {
	names []syntax.Name
	// isDefault reports that a break without a label means it.
	isDefault bool
	end, next *label
}

func (m *machine) findYields(id nodeID) (found bool) {
	if isFunction(m.Kind(id)) {
		return false
	}
	for child := range m.Children(id) {
		found = m.findYields(child) || found
	}
	found = found || m.Kind(id) == syntax.Yield
	if found {
		m.yields[id] = true
	}
	return found
}

func (m *machine) newLabel() *label { return &label{depth: m.depth} }

// refer returns a label's number.
func (m *machine) refer(to *label) nodeID {
	if to.number != none {
		return m.copy(to.number)
	}
	use := m.number(0)
	to.uses = append(to.uses, use)
	return use
}

// mark starts the case of a label. The code before it falls through.
func (m *machine) mark(here *label) {
	m.endCase()
	here.number = m.number(m.labelCount)
	m.labelCount++
	for _, use := range here.uses {
		m.overwrite(use, here.number)
	}
	m.push(&m.cases, m.add(syntax.NewCase(here.number, none)))
}

// markIfUsed is for a label that nothing after it refers to.
func (m *machine) markIfUsed(here *label) {
	if len(here.uses) > 0 {
		m.mark(here)
	}
}

func (m *machine) endCase() {
	if m.cases.last != none {
		m.Case(m.cases.last).Statements, m.code = m.code.first, list{}
	}
}

func (m *machine) emit(statements nodeID) {
	if statements != none {
		m.push(&m.code, m.standFor(m.origin, statements))
		m.origin = syntax.Span{}
	}
}

// goTo returns a statement that goes on at a label, after any finally blocks on the way.
func (m *machine) goTo(to *label) nodeID {
	if to.depth == m.depth {
		return m.statements("return $0.jump($1);", m.state, m.refer(to))
	}
	return m.statements("return $0.jump($1, $2);", m.state, m.refer(to), m.number(m.depth-to.depth))
}

func (m *machine) isReachable() bool {
	return m.Kind(m.code.last) != syntax.Return && m.Kind(m.code.last) != syntax.Throw
}

func (m *machine) jump(to *label) {
	if m.isReachable() {
		m.emit(m.goTo(to))
	}
}

func (m *machine) jumpIf(test nodeID, to *label) {
	m.emit(m.statements("if ($0) $1;", test, m.goTo(to)))
}

func (m *machine) jumpUnless(test nodeID, to *label) { m.jumpIf(m.expression("!$0", test), to) }

func (m *machine) emitList(first nodeID) {
	for id := range m.take(first) {
		m.emitStatement(id, nil)
	}
}

// emitStatement emits one that has the given labels.
func (m *machine) emitStatement(id nodeID, names []syntax.Name) {
	if !m.yields[id] {
		m.emit(m.redirectJumps(id, m.redirect))
		return
	}
	n := m.At(id)
	if n.Kind != syntax.Block && names == nil {
		m.origin = n.Span
	}
	if n.Kind == syntax.Labeled {
		m.emitStatement(n.Labeled().Body, append(names, m.At(n.Labeled().Label).Name()))
		return
	}
	target := jumpTarget{names: names, isDefault: isLoop(n.Kind) || n.Kind == syntax.Switch, end: m.newLabel()}
	if isLoop(n.Kind) {
		target.next = m.newLabel()
	}
	m.targets = append(m.targets, target)
	m.explode(id, target)
	m.targets = m.targets[:len(m.targets)-1]
	m.markIfUsed(target.end)
}

// redirect replaces a jump out of a statement that stays as it is.
func (m *machine) redirect(jump nodeID) nodeID {
	if m.Kind(jump) == syntax.Return {
		return jump
	}
	name, isBreak := m.At(m.Jump(jump).Label).Name(), m.Kind(jump) == syntax.Break
	for _, target := range slices.Backward(m.targets) {
		switch isMeant := slices.Contains(target.names, name) || name == 0 && target.isDefault; {
		case isMeant && isBreak:
			return m.goTo(target.end)
		case isMeant && target.next != nil:
			return m.goTo(target.next)
		}
	}
	panic("a jump has no target")
}

// explode emits a statement that holds a yield.
func (m *machine) explode(id nodeID, target jumpTarget) {
	switch n := m.At(id); n.Kind {
	case syntax.Block:
		m.emitList(n.Block().Statements)
	case syntax.Expression:
		m.effect(n.Expression().Value)
	case syntax.Return, syntax.Throw:
		n.Return().Value = m.value(n.Return().Value)
		m.emit(id)
	case syntax.If:
		m.ifStatement(n.If(), target.end)
	case syntax.While:
		m.loop(n.While().Test, n.While().Body, none, target)
	case syntax.For:
		head := m.ForHead(n.For().Head)
		m.effect(head.Init)
		m.loop(head.Test, n.For().Body, head.Update, target)
	case syntax.ForIn:
		m.forIn(n.ForIn(), target)
	case syntax.DoWhile:
		start := m.newLabel()
		m.mark(start)
		m.emitStatement(n.DoWhile().Body, nil)
		m.markIfUsed(target.next)
		m.jumpIf(m.value(n.DoWhile().Test), start)
	case syntax.Switch:
		m.switchStatement(n.Switch(), target.end)
	case syntax.Try:
		m.tryStatement(n.Try(), target.end)
	default:
		m.refuse(n.Span, `a yield or an await inside "with"`)
	}
}

func (m *machine) ifStatement(n *syntax.IfView, end *label) {
	if n.Else == none {
		m.jumpUnless(m.value(n.Test), end)
		m.emitStatement(n.Then, nil)
		return
	}
	otherwise := m.newLabel()
	m.jumpUnless(m.value(n.Test), otherwise)
	m.emitStatement(n.Then, nil)
	m.jump(end)
	m.mark(otherwise)
	m.emitStatement(n.Else, nil)
}

func (m *machine) loop(test, body, update nodeID, target jumpTarget) {
	start := target.next
	if update != none {
		start = m.newLabel()
	}
	m.mark(start)
	if test != none {
		m.jumpUnless(m.value(test), target.end)
	}
	m.emitStatement(body, nil)
	if update != none {
		m.markIfUsed(target.next)
		m.effect(update)
	}
	m.jump(start)
}

func (m *machine) forIn(n *syntax.ForInView, target jumpTarget) {
	keys := m.temporary()
	m.emit(m.statements("$0 = __keys($1);", keys, m.value(n.Right)))
	body := m.block(m.statements("$0 = $1.key;", n.Left, keys), n.Body)
	m.findYields(m.Block(body).Statements)
	m.yields[body] = true
	m.loop(m.expression("$0.step()", keys), body, none, target)
}

func (m *machine) switchStatement(n *syntax.SwitchView, end *label) {
	discriminant, fallback := m.spill(m.value(n.Discriminant)), end
	var labels []*label
	for _, clause := range m.List(n.Cases) {
		here := m.newLabel()
		labels = append(labels, here)
		if clause.Case().Test == none {
			fallback = here
		} else {
			m.jumpIf(m.expression("$0 === $1", m.copy(discriminant), m.value(clause.Case().Test)), here)
		}
	}
	m.jump(fallback)
	for _, clause := range m.List(n.Cases) {
		m.mark(labels[0])
		m.emitList(clause.Case().Statements)
		labels = labels[1:]
	}
}

func (m *machine) tryStatement(n *syntax.TryView, end *label) {
	m.depth++
	catch, finally := m.newLabel(), m.newLabel()
	handlers := m.number(0)
	if n.Catch != none {
		handlers = m.refer(catch)
	}
	if n.Finally != none {
		handlers = m.chain(handlers, m.refer(finally))
	}
	m.emit(m.statements("$0.enter($1);", m.state, handlers))
	m.emitList(m.Block(n.Body).Statements)
	m.jump(end)
	if n.Catch != none {
		m.mark(catch)
		m.emit(m.statements("$0 = $1.sent;", m.hoisted(m.identifier(m.At(m.Catch(n.Catch).Parameter).Name())), m.state))
		m.emitList(m.Block(m.Catch(n.Catch).Body).Statements)
		m.jump(end)
	}
	if n.Finally != none {
		m.mark(finally)
		m.emitList(m.Block(n.Finally).Statements)
		if m.isReachable() {
			m.emit(m.statements("return $0.leave();", m.state))
		}
	}
	m.depth--
}
