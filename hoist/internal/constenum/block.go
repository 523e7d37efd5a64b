package constenum

import (
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A block is what a declaration file, a namespace or a "declare module" says of its names.
type block struct {
	file                string
	enums               map[string]func() map[string]eval.Value
	namespaces, modules map[string]*block
	imports, exports    map[string]binding
	stars               []string // the specifier of each "export *"
	assigned            string   // the name after "export ="

	// enumTexts holds all declarations of each enum, which merge.
	enumTexts map[string]string
	kinds     map[string]kind
}

// A kind is a set of the things that a name is declared as.
type kind uint8

const (
	isType kind = 1 << iota
	isValue
	hasProperties // a class or a variable
)

// A binding is a name of the block itself or, with a specifier, an export of another module. With no name it is that whole module.
type binding struct{ specifier, name string }

func newBlock(file string) *block {
	return &block{
		file: file, enums: map[string]func() map[string]eval.Value{}, enumTexts: map[string]string{}, kinds: map[string]kind{},
		namespaces: map[string]*block{}, modules: map[string]*block{}, imports: map[string]binding{}, exports: map[string]binding{},
	}
}

func (b *block) add(tree *syntax.Tree, statements syntax.NodeID) {
	for id := range tree.List(statements) {
		b.addStatement(tree, id)
	}
}

func (b *block) addStatement(tree *syntax.Tree, id syntax.NodeID) {
	text := func(id syntax.NodeID) string {
		if id == syntax.None {
			return ""
		}
		return tree.StringValue(id)
	}
	switch n := tree.At(id); n.Kind {
	case syntax.Declare:
		b.addStatement(tree, n.Declare().Declaration)
	case syntax.ExportDecl:
		b.addStatement(tree, n.Export().Value)
	case syntax.Block:
		b.add(tree, n.Block().Statements)
	case syntax.TypeDecl:
		b.kinds[text(n.TypeDecl().Name)] |= isType
	case syntax.FunctionDecl:
		b.kinds[text(n.Function().Name)] |= isValue
	case syntax.ClassDecl:
		b.kinds[text(n.Class().Name)] |= hasProperties
	case syntax.Variables:
		for name := range tree.DeclaredNames(id) {
			b.kinds[text(name)] |= hasProperties
		}
	case syntax.ImportAlias, syntax.ImportRequire:
		b.kinds[text(n.ImportEquals().Local)] |= isValue
	case syntax.Enum:
		b.kinds[text(n.Enum().Name)] |= isValue
		if name := text(n.Enum().Name); n.Op == syntax.Const {
			b.enumTexts[name] += "const enum " + name + " " + tree.Source[n.Enum().Open:n.End] + "\n"
			b.enums[name] = sync.OnceValue(func() map[string]eval.Value { return evaluate(b.enumTexts[name]) })
		}
	case syntax.Namespace:
		b.kinds[text(n.Namespace().Name)] |= isValue
		b.inner(b.namespaces, text(n.Namespace().Name)).addStatement(tree, n.Namespace().Body)
	case syntax.AmbientModule:
		b.inner(b.modules, text(n.AmbientModule().Name)).addStatement(tree, n.AmbientModule().Body)
	case syntax.Import:
		b.addImport(tree, n.Import())
	case syntax.ExportList:
		for _, specifier := range tree.List(n.ExportList().Specifiers) {
			b.exports[text(specifier.ExportNamed().Exported)] = binding{text(n.ExportList().Source), text(specifier.ExportNamed().Local)}
		}
	case syntax.ExportStar:
		if star := n.ExportStar(); star.Exported == syntax.None {
			b.stars = append(b.stars, text(star.Source))
		} else {
			b.exports[text(star.Exported)] = binding{specifier: text(star.Source)}
		}
	case syntax.ExportDefault:
		if value := n.Export().Value; tree.Kind(value) == syntax.Identifier {
			b.exports["default"] = binding{name: text(value)}
		} else if tree.Kind(value) != syntax.TypeDecl {
			b.addStatement(tree, value) // It may give a type's name a value.
		}
	case syntax.ExportAssign:
		if value := n.Export().Value; tree.Kind(value) == syntax.Identifier {
			b.assigned = text(value)
		}
	}
}

// inner returns a block by its name. Declarations of one name merge.
func (b *block) inner(blocks map[string]*block, name string) *block {
	if blocks[name] == nil {
		blocks[name] = newBlock(b.file)
	}
	return blocks[name]
}

func (b *block) addImport(tree *syntax.Tree, statement *syntax.ImportView) {
	from := tree.StringValue(statement.Source)
	for _, specifier := range tree.List(statement.Specifiers) {
		switch specifier.Kind {
		case syntax.ImportDefault:
			b.imports[tree.StringValue(specifier.ImportDefault().Local)] = binding{from, "default"}
		case syntax.ImportNamespace:
			b.imports[tree.StringValue(specifier.ImportDefault().Local)] = binding{specifier: from}
		default:
			b.imports[tree.StringValue(specifier.ImportNamed().Local)] = binding{from, tree.StringValue(specifier.ImportNamed().Imported)}
		}
	}
}
