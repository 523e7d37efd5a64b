package compat

import (
	"strings"
	"testing"
)

func TestWhatTargetsLack(t *testing.T) {
	for _, test := range []struct {
		target     string
		has, lacks Feature
	}{
		{"", All, 0},
		{"esnext", All, 0},
		{"es5", 0, All},
		{"ie11", 0, All &^ (BinaryOctal | CodePoint)},
		{"ES6", Class | Generator | RegExpUnicode, Exponent | Async},
		{"es2017", Async | TrailingComma, ObjectSpread | AsyncGenerator},
		{"es2020", OptionalChain | BigInt, LogicalAssignment | ClassField | TopLevelAwait},
		{"es2023", StaticBlock | RegExpIndices, RegExpSets | Using},
		{"node14", Nullish, TopLevelAwait | LogicalAssignment},
		{"node14.8.1", TopLevelAwait, LogicalAssignment},
		{"node12.17", DynamicImport, OptionalChain},
		{"safari15, chrome100", LogicalAssignment | TopLevelAwait, StaticBlock | RegExpLookbehind},
		{"chrome120,es2019", OptionalCatch, Nullish},
		{"node999", All, 0},
		{"node5", BinaryOctal, Arrow | Class}, // It has arrows, but no let for them to close over.
	} {
		target, err := Parse(test.target)
		if err != nil || target.Lacks(test.has) || target.Lacking()&test.lacks != test.lacks {
			t.Errorf("%q lacks %b, %v", test.target, target.Lacking(), err)
		}
	}
}

func TestUnknownTargets(t *testing.T) {
	for _, text := range []string{"es3", "es2014", "es2999", "es", "node", "node18.", "node1.2.3.4", "netscape4", "node18,", "18"} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), "unknown target") {
			t.Errorf("%q: got %v", text, err)
		}
	}
}
