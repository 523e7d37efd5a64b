package syntax

import "encoding/binary"

// A Token is a kind of lexical token. The exported ones appear as a [Node]'s Op.
type Token uint8

const (
	tEOF Token = iota
	tNumber
	tBigInt
	tString
	tTemplate
	tPrivateName
	tJSXText

	// Punctuation.

	tLParen
	tRParen
	tLBracket
	tRBracket
	tLBrace
	tRBrace
	tComma
	tSemicolon
	tColon
	tDot
	tEllipsis
	tQuestion
	tQuestionDot
	tArrow
	tAt

	// Operators. Unary plus and minus are OpAdd and OpSub.

	OpAdd
	OpSub
	OpMul
	OpDiv
	OpMod
	OpPow
	OpShl
	OpShr
	OpUShr
	OpBitAnd
	OpBitOr
	OpBitXor
	OpAnd
	OpOr
	OpNullish
	OpEq
	OpNotEq
	OpStrictEq
	OpStrictNotEq
	OpLess
	OpLessEq
	OpGreater
	OpGreaterEq
	OpNot
	OpBitNot
	OpIncrement
	OpDecrement

	// Assignments. The compound ones are in the order of their operators.

	OpAssign
	OpAddAssign
	OpSubAssign
	OpMulAssign
	OpDivAssign
	OpModAssign
	OpPowAssign
	OpShlAssign
	OpShrAssign
	OpUShrAssign
	OpBitAndAssign
	OpBitOrAssign
	OpBitXorAssign
	OpAndAssign
	OpOrAssign
	OpNullishAssign

	// Names. One with an escape is never a keyword.

	tName
	tEscapedName

	// Words that are keywords only in certain places.

	tAbstract
	tAccessor
	tAs
	tAsync
	tDeclare
	tFrom
	tGet
	tModule
	tNamespace
	tOf
	tOverride
	tReadonly
	tSatisfies
	tSet
	tType
	Using

	// Words that strict code reserves.

	tImplements
	tInterface
	Let
	tPackage
	tPrivate
	tProtected
	tPublic
	tStatic
	tYield

	// The word that module code reserves.

	tAwait

	// Reserved words.

	tBreak
	tCase
	tCatch
	tClass
	Const
	tContinue
	tDebugger
	tDefault
	OpDelete
	tDo
	tElse
	tEnum
	tExport
	tExtends
	tFalse
	tFinally
	tFor
	tFunction
	tIf
	tImport
	OpIn
	OpInstanceof
	tNew
	tNull
	tReturn
	tSuper
	tSwitch
	tThis
	tThrow
	tTrue
	tTry
	OpTypeof
	Var
	OpVoid
	tWhile
	tWith

	tokenCount
)

// OpComma makes a [Binary] of "a, b". The parser makes a [Sequence] instead.
const OpComma = tComma

var tokenText = [tokenCount]string{
	tEOF: "end of file", tNumber: "number", tBigInt: "bigint", tString: "string", tTemplate: "template",
	tPrivateName: "private name", tJSXText: "text",

	tLParen: "(", tRParen: ")", tLBracket: "[", tRBracket: "]", tLBrace: "{",
	tRBrace: "}", tComma: ",", tSemicolon: ";", tColon: ":", tDot: ".",
	tEllipsis: "...", tQuestion: "?", tQuestionDot: "?.", tArrow: "=>", tAt: "@",

	OpAdd: "+", OpSub: "-", OpMul: "*", OpDiv: "/", OpMod: "%",
	OpPow: "**", OpShl: "<<", OpShr: ">>", OpUShr: ">>>", OpBitAnd: "&",
	OpBitOr: "|", OpBitXor: "^", OpAnd: "&&", OpOr: "||", OpNullish: "??",
	OpEq: "==", OpNotEq: "!=", OpStrictEq: "===", OpStrictNotEq: "!==", OpLess: "<",
	OpLessEq: "<=", OpGreater: ">", OpGreaterEq: ">=", OpNot: "!", OpBitNot: "~",
	OpIncrement: "++", OpDecrement: "--",

	OpAssign: "=", OpAddAssign: "+=", OpSubAssign: "-=", OpMulAssign: "*=", OpDivAssign: "/=",
	OpModAssign: "%=", OpPowAssign: "**=", OpShlAssign: "<<=", OpShrAssign: ">>=", OpUShrAssign: ">>>=",
	OpBitAndAssign: "&=", OpBitOrAssign: "|=", OpBitXorAssign: "^=", OpAndAssign: "&&=", OpOrAssign: "||=",
	OpNullishAssign: "??=",

	tName: "name", tEscapedName: "name",

	tAbstract: "abstract", tAccessor: "accessor", tAs: "as", tAsync: "async", tDeclare: "declare",
	tFrom: "from", tGet: "get", tModule: "module", tNamespace: "namespace", tOf: "of",
	tOverride: "override", tReadonly: "readonly", tSatisfies: "satisfies", tSet: "set", tType: "type",
	Using: "using",

	tImplements: "implements", tInterface: "interface", Let: "let", tPackage: "package", tPrivate: "private",
	tProtected: "protected", tPublic: "public", tStatic: "static", tYield: "yield",

	tAwait: "await",

	tBreak: "break", tCase: "case", tCatch: "catch", tClass: "class", Const: "const",
	tContinue: "continue", tDebugger: "debugger", tDefault: "default", OpDelete: "delete", tDo: "do",
	tElse: "else", tEnum: "enum", tExport: "export", tExtends: "extends", tFalse: "false",
	tFinally: "finally", tFor: "for", tFunction: "function", tIf: "if", tImport: "import",
	OpIn: "in", OpInstanceof: "instanceof", tNew: "new", tNull: "null", tReturn: "return",
	tSuper: "super", tSwitch: "switch", tThis: "this", tThrow: "throw", tTrue: "true",
	tTry: "try", OpTypeof: "typeof", Var: "var", OpVoid: "void", tWhile: "while",
	tWith: "with",
}

