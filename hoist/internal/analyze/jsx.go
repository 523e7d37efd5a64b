package analyze

import (
	"cmp"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// JSX says how a file's elements are made.
type JSX struct {
	IsAutomatic, IsDev, IsPreserved bool
}

// An Element is a JSX element, and what makes it.
type Element struct {
	Node              syntax.NodeID
	Factory, Fragment Factory
	// IsClassic reports that the children are arguments, and the key is a property.
	IsClassic bool
	// HasStaticChildren reports that the automatic runtime gets its children in an array.
	HasStaticChildren bool
	// HasThis reports that a function or a class gives it a "this".
	HasThis bool
}

// A Factory is an implied use and the text after it, such as ".createElement".
// If it starts with a keyword, its Use is [NoUse] and Text is all of it.
type Factory struct {
	Use  UseID
	Text string
}

// NoUse is the absent use.
const NoUse UseID = -1

// A jsxRuntime is where a file's factories come from.
type jsxRuntime struct {
	factory, fragment string
	// imported holds the local name of each import that elements have needed.
	imported map[string]syntax.Name
}

// The automatic runtime's requests come first, as tsc writes them first.
const (
	runtimeRequest RequestID = iota
	libraryRequest           // for createElement
)

func (w *walker) beginJSX() {
	if !slices.ContainsFunc(w.nodes, func(n syntax.Node) bool { return n.Kind == syntax.JSXElement }) {
		return
	}
	settings, pragmas := &w.options.TypeScript, w.pragmas()
	library := cmp.Or(pragmas["@jsximportsource"], settings.JSXImportSource)
	factory := cmp.Or(pragmas["@jsx"], settings.JSXFactory)
	switch runtime := pragmas["@jsxruntime"]; {
	case runtime == "classic":
	case runtime == "automatic", library != "", strings.HasPrefix(settings.JSX, "react-jsx"), settings.JSX != "react" && factory == "":
		w.JSX = JSX{IsAutomatic: true, IsDev: settings.JSX == "react-jsxdev"}
	}
	if settings.PreservesJSX {
		w.JSX = JSX{IsPreserved: true}
	}
	if !w.JSX.IsAutomatic {
		w.runtime.factory = cmp.Or(factory, "React.createElement")
		w.runtime.fragment = cmp.Or(pragmas["@jsxfrag"], settings.JSXFragmentFactory, "React.Fragment")
		library = settings.JSXFactorySource
		if library == "" {
			return
		}
	}

	library = cmp.Or(library, "react")
	runtime := library + "/jsx-runtime"
	if w.JSX.IsDev {
		runtime = library + "/jsx-dev-runtime"
	}
	w.runtime.imported = map[string]syntax.Name{}
	w.Requests = append(w.Requests, Request{Kind: Dropped, Specifier: runtime}, Request{Kind: Dropped, Specifier: library})
	if !w.Tree.HasModuleSyntax && !settings.IsMarkedCommonJS && !w.mayBeCommonJS() {
		w.Tree.MakeModule() // The runtime's import is module syntax.
	}
}

// mayBeCommonJS goes by names alone, since it runs before the walk.
func (w *walker) mayBeCommonJS() bool {
	return w.Tree.FirstSloppy != nil || slices.ContainsFunc(w.nodes, func(n syntax.Node) bool {
		name := n.Name()
		return n.Kind == syntax.ExportAssign || n.Kind == syntax.Identifier && (name == syntax.NameModule || name == syntax.NameExports ||
			name == syntax.NameRequire || name == syntax.NameFilename || name == syntax.NameDirname)
	})
}

// pragmas reads the comments before the first token. Its keys are in lower case.
//
//	/** @jsx h */
func (w *walker) pragmas() map[string]string {
	pragmas := map[string]string{}
	for _, comment := range w.Tree.Comments {
		if comment.Start > w.Tree.Tokens[0] {
			break
		}
		for line := range strings.Lines(strings.TrimSuffix(w.Tree.Text(comment), "*/")) {
			words := strings.Fields(strings.TrimLeft(line, "/* \t"))
			for i := 0; i+1 < len(words); i++ {
				if key := strings.ToLower(words[i]); strings.HasPrefix(key, "@jsx") {
					pragmas[key] = words[i+1]
				}
			}
		}
	}
	return pragmas
}

func (w *walker) jsxElement(id syntax.NodeID) {
	n := &w.nodes[id]
	e := Element{Node: id, IsClassic: !w.JSX.IsAutomatic || w.hasKeyAfterSpread(n), HasStaticChildren: w.hasStaticChildren(n), HasThis: w.receiver != syntax.None}
	switch {
	case !w.JSX.IsAutomatic:
		e.Factory = w.classicFactory(id, w.runtime.factory, Called)
	case e.IsClassic:
		e.Factory = w.importedFactory(id, libraryRequest, "createElement", "createElement", Called)
	case w.JSX.IsDev:
		e.Factory = w.importedFactory(id, runtimeRequest, "jsxDEV", "jsxDEV", Called)
	case e.HasStaticChildren:
		e.Factory = w.importedFactory(id, runtimeRequest, "jsxs", "jsxs", Called)
	default:
		e.Factory = w.importedFactory(id, runtimeRequest, "jsx", "jsx", Called)
	}
	if n.JSXElement().Tag == syntax.None && w.JSX.IsAutomatic {
		e.Fragment = w.importedFactory(id, runtimeRequest, "Fragment", "Fragment", 0)
	} else if n.JSXElement().Tag == syntax.None {
		e.Fragment = w.classicFactory(id, w.runtime.fragment, 0)
	}
	w.Elements = append(w.Elements, e)

	for child := range w.Tree.Children(id) {
		if w.Tree.Kind(child) == syntax.JSXAttribute {
			child = w.Tree.JSXAttribute(child).Value
		}
		if w.Tree.Kind(child) == syntax.JSXContainer {
			child = w.Tree.JSXContainer(child).Value
		}
		w.expression(child, 0)
	}
}

// hasKeyAfterSpread reports a key that must win over one that a spread may bring.
func (w *walker) hasKeyAfterSpread(element *syntax.Node) bool {
	hasSpread := false
	for _, attribute := range w.Tree.List(element.JSXElement().Attributes) {
		if attribute.Kind == syntax.Spread {
			hasSpread = hasSpread || !w.isPlainObject(attribute.Unary().Operand)
		} else if hasSpread && w.Tree.StringValue(attribute.JSXAttribute().Key) == "key" {
			return true
		}
	}
	return false
}

// isPlainObject reports an object literal with no spread in it.
func (w *walker) isPlainObject(id syntax.NodeID) bool {
	if w.Tree.Kind(id) != syntax.Object {
		return false
	}
	for _, property := range w.Tree.List(w.Tree.Object(id).Properties) {
		if property.Kind == syntax.Spread {
			return false
		}
	}
	return true
}

func (w *walker) hasStaticChildren(element *syntax.Node) bool {
	count := 0
	for id, child := range w.Tree.List(element.JSXElement().Children) {
		if w.Tree.IsJSXChild(id) {
			count++
			if count > 1 || child.Kind == syntax.JSXContainer && w.Tree.Kind(child.JSXContainer().Value) == syntax.Spread {
				return true
			}
		}
	}
	return false
}

func (w *walker) classicFactory(element syntax.NodeID, path string, role Role) Factory {
	parts := strings.Split(path, ".")
	switch root := parts[0]; {
	case slices.ContainsFunc(parts, func(part string) bool { return !syntax.IsIdentifierName(part) }),
		syntax.IsReservedWord(root) && root != "this" && path != "null":
		w.errorf(element, "%q cannot make JSX: a factory is a name, or names joined by dots", path)
		return Factory{NoUse, path}
	case root == "this" || root == "null":
		return Factory{NoUse, path}
	case w.runtime.imported != nil && len(parts) > 1: // React.createElement, of the default export
		return Factory{w.importedFactory(element, libraryRequest, "default", root, 0).Use, path[len(root):]}
	case w.runtime.imported != nil:
		return w.importedFactory(element, libraryRequest, root, root, role)
	case len(parts) > 1:
		role = 0
	}
	return Factory{w.impliedUse(element, w.Tree.Names.Intern(parts[0]), role), path[len(parts[0]):]}
}

func (w *walker) importedFactory(element syntax.NodeID, request RequestID, name, preferred string, role Role) Factory {
	local := w.runtime.imported[name]
	if local == 0 {
		local = syntax.Name(w.unusedName(preferred))
		w.runtime.imported[name] = local
		// The "<" is never copied, so it can stand for the request.
		at := syntax.Span{Start: w.nodes[element].Start, End: w.nodes[element].Start + 1}
		if r := &w.Requests[request]; r.Kind == Dropped {
			r.Kind, r.Span = StaticImport, at
		}
		w.offered = append(w.offered, offer{Import{Request: request, Name: name, Span: at}, local, element})
	}
	return Factory{Use: w.impliedUse(element, local, role)}
}

func (w *walker) impliedUse(element syntax.NodeID, name syntax.Name, role Role) UseID {
	w.scopes.Refer(scope.Name(name))
	w.uses = append(w.uses, Use{w.nodes[element].Start, element, element, role | Implied | w.deferred})
	return UseID(len(w.uses) - 1)
}
