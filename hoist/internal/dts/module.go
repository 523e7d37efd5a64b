package dts

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/dts/isolated"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A meaning is a set of the ways in which a name can be used. TypeScript looks each up by itself:
//
//	const Date: { now(): Date };   the type is still the global one
type meaning uint8

const (
	asValue meaning = 1 << iota
	asType
	asNamespace
	anyMeaning = asValue | asType | asNamespace
)

// A module is a source, bound for one output.
type module struct {
	*source
	// isScript reports a file with no import or export, whose declarations are global.
	isScript bool
	scope    *scope
	// assigned is what "export =" exports.
	assigned *symbol
	// globalName is that of "export as namespace".
	globalName string
	requests   []*request
	stars      []*alias
	// parts holds its top-level statements, in order.
	parts []*part

	// ambient stands for all that loading the module does: its parts declare globals or augment externals.
	ambient    *symbol
	directives []string
	// ambientModules holds a script's "declare module" statements.
	ambientModules []syntax.Span
	ambientScopes  []*scope
	augmentations  []*augmentation
	// augmenting holds the parts that have become part of another module's symbols.
	augmenting []*part

	namespace *symbol
	starred   *starTable
	// unstripped is its scope as it would be without stripInternal.
	unstripped *scope
	// edges holds the modules that loading it loads.
	edges []*module
	// order is its place among the modules that are loaded, dependencies first, from 1.
	order    int
	loadedBy *entrySet
	file     *file // if modules are preserved
}

// A request is a specifier in a module.
type request struct {
	importer  *module
	specifier string
	span      syntax.Span
	kind      resolve.Kind
	// attributes is the object after "with", as written.
	attributes string
	// isBare reports that it only loads its target, and isUnused that tsc would have left it out.
	isBare, isUnused bool
	// isReference reports the path of a triple-slash reference.
	isReference bool

	// Once it is resolved, one of these is set.
	path       string
	isExternal bool
	err        error
}

// An external is a module that stays an import.
type external struct {
	specifier, attributes string
	// request is the first one for it, and peeked the same as the peeker resolves it.
	request, peeked *request
	bindings        map[importName]*symbol
}

// An importName is what an import takes from a module.
type importName struct {
	form importForm
	name string
}

type importForm uint8

const (
	importNamed     importForm = iota // import { name }, and the default import
	importNamespace                   // import * as a
	importRequire                     // import a = require()
)

// A symbol is what a name stands for: all the declarations that merge under it.
type symbol struct {
	kind symbolKind
	// name is the one that it would like. One that has none takes that of its first alias.
	name   string
	module *module
	// meanings are those of its own declarations. An import has none, and an alias instead. A name can have both.
	meanings meaning
	alias    *alias
	parts    []*part
	// members holds what its namespace or enum exports.
	members *table
	// generic is nil unless its type has parameters.
	generic *generic
	// isVariable reports a value that a namespace with values cannot merge with.
	isVariable bool
	// mergedInto is the symbol that an augmentation has made it part of.
	mergedInto *symbol
	// defaultExport is what "export default class A" declares under this name.
	defaultExport *symbol
	// doc is the comment of the first "export * as" for a module's namespace.
	doc string

	// For the kind imported.
	external *external
	imported importName
	// For the kind member, what it is a member of, under which key, and its declaration there if that is known.
	base, declaration *symbol
	key               string
	// memberAliases holds those of the kind member that have it as their base.
	memberAliases table
	// attached holds the names in its namespace, once "export =" has added any.
	attached map[string]bool

	isLive    bool
	reachedBy *entrySet
}

// A generic is the declaration of a type with parameters: the scope that has them, and the part that it is in.
type generic struct {
	scope *scope
	part  *part
}

type symbolKind uint8

const (
	topLevel        symbolKind = iota // declared at the top of a module, so it may be renamed
	nested                            // declared in a namespace, or as a global
	enumMember                        // in scope only in its enum
	moduleNamespace                   // a module's exports
	imported                          // a binding of an external
	member                            // an alias for a.b, which each file that needs it declares
	global                            // what an alias starts from if nothing declares its name
	ambient                           // see [module.ambient]
)

