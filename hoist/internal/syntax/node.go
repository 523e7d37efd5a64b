package syntax

// A Pos is a byte offset in a source file.
type Pos = int32

// A Span is the half-open byte range [Start, End).
type Span struct{ Start, End Pos }

// Contains reports whether inner lies wholly in s.
func (s Span) Contains(inner Span) bool { return s.Start <= inner.Start && inner.End <= s.End }

// A NodeID indexes [Tree.Nodes].
type NodeID int32

// None is the absent child and the end of a list. Its node has kind [Absent].
const None NodeID = 0

// A Node holds no pointers, so the collector never traces a tree. It is a
// [Header] and three slots, which the view of its kind names: see [IfView].
type Node struct {
	Header
	a, b, c NodeID
}

// Name returns the name of an [Identifier], [PrivateName] or [PropertyName].
func (n *Node) Name() Name { return Name(n.a) }

// A Kind is a production of the grammar. Its view has its parts, in source order.
type Kind uint8

const (
	Absent Kind = iota

	// Leaves.

	Identifier   // A variable, declared or used.
	PrivateName  // Its name includes the #.
	PropertyName // A key, label or export name that is no variable.
	This
	Super
	Null
	True
	False
	Number
	BigInt
	String
	RegExp
	TemplateText // The text between a template's delimiters, without them.
	Hole         // The elision in [a, , b].
	ImportMeta
	NewTarget

	// Expressions.

	Template
	TaggedTemplate
	Array
	Object
	Property // Also a class's method or accessor.
	Spread
	FunctionExpr // A method's starts at its "(".
	Arrow
	ClassExpr     // Its Op may be Decorated, as may a ClassDecl's.
	Member        // a.b
	PrivateMember // a.#b
	Index         // a[b]
	Call
	New
	ImportCall
	Unary  // Has an Op.
	Update // Has an Op, and may be Prefix.
	Binary // Has an Op. Also &&, ||, ?? and "#x in y".
	Assign // Has an Op.
	Conditional
	Sequence
	Await
	Yield // Generator for yield*.
	Paren
	Cast // "x as T", "x satisfies T", "<T>x", "x!" or "f<T>".

	// Patterns, in bindings and in assignments.

	ArrayPattern
	ObjectPattern
	Default // a = 1
	Rest

	// Class members.

	ClassBody // Spans the braces.
	Field     // Includes its semicolon. Its Op may be Accessor, or TypeOnly if it stays only for its decorators.
	StaticBlock
	Decorator // In no list of children: see [ClassBodyView] and [PropertyView].

	// Statements.

	Block
	Empty
	Debugger
	Expression // May be a Directive.
	Variables  // Op is Var, Let, Const or Using (with Async: await using).
	Declarator
	FunctionDecl
	ClassDecl
	If
	For
	ForHead // Spans the parentheses.
	ForIn
	ForOf // Async for "for await".
	While
	DoWhile
	Return
	Throw
	Break
	Continue
	Labeled
	Switch
	Case
	Try
	Catch
	With
	TypeStatement // A statement that is all types: an interface, "import type", an overload.
	Unparsed      // Stands for a [Run], and has its span.
	Verbatim      // Stands for text that is kept apart and never parsed, such as an intro.

	// Module syntax.

	Import // May be Bare.
	ImportDefault
	ImportNamespace
	ImportNamed
	ExportDecl
	ExportDefault
	ExportList
	ExportNamed
	ExportStar

	// TypeScript that runs.

	Enum // Op is Const for a const enum.
	EnumMember
	Namespace         // One that holds only types is a TypeStatement.
	ParameterProperty // A constructor parameter with a modifier.
	ImportRequire     // import a = require('a')
	ImportAlias       // import a = b.c
	ExportAssign      // export = a

	// Declarations of types, under [Options.KeepTypes].

	Declare           // declare …
	TypeDecl          // An interface or a type alias.
	AmbientModule     // module "a" {}, or global {}
	ExportAsNamespace // export as namespace a

	// The parts of types that declare or use names, under [Options.KeepTypes].
	// They are nobody's children: their spans tell how they nest.

	TypeReference   // a.b, or with the Op OpTypeof: typeof a.b
	ImportType      // import("a"), as the head of a TypeReference
	TypeKey         // The expression in { [a.b]: T }.
	TypeParameter   // Without its modifiers. Also the key of a mapped type.
	InferType       // infer T
	ValueParameter  // A parameter of a signature or an index signature.
	TypeScope       // A signature or a mapped type, where its parameters can be seen.
	ConditionalType // From after "extends" to the end of the true branch.
	TypeMember      // A member of an interface or an object type, or a class's index signature.

	// JSX.

	JSXElement
	JSXName // An intrinsic tag or an attribute's name: div, my-element, xml:lang.
	JSXAttribute
	JSXString // With its quotes.
	JSXText
	JSXContainer // Spans the braces.

	kindCount
)

// IsChainLink reports whether a node of this kind starts with its first child, as in a.b().c + d.
// Such chains can be very long, so passes go down their left side in a loop.
func (k Kind) IsChainLink() bool {
	return 1<<k&uint64(1<<Member|1<<PrivateMember|1<<Index|1<<Call|1<<TaggedTemplate|1<<Binary) != 0
}

// Flags qualify a node. Each names the kinds that it applies to.
type Flags uint16

const (
	Async     Flags = 1 << iota // functions, Arrow, ForOf, Variables
	Generator                   // functions, Yield
	Computed                    // Property, Field
	Shorthand                   // Property
	Method                      // Property, and its FunctionExpr; also set with Getter and Setter
	Getter                      // Property
	Setter                      // Property
	Static                      // Property, Field; on a ClassBody it is left to the binder
	Optional                    // Member, PrivateMember, Index, Call: written with "?."
	InChain                     // Member, PrivateMember, Index, Call: Optional, or after such a link in one chain
	Prefix                      // Update
	Directive                   // Expression: part of a directive prologue
	Bare                        // Import: import "a". TypeStatement: the body of an if, a loop or a label
	Strict                      // functions, Arrow: its code is strict

	// Pure marks a Call or New after a #__PURE__ or @__PURE__ comment, and a
	// function or Arrow that a __NO_SIDE_EFFECTS__ comment applies to, also
	// from before its "export" or "const".
	Pure

	// NoSemicolon marks a statement or Field that ends in an inserted
	// semicolon, and the ExportDecl around such a statement.
	NoSemicolon
)
