package syntax

import "slices"

// A DesignType is as much of a type as TypeScript's emitDecoratorMetadata
// needs: the constructors that its values can have.
//
//	string | Date[] | null    String, Array, null
type DesignType []DesignPart

// A DesignPart is one member of a union or an intersection.
type DesignPart struct {
	// Builtin is a global constructor, or "void", "null" or "never". It is empty for a reference.
	Builtin string
	// Reference is the dotted name of a type.
	Reference []string
}

// DesignType reads the type in a span. An empty span is an "any".
func (t *Tree) DesignType(span Span) DesignType {
	if span.IsEmpty() {
		return builtin("Object")
	}
	return t.typeReader(span).designType()
}

// ElementDesignType is [Tree.DesignType] for the T in the "T[]" or "Array<T>" of a rest parameter.
func (t *Tree) ElementDesignType(span Span) DesignType {
	if span.IsEmpty() {
		return builtin("Object")
	}
	p := t.typeReader(span)
	if p.tok.isIdentifier() && p.peek().tok == OpLess && t.Source[span.End-1] == '>' {
		p.next()
		p.next()
		return p.designType()
	}
	element := p.primaryDesignType()
	if !p.got(tLBracket) || !p.got(tRBracket) {
		return builtin("Object")
	} else if p.tok == tLBracket {
		return builtin("Array")
	}
	return element
}

// AliasedDesignTypes returns what each top-level "type A = …" stands for.
func (t *Tree) AliasedDesignTypes() map[string]DesignType {
	aliases := map[string]DesignType{}
	for _, statement := range t.List(t.Body) {
		if statement.Kind != TypeStatement {
			continue
		}
		p := t.typeReader(statement.Span)
		p.got(tExport)
		p.got(tDeclare)
		if p.tok == tType && p.atNamedDeclaration() {
			name := p.tree.StringValue(p.typeName())
			p.want(OpAssign)
			aliases[name] = p.designType()
		}
	}
	return aliases
}

// typeReader returns a parser at the start of a span that has been parsed before.
func (t *Tree) typeReader(span Span) *parser {
	text := t.Text(span)
	p := &parser{src: text + "\x00", Options: Options{TypeScript: true}, tree: Tree{Source: text, Nodes: make([]Node, 1, 16)}}
	p.tree.Names.reset(text)
	p.next()
	return p
}

func builtin(name string) DesignType { return DesignType{{Builtin: name}} }

func (p *parser) designType() (parts DesignType) {
	for more := true; more; more = p.tok == OpBitOr || p.tok == OpBitAnd {
		p.got(OpBitOr)
		p.got(OpBitAnd)
		parts = append(parts, p.operandDesignType()...)
	}
	if p.tok != tExtends || p.has(afterNewline) {
		return parts
	}
	// A conditional type is the union of its branches.
	p.next()
	p.typeIn(true)
	p.want(tQuestion)
	parts = p.designType()
	p.want(tColon)
	return slices.Concat(parts, p.designType())
}

func (p *parser) operandDesignType() DesignType {
	parts := p.primaryDesignType()
	for p.tok == tLBracket && !p.has(afterNewline) {
		p.next()
		parts = builtin("Array")
		if p.tok != tRBracket {
			p.typ()
			parts = builtin("Object")
		}
		p.want(tRBracket)
	}
	return parts
}

var (
	builtinOfToken = map[Token]string{
		tString: "String", tTemplate: "String", tNumber: "Number", OpSub: "Number", tBigInt: "BigInt", tTrue: "Boolean", tFalse: "Boolean",
		tNull: "null", OpVoid: "void", tLBracket: "Array", tNew: "Function", OpLess: "Function",
		tLBrace: "Object", OpTypeof: "Object", tImport: "Object", tThis: "Object",
	}
	builtinOfWord = map[string]string{
		"string": "String", "number": "Number", "boolean": "Boolean", "bigint": "BigInt", "symbol": "Symbol",
		"undefined": "void", "asserts": "void", "never": "never", "readonly": "Array", "ReadonlyArray": "Array", "abstract": "Function",
		"any": "Object", "unknown": "Object", "object": "Object", "keyof": "Object", "unique": "Object", "infer": "Object",
	}
)

// primaryDesignType looks at the first tokens of a type, and leaves it to primaryType to find its end.
func (p *parser) primaryDesignType() DesignType {
	first := p.snapshot()
	var parts DesignType
	switch next := p.peek(); {
	case p.tok == tLParen:
		p.next()
		parts = p.designType()
		if p.got(tRParen) && p.tok != tArrow && p.err == nil {
			return parts
		}
		parts = builtin("Function")
	case p.tok.isWord() && p.src[next.start:next.end] == "is":
		parts = builtin("Boolean")
	case builtinOfToken[p.tok] != "":
		parts = builtin(builtinOfToken[p.tok])
	case builtinOfWord[p.text()] != "":
		parts = builtin(builtinOfWord[p.text()])
	default:
		parts = DesignType{{Reference: p.dottedName()}}
	}
	p.backtrack(&first)
	p.primaryType(false)
	return parts
}

func (p *parser) dottedName() (names []string) {
	for more := true; more; more = p.got(tDot) {
		names = append(names, p.text())
		p.next()
	}
	return names
}
