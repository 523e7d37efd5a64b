package compat

// A Feature is syntax that is newer than ES5. Features are bits, so a|b is a set of them.
type Feature uint64

// The features, by the edition that brought them.
const (
	Arrow      Feature = 1 << iota
	BlockScope         // let, const and functions in blocks
	Class              // with super in its methods
	Destructuring
	ForOf
	Generator
	NewTarget
	ObjectLiteral // { a, b() {}, [c]: d }
	Parameters    // defaults and rest
	Spread        // in calls and arrays
	Template
	BinaryOctal   // 0b1, 0o7
	CodePoint     // \u{61}, and names with characters beyond U+FFFF
	RegExpSticky  // the flag y
	RegExpUnicode // the flag u

	Exponent
	RestPattern // ...[a, b]

	Async
	TrailingComma // in calls and parameters

	AsyncGenerator
	ForAwait
	ObjectSpread   // and rest, in patterns
	TemplateEscape // an invalid escape in a tagged template
	RegExpDotAll   // the flag s
	RegExpLookbehind
	RegExpNamedGroup
	RegExpProperty // \p{…}

	OptionalCatch
	LineSeparator // U+2028 and U+2029 in strings

	BigInt
	DynamicImport
	ExportStarAs
	ImportMeta
	Nullish
	OptionalChain

	LogicalAssignment
	NumericSeparator

	ClassField   // public, of instances or static
	ClassPrivate // fields, methods and #x in y
	StaticBlock
	StringExportName
	TopLevelAwait
	RegExpIndices // the flag d

	RegExpSets // the flag v

	ImportAttributes
	RegExpDuplicateGroup
	RegExpModifier // (?i:…)

	Using

	featureEnd
)

// All is the set of every feature.
const All = featureEnd - 1

// editions holds the first feature of each edition that has new syntax.
var editions = []struct {
	year  int
	first Feature
}{
	{2015, Arrow}, {2016, Exponent}, {2017, Async}, {2018, AsyncGenerator}, {2019, OptionalCatch}, {2020, BigInt},
	{2021, LogicalAssignment}, {2022, ClassField}, {2024, RegExpSets}, {2025, ImportAttributes}, {2026, Using},
}

// after returns the features that are newer than the edition of a year.
func after(year int) Feature {
	for _, edition := range editions {
		if edition.year > year {
			return All &^ (edition.first - 1)
		}
	}
	return 0
}

// core is the part of ES2015 that is lowered as a whole, since the lowering of
// each feature in it leans on that of the others.
const core = Arrow | BlockScope | Class | Destructuring | Generator | NewTarget | ObjectLiteral | Parameters | Spread | Template

// dependents lists syntax that cannot stay once other syntax is lowered: a
// class that becomes a function has no place for a field. A row may add to the
// rows below it.
var dependents = []struct{ lowered, takesAlong Feature }{
	{core, core | ForOf | Exponent | RestPattern | Async | ObjectSpread | TemplateEscape | OptionalCatch | Nullish | OptionalChain |
		LogicalAssignment | ClassField | ClassPrivate | StaticBlock | Using},
	{RestPattern, ObjectSpread | Async},
	{Async | ObjectSpread, AsyncGenerator},
	{AsyncGenerator, ForAwait | Using},
}

// withDependents returns all that must be lowered along with a set of features.
func withDependents(set Feature) Feature {
	for _, row := range dependents {
		if set&row.lowered != 0 {
			set |= row.takesAlong
		}
	}
	return set
}