// String returns the token's text.
func (t Token) String() string { return tokenText[t] }

// isWord reports whether t is an IdentifierName.
func (t Token) isWord() bool { return t >= tName }

// isIdentifier reports whether t can name a variable in some context.
func (t Token) isIdentifier() bool { return tName <= t && t <= tAwait }

func (t Token) isStrictReserved() bool { return tImplements <= t && t <= tYield }
func (t Token) isReserved() bool       { return t > tAwait }
func (t Token) isAssignment() bool     { return OpAssign <= t && t <= OpNullishAssign }

// A precedence says how tightly a binary operator binds.
type precedence uint8

const (
	precNone precedence = iota
	precOr              // also ??
	precAnd
	precBitOr
	precBitXor
	precBitAnd
	precEquality
	precRelational
	precShift
	precSum
	precProduct
	precPower
)

var precedences = [256]precedence{
	OpNullish: precOr, OpOr: precOr,
	OpAnd:    precAnd,
	OpBitOr:  precBitOr,
	OpBitXor: precBitXor,
	OpBitAnd: precBitAnd,
	OpEq:     precEquality, OpNotEq: precEquality, OpStrictEq: precEquality, OpStrictNotEq: precEquality,
	OpLess: precRelational, OpLessEq: precRelational, OpGreater: precRelational, OpGreaterEq: precRelational,
	OpIn: precRelational, OpInstanceof: precRelational, tAs: precRelational, tSatisfies: precRelational,
	OpShl: precShift, OpShr: precShift, OpUShr: precShift,
	OpAdd: precSum, OpSub: precSum,
	OpMul: precProduct, OpDiv: precProduct, OpMod: precProduct,
	OpPow: precPower,
}

// TakesOperandFrom reports whether "a left b t c" would group as "a left (b t c)".
func (t Token) TakesOperandFrom(left Token) bool {
	return precedences[t] > precedences[left] || t == OpPow
}

// keywords is indexed by keywordHash.
var keywords = func() (table [256]keywordEntry) {
	for t := tAbstract; t < tokenCount; t++ {
		head := wordHead(tokenText[t])
		table[keywordHash(head)] = keywordEntry{head, t}
	}
	return table
}()

type keywordEntry struct {
	head uint64
	tok  Token
}

// wordHead returns the first eight bytes of a word, padded with zeros.
func wordHead(word string) uint64 {
	var head [8]byte
	copy(head[:], word)
	return binary.LittleEndian.Uint64(head[:])
}

// keywordHash is perfect: its multiplier gives no two keywords the same value.
func keywordHash(head uint64) uint8 { return uint8(head * 0x27e5a9774b793ffb >> 56) }

// keyword returns the token that word spells, or tName.
func keyword(word string) Token {
	if t := keywords[keywordHash(wordHead(word))].tok; t != tEOF && tokenText[t] == word {
		return t
	}
	return tName
}

// IsReservedWord reports whether s is a word that cannot name a variable in module code.
func IsReservedWord(s string) bool {
	return keyword(s) >= tImplements || s == "eval" || s == "arguments"
}
