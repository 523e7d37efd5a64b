package lower

import (
	"math"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// objectSpreads lowers spread in object literals:
//
//	{ a, ...b, c }   →   __object(__assign({ a }, b), { c })
func (l *lowerer) objectSpreads(id nodeID) nodeID {
	if l.Kind(id) != syntax.Object || !l.hasSpread(l.Object(id).Properties) {
		return l.children(id)
	}
	return l.withHome(l.children(id), func() (result nodeID) {
		var run list
		endRun := func() {
			switch literal := l.add(syntax.NewObject(syntax.Object, run.first)); {
			case result == none:
				result = literal
			case run.first != none:
				result = l.expression("__object($0, $1)", result, literal)
			}
			run = list{}
		}
		for property := range l.take(l.Object(id).Properties) {
			if n := l.Unary(property); n.Kind == syntax.Spread {
				endRun()
				result = l.expression("__assign($0, $1)", result, n.Operand)
			} else {
				l.push(&run, property)
			}
		}
		endRun()
		return result
	})
}

// withHome returns what build makes of an object literal. If its methods use super, they get the object through a variable.
func (l *lowerer) withHome(object nodeID, build func() nodeID) nodeID {
	home := none
	for _, n := range l.List(l.Object(object).Properties) {
		if n.Kind == syntax.Property && n.Is(syntax.Method) && l.usesSuper(n.Property().Value) {
			if home == none {
				home = l.variable("_object")
			}
			l.rebindFunction(n.Property().Value, lexical{superProperty: l.superOf(home)})
		}
	}
	switch {
	case home == none:
		return build()
	case l.suspends(l.Object(object).Properties):
		return l.assign(l.hoisted(home), build())
	}
	return l.expression("($0 => $0 = $1)()", home, build()) // In a loop, each object needs its own.
}

func (l *lowerer) usesSuper(method nodeID) bool {
	return l.has(l.Function(method).Parameters, syntax.Super) || l.has(l.Function(method).Body, syntax.Super)
}

// objectLiterals lowers shorthands and methods. A helper defines what an ES5 literal cannot
// hold, in order: computed keys, repeated keys, and an own property named __proto__.
//
//	{ a, [b]: c, d() {} }   →   __object({ a: a }, [__key(b), c], { d: function () {} })
func (l *lowerer) objectLiterals(id nodeID) nodeID {
	if l.Kind(l.children(id)) != syntax.Object || featuresOf(l.Tree, id, l.target) == 0 {
		return id
	}
	var parts, run list
	isInert := l.isInert(id)
	endRun := func() {
		if run.first != none || parts.first == none {
			l.push(&parts, l.add(syntax.NewObject(syntax.Object, run.first)))
		}
		run = list{}
	}
	seen := keySet{}
	for property := range l.take(l.Object(id).Properties) {
		n := l.Property(property)
		if n.Is(syntax.Computed) || n.Is(syntax.Method|syntax.Shorthand) && staticKey(l.Tree, n.Key) == "__proto__" {
			endRun()
			l.push(&parts, l.standFor(n.Span, l.definition(property, isInert)))
			continue
		}
		if !seen.add(l.Tree, property) {
			endRun()
			seen = keySet{}
			seen.add(l.Tree, property)
		}
		if !n.Is(syntax.Getter | syntax.Setter) {
			l.toFunction(n)
		}
		l.push(&run, property)
	}
	if parts.first == none {
		l.Object(id).Properties = run.first
		return id
	}
	endRun()
	return l.pureIf(isInert, l.expression("__object($0)", parts.first))
}

// toFunction makes "key: value" of a shorthand or a method.
func (l *lowerer) toFunction(property *syntax.PropertyView) {
	if property.Is(syntax.Method) {
		l.At(property.Value).Flags &^= syntax.Method
	}
	property.Flags &^= syntax.Method | syntax.Shorthand
}

// definition returns the array by which __object defines a property.
func (l *lowerer) definition(id nodeID, isInert bool) nodeID {
	property, kind := l.Property(id), none
	switch {
	case property.Is(syntax.Getter):
		kind = l.text("get")
	case property.Is(syntax.Setter):
		kind = l.text("set")
	case l.isAnonymousFunction(property.Value):
		kind = l.text("function")
	}
	l.toFunction(property)
	return l.expression("[$0, $1, $2]", l.pureIf(isInert, l.toKey(l.keyOf(id))), property.Value, kind)
}

// A keySet holds the keys of a literal, and whether each has a getter, a setter or a value, which counts as both.
type keySet map[string]syntax.Flags

// add reports whether ES5 allows a property after the others.
func (s keySet) add(t *syntax.Tree, property nodeID) bool {
	key, takes := staticKey(t, t.Property(property).Key), t.At(property).Flags&(syntax.Getter|syntax.Setter)
	if takes == 0 {
		takes = syntax.Getter | syntax.Setter
	}
	isFree := s[key]&takes == 0
	s[key] |= takes
	return isFree
}

// repeatsKey is for a literal that has only properties, and no computed ones.
func repeatsKey(t *syntax.Tree, object nodeID) bool {
	seen := keySet{}
	for property := range t.List(t.Object(object).Properties) {
		if !seen.add(t, property) {
			return true
		}
	}
	return false
}

// staticKey returns the string that a key which is not computed stands for.
func staticKey(t *syntax.Tree, key nodeID) string {
	switch t.Kind(key) {
	case syntax.BigInt:
		return decimal(t.LiteralText(key))
	case syntax.Number:
		return numberToString(t.NumberValue(key))
	}
	return t.StringValue(key)
}

func numberToString(value float64) string {
	switch {
	case math.IsInf(value, 0):
		return "Infinity"
	case value == 0 || 1e-6 <= value && value < 1e21:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return strings.Replace(strconv.FormatFloat(value, 'e', -1, 64), "e-0", "e-", 1)
}
