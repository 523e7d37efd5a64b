package render

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A Style is the syntax that generated code is written in. The zero value is the newest.
type Style struct {
	Avoid compat.Feature
}

// Avoids reports whether generated code must do without any of the features.
func (s Style) Avoids(features compat.Feature) bool { return s.Avoid&features != 0 }

// IsES5 reports whether it must do without Reflect and Symbol too, which came with classes.
func (s Style) IsES5() bool { return s.Avoids(compat.Class) }

// Const returns the keyword that declares a variable which never changes.
func (s Style) Const() string {
	if s.Avoids(compat.BlockScope) {
		return "var"
	}
	return "const"
}

// Let returns the keyword that declares any other.
func (s Style) Let() string {
	if s.Avoids(compat.BlockScope) {
		return "var"
	}
	return "let"
}

// Function returns a function that gives the value of an expression.
func (s Style) Function(parameters, value string) string {
	if s.Avoids(compat.Arrow) {
		return "function (" + parameters + ") { return " + value + "; }"
	}
	return "(" + parameters + ") => " + value
}

// IsPlainName reports whether a name can be written without quotes in any target.
func IsPlainName(name string) bool {
	return syntax.IsIdentifierName(name) && !strings.ContainsFunc(name, func(r rune) bool { return r > 0xFFFF })
}

// Key returns a name as a property's key, or in an import or export list.
func Key(name string) string {
	if IsPlainName(name) {
		return name
	}
	return syntax.Quote(name)
}

// OwnKey is like [Key], where "__proto__: x" would set the prototype. It is not ES5 for that name.
func OwnKey(name string) string {
	if name == "__proto__" {
		return `["__proto__"]`
	}
	return Key(name)
}

// Member returns the text that reads a property: .a or ["a-b"].
func Member(name string) string {
	if IsPlainName(name) {
		return "." + name
	}
	return "[" + syntax.Quote(name) + "]"
}
