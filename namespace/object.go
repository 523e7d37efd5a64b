package namespace

import "strings"

// A Getter is one property of a namespace object. Both fields are JavaScript:
// a property name or string literal, and the expression that gives its value.
type Getter struct{ Key, Value string }

// Object returns an expression for a namespace: frozen, with no prototype,
// tagged "Module", and with the getters in the order given. Making it reads no
// variable, so it can come before all other code, and it is annotated as pure,
// so the next bundler can drop it. It uses the globals Object and Symbol.
func Object(getters []Getter) string {
	var b strings.Builder
	b.WriteString("/*#__PURE__*/ Object.freeze(/*#__PURE__*/ Object.defineProperty({\n  __proto__: null")
	for _, getter := range getters {
		for _, text := range [...]string{",\n  get ", getter.Key, "() { return ", getter.Value, "; }"} {
			b.WriteString(text)
		}
	}
	b.WriteString("\n}, Symbol.toStringTag, { value: \"Module\" }))")
	return b.String()
}