// An alias is an import, an export specifier or an "export *".
type alias struct {
	module     *module
	span       syntax.Span
	isTypeOnly bool
	// doc is its doc comment.
	doc string
	// isSpecifier reports that it puts no name in scope, and isListed that it stands in "export { }".
	isSpecifier, isListed bool

	// It names either something of a request, or a path that is looked up in a scope.
	request *request
	importName
	path    []syntax.NamePart
	scope   *scope
	meaning meaning // of the path's first name

	resolved    *target
	isResolving bool
}

// A table holds symbols by name, in the order of their declarations.
type table struct {
	symbols map[string]*symbol
	names   []string
}

func (t *table) get(name string) *symbol {
	if t == nil {
		return nil
	}
	return t.symbols[name]
}

func (t *table) set(name string, s *symbol) {
	if t.symbols == nil {
		t.symbols = map[string]*symbol{}
	}
	t.symbols[name], t.names = s, append(t.names, name)
}

// A scope is a stretch of a module where some names can be seen.
type scope struct {
	syntax.Span
	parent *scope
	// locals holds what a module or a block declares and does not export, and exports the rest.
	// The blocks of one namespace share their exports.
	locals  table
	exports *table
	// parameters holds the names of type parameters and parameters.
	parameters []parameter
	// trueBranch is where the "infer" names of this "extends" clause go.
	trueBranch *scope
	// augmented is the module whose exports can be seen in a "declare module".
	augmented *request
	// isTop reports that its statements end up at the top of a file, and isAmbient that they merge with others' there.
	isTop, isAmbient bool
	isEnum           bool
}

type parameter struct {
	name    string
	meaning meaning
	// Span is that of a type parameter, with its constraint and default.
	syntax.Span
}

// A part is a statement that is kept or dropped whole. Each top-level variable is one,
// and so is a declaration that a namespace does not export.
type part struct {
	module *module
	// Span leaves out "export" and "declare", and comments come before those.
	syntax.Span
	comments []syntax.Span
	// indent is that of its first line.
	indent string
	// keyword comes before the span: "const " for a variable.
	keyword                      string
	needsDeclare, needsSemicolon bool

	parent     *part
	children   []*part
	references []*reference
	problems   []isolated.Problem
	// declares is a symbol of a top-level part.
	declares *symbol
	// isAugmentation reports that it comes from a "declare module", and isMember
	// that it belongs in the namespace of what it declares, which that module assigns to "export =".
	isAugmentation, isMember bool

	// generate, if not nil, writes a part that is in no source.
	generate func(*writer)
	// needs holds the symbols that a live top-level part and its children name.
	needs            []*symbol
	isLive, isPlaced bool
	reachedBy        *entrySet
}

// A reference is a use of a name, or the name of a top-level declaration.
type reference struct {
	// path is a.b.c. For an import type, its first part is import("a").
	path    []syntax.NamePart
	request *request
	// meaning is that of the whole path.
	meaning meaning
	role    role
	scope   *scope

	// Once it is resolved, the first length names of its path stand for symbol, which is nil for a parameter or a global.
	symbol *symbol
	length int
	// isGlobal reports that nothing in its module declares the first name.
	isGlobal bool
}

// A role is what a reference's place asks of the text that replaces it.
type role uint8

const (
	plainUse          role = iota
	declarationName        // may be empty, in "export default function ()"
	shorthandProperty      // const { a }: T
	shorthandExport        // export { a }
	aliasTarget            // import a = b.c, which cannot become "import a = c"
)

func (r *reference) span() syntax.Span {
	return syntax.Span{Start: r.path[0].Start, End: r.path[max(r.length, 1)-1].End}
}

// meaningAt returns the meaning of the path up to its name at index i.
func (r *reference) meaningAt(i int) meaning {
	if i == len(r.path)-1 || r.meaning == asValue {
		return r.meaning
	}
	return asNamespace
}

// An augmentation is a "declare module" in a module.
type augmentation struct {
	request *request
	node    syntax.NodeID
	scope   *scope
}
