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

// A Node holds no pointers, so the collector never traces a tree. Its kind
// says what A, B and C mean; a list is its first node, chained through Next.
//
// The span runs from the node's first token to its last. It includes type
// syntax that belongs to the node, except that an [Identifier] or a pattern
// never includes the annotation after it.
type Node struct {
	Kind  Kind
	Op    Token
	Flags Flags
	Span
	A, B, C NodeID
	Next    NodeID
}

// Is reports whether the node has any of the flags.
func (n *Node) Is(flags Flags) bool { return n.Flags&flags != 0 }

// Name returns the name of an [Identifier], [PrivateName] or [PropertyName].
func (n *Node) Name() Name { return Name(n.A) }

// A Kind is a production of the grammar. In the comments below, "x…" is a list
// and "x?" may be [None]. Children are in source order.
type Kind uint8

const (
	Absent Kind = iota

	// Leaves.

	Identifier   // A is its Name; B and C are left to the binder. A variable, declared or used.
	PrivateName  // A is its Name, which includes the #.
	PropertyName // A is its Name. A key, label or export name that is no variable.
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

	Template       // A: TemplateText and expressions in turn…, TemplateText first and last.
	TaggedTemplate // A: tag, B: Template.
	Array          // A: elements….
	Object         // A: Property or Spread….
	Property       // A: key, B: value. With Shorthand, A is a PropertyName on the span of B's Identifier.
	Spread         // A: operand.
	FunctionExpr   // A: Identifier?, B: parameters…, C: Block. A method's starts at its "(".
	Arrow          // B: parameters…, C: Block or expression. A is the Pos of "=>".
	ClassExpr      // A: Identifier?, B: heritage?, C: ClassBody.
	Member         // A: object. C is the Pos of the property's name, which ends the span.
	PrivateMember  // A: object, B: PrivateName.
	Index          // A: object, B: key.
	Call           // A: callee, B: arguments…. C is the Pos of "(".
	New            // A: callee, B: arguments…. C is the Pos of "(", or 0 without one.
	ImportCall     // A: specifier, B: options?.
	Unary          // Op, A: operand.
	Update         // Op, A: target; Prefix.
	Binary         // Op, A: left, B: right. Also &&, ||, ?? and "#x in y".
	Assign         // Op, A: target or pattern, B: value.
	Conditional    // A: test, B: then, C: else.
	Sequence       // A: expressions….
	Await          // A: operand.
	Yield          // A: operand?; Generator for yield*.
	Paren          // A: expression.
	Cast           // A: expression. "x as T", "x satisfies T", "<T>x", "x!" or "f<T>".

	// Patterns, in bindings and in assignments.

	ArrayPattern  // A: targets, Default, Rest or Hole….
	ObjectPattern // A: Property or Rest….
	Default       // A: target, B: value.
	Rest          // A: target.

	// Class members. A method or accessor is a Property.

	ClassBody   // A: Property, Field or StaticBlock…. Spans the braces.
	Field       // A: key, B: value?. Includes its semicolon.
	StaticBlock // A: Block.

	// Statements.

	Block         // A: statements….
	Empty         //
	Debugger      //
	Expression    // A: expression; Directive.
	Variables     // Op is Var, Let, Const or Using (with Async: await using), A: Declarator….
	Declarator    // A: target, B: value?.
	FunctionDecl  // As FunctionExpr. A is None only under ExportDefault.
	ClassDecl     // As ClassExpr. A is None only under ExportDefault.
	If            // A: test, B: then, C: else?.
	For           // A: ForHead, B: body.
	ForHead       // A: Variables or expression?, B: test?, C: update?. Spans the parentheses.
	ForIn         // A: Variables, target or pattern, B: object, C: body.
	ForOf         // As ForIn; Async for "for await".
	While         // A: test, B: body.
	DoWhile       // A: body, B: test.
	Return        // A: value?.
	Throw         // A: value.
	Break         // A: PropertyName?.
	Continue      // A: PropertyName?.
	Labeled       // A: PropertyName, B: statement.
	Switch        // A: value, B: Case…. C is the Pos of "{".
	Case          // A: test?, B: statements….
	Try           // A: Block, B: Catch?, C: Block?.
	Catch         // A: target?, B: Block.
	With          // A: object, B: body.
	TypeStatement // A statement that is all types: an interface, "import type", an overload.

	// Module syntax. An export name is a PropertyName or a String.

	Import          // A: ImportDefault, ImportNamespace or ImportNamed…, B: String, C: Object of attributes?; Bare.
	ImportDefault   // A: Identifier.
	ImportNamespace // A: Identifier.
	ImportNamed     // A: export name, B: Identifier. Both are there in "{ x }" too.
	ExportDecl      // A: declaration.
	ExportDefault   // A: FunctionDecl, ClassDecl or expression.
	ExportList      // A: ExportNamed…, B: String?, C: Object of attributes?.
	ExportNamed     // A: Identifier, or an export name if the list has a source, B: export name.
	ExportStar      // A: export name?, B: String, C: Object of attributes?.

	// TypeScript that runs.

	Enum              // A: Identifier, B: EnumMember…; Op is Const for a const enum. C is the Pos of "{".
	EnumMember        // A: PropertyName or String, B: value?.
	Namespace         // A: Identifier, B: Block, or the Namespace after a dot. One that holds only types is a TypeStatement.
	ParameterProperty // A: Identifier or Default. A constructor parameter with a modifier.
	ImportRequire     // A: Identifier, B: String. "import a = require('a')".
	ImportAlias       // A: Identifier, B: Identifier or Member. "import a = b.c".
	ExportAssign      // A: expression. "export = a".

	// JSX.

	JSXElement   // A: JSXName, Identifier, This or Member? (None: a fragment), B: JSXAttribute or Spread…, C: children….
	JSXName      // An intrinsic tag or an attribute's name: div, my-element, xml:lang.
	JSXAttribute // A: JSXName, B: JSXString, JSXContainer or JSXElement?.
	JSXString    // With its quotes.
	JSXText      //
	JSXContainer // A: expression or Spread?. Spans the braces.

	kindCount
)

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
