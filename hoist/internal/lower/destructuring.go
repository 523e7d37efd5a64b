package lower

import (
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// destructuring flattens the patterns of declarations and assignments:
//
//	var { a, b: [c], ...d } = e;   →   var _a = e, a = _a.a, _b = __unpack(_a.b, "x"), c = _b[0], d = __rest(_a, ["a", "b"]);
//
// A target that has patterns gives up only those around a rest that it lacks.
func (l *lowerer) destructuring(id nodeID) nodeID {
	switch n := l.At(id); n.Kind {
	case syntax.ForHead:
		// There is no room for a try statement here.
		if head := n.ForHead(); l.target.Lacks(compat.Destructuring) && l.declaresPattern(head.Init) {
			head.Init = l.liftDeclaration(head.Init)
		}
	case syntax.Variables:
		if l.declaresPattern(id) {
			return l.flattenDeclaration(l.children(id))
		}
	case syntax.Expression:
		if assignment := l.Unwrap(n.Expression().Value); l.assignsPattern(assignment) {
			f := &flattener{lowerer: l}
			f.bind(l.Assign(l.children(assignment)).Target, l.Assign(assignment).Value)
			return f.asStatements(f.steps)
		}
	case syntax.Assign:
		if l.assignsPattern(id) {
			return l.flattenAssignment(l.children(id))
		}
	}
	return l.children(id)
}

// mustFlatten reports whether a pattern, or an element of one, is or holds a pattern that the target lacks.
func (l *lowerer) mustFlatten(id nodeID) bool {
	first := none
	switch n := l.At(id); n.Kind {
	case syntax.ArrayPattern:
		first = n.Array().Elements
	case syntax.ObjectPattern:
		first = n.Object().Properties
	case syntax.Property:
		return l.mustFlatten(n.Property().Value)
	case syntax.Default:
		return l.mustFlatten(n.Assign().Target)
	case syntax.Rest:
		return featuresOf(l.Tree, id, l.target)&compat.RestPattern != 0 || l.mustFlatten(n.Unary().Operand)
	default:
		return false
	}
	if featuresOf(l.Tree, id, l.target) != 0 {
		return true
	}
	for element := range l.List(first) {
		if l.mustFlatten(element) {
			return true
		}
	}
	return false
}

func (l *lowerer) declaresPattern(id nodeID) bool {
	if l.Kind(id) != syntax.Variables {
		return false
	}
	for _, n := range l.List(l.Variables(id).Declarators) {
		if l.mustFlatten(n.Declarator().Target) {
			return true
		}
	}
	return false
}

func (l *lowerer) assignsPattern(id nodeID) bool {
	return l.Kind(id) == syntax.Assign && l.mustFlatten(l.Assign(id).Target)
}

func (l *lowerer) flattenDeclaration(id nodeID) nodeID {
	f := &flattener{lowerer: l, keyword: l.At(id).Op}
	for declarator := range l.take(l.Variables(id).Declarators) {
		f.bind(l.Declarator(declarator).Target, l.Declarator(declarator).Value)
	}
	return f.asStatements(f.steps)
}

func (l *lowerer) flattenAssignment(id nodeID) nodeID {
	f := &flattener{lowerer: l}
	value := f.keep(l.Assign(id).Value)
	f.bind(l.Assign(id).Target, value)
	if slices.ContainsFunc(f.steps, func(s step) bool { return s.guarded != nil }) {
		return l.callInPlace(none, l.block(f.asStatements(f.steps), l.statements("return $0;", value)), none)
	}
	var expressions list
	for _, s := range f.steps {
		l.push(&expressions, f.assignment(s))
	}
	return l.sequence(expressions.first, value)
}

// A flattener turns patterns into steps.
type flattener struct {
	*lowerer
	// keyword is that of a declaration, or 0 in an assignment.
	keyword syntax.Token
	steps   []step
}

// A step gives a value to a target. Or else its target is an iterator, which is closed after the guarded steps.
type step struct {
	target, value nodeID
	guarded       []step
}

// keep evaluates a value now, and returns the variable that has it.
func (f *flattener) keep(value nodeID) nodeID {
	if f.isMadeUp(value) {
		return value
	}
	variable := f.local("")
	if f.keyword == 0 {
		f.hoisted(variable)
	}
	f.steps = append(f.steps, step{target: variable, value: f.nameless(value)})
	return variable
}

// bind adds the steps that give a value to an element of a pattern.
func (f *flattener) bind(element, value nodeID) {
	if n := f.Assign(element); n.Kind == syntax.Default {
		first, again := f.saved(value)
		element, value = n.Target, f.expression("$0 === void 0 ? $1 : $2", first, f.named(n.Value, n.Target), again)
	}
	switch {
	case !f.mustFlatten(element):
		f.steps = append(f.steps, step{target: element, value: value})
	case f.Kind(element) == syntax.ObjectPattern:
		f.bindObject(f.Object(element).Properties, value)
	case !f.target.Lacks(compat.Destructuring):
		f.bindAroundRest(element, value)
	case f.arePlain(f.Array(element).Elements):
		f.bindPlainArray(f.Array(element).Elements, value)
	default:
		f.bindArray(f.Array(element).Elements, value)
	}
}

func (f *flattener) bindObject(properties, value nodeID) {
	// Reading a named property of null throws by itself.
	if first := f.At(properties); first.Kind != syntax.Property || first.Is(syntax.Computed) || isMember(f.Kind(f.targetOf(first.Property().Value))) {
		value = f.expression("__coercible($0)", value)
	}
	object, hasRest := f.keep(value), false
	for _, n := range f.List(properties) {
		hasRest = n.Kind == syntax.Rest
	}
	var keys list
	for property := range f.take(properties) {
		n := f.Property(property)
		if n.Kind == syntax.Rest {
			f.bind(f.targetOf(property), f.expression("__rest($0, [$1])", object, keys.first))
			continue
		}
		key := f.keyOf(property)
		if !f.isLiteral(key) && (hasRest || isMember(f.Kind(f.Unwrap(f.targetOf(n.Value))))) {
			key = f.keep(f.toKey(key))
		}
		if hasRest {
			f.push(&keys, f.copy(key))
		}
		if f.Kind(n.Key) == syntax.PropertyName {
			f.bind(n.Value, f.standFor(f.At(n.Key).Span, f.member(object, f.StringValue(n.Key))))
		} else {
			f.bind(n.Value, f.expression("$0[$1]", object, key))
		}
	}
}

// arePlain reports whether nobody can tell if an iterator is closed before the elements get their values.
func (f *flattener) arePlain(elements nodeID) bool {
	for id, n := range f.List(elements) {
		if n.Kind != syntax.Hole && f.Kind(f.targetOf(id)) != syntax.Identifier || n.Kind == syntax.Default && !f.isLiteral(n.Assign().Value) {
			return false
		}
	}
	return true
}

func (f *flattener) bindPlainArray(elements, value nodeID) {
	shape := ""
	for _, n := range f.List(elements) {
		switch n.Kind {
		case syntax.Hole:
			shape += "_"
		case syntax.Rest:
			shape += "*"
		default:
			shape += "x"
		}
	}
	values, i := f.keep(f.expression("__unpack($0, $1)", value, f.text(shape))), 0
	for element := range f.take(elements) {
		if f.Kind(element) == syntax.Rest {
			element = f.targetOf(element)
		}
		if f.Kind(element) != syntax.Hole {
			f.bind(element, f.expression("$0[$1]", values, f.number(i)))
		}
		i++
	}
}

func (f *flattener) bindArray(elements, value nodeID) {
	iterator := f.keep(f.expression("__iterate($0)", value))
	outer := f.steps
	f.steps = nil
	for element := range f.take(elements) {
		switch f.Kind(element) {
		case syntax.Hole:
			f.keep(f.expression("$0.step(true)", iterator))
		case syntax.Rest:
			f.bind(f.targetOf(element), f.expression("$0.rest()", iterator))
		default:
			f.bind(element, f.expression("$0.take()", iterator))
		}
	}
	f.steps = append(outer, step{target: iterator, guarded: f.steps})
}

// bindAroundRest keeps an array pattern, but has variables stand in from its first element that must be flattened on.
func (f *flattener) bindAroundRest(pattern, value nodeID) {
	link := &f.Array(pattern).Elements
	for !f.mustFlatten(*link) {
		link = &f.At(*link).Next
	}
	var standIns list
	var later []step
	for element := range f.take(*link) {
		if f.Kind(element) == syntax.Hole {
			f.push(&standIns, element)
			continue
		}
		variable := f.local("")
		if f.keyword == 0 {
			f.hoisted(variable)
		}
		if f.Kind(element) == syntax.Rest {
			f.push(&standIns, f.placeholderLike(element, variable))
			element = f.targetOf(element)
		} else {
			f.push(&standIns, variable)
		}
		later = append(later, step{target: element, value: variable})
	}
	*link = standIns.first
	f.steps = append(f.steps, step{target: pattern, value: value})
	for _, s := range later {
		f.bind(s.target, s.value)
	}
}

func (f *flattener) assignment(s step) nodeID {
	return f.standFor(f.At(s.target).Span, f.assign(s.target, s.value))
}

func (f *flattener) asStatements(steps []step) nodeID {
	var statements, run list
	endRun := func() {
		switch {
		case run.first == none:
		case f.keyword == 0:
			f.push(&statements, f.statement(f.sequence(run.first)))
		default:
			f.push(&statements, f.add(syntax.NewVariables(f.keyword, run.first)))
		}
		run = list{}
	}
	for _, s := range steps {
		switch {
		case s.guarded != nil:
			endRun()
			f.push(&statements, f.closing(s.target, f.asStatements(s.guarded)))
		case f.keyword == 0:
			f.push(&run, f.assignment(s))
		default:
			f.push(&run, f.declarator(s.target, s.value))
		}
	}
	endRun()
	return statements.first
}
