package analyze

import (
	"cmp"

	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A DecoratedClass is one that has decorators or auto-accessors, and so must be lowered.
type DecoratedClass struct {
	// State is a variable for what the lowered code must remember about the class.
	State scope.SymbolID
	// OwnName is the class's name as the code inside it sees it, or 0.
	OwnName scope.SymbolID
	// ReadsItself reports that this code reads the name, and that a decorator may
	// replace the class. Those uses stand for the property "class" of State.
	ReadsItself bool
	// Metadata holds what emitDecoratorMetadata records, by member.
	Metadata map[syntax.NodeID][]Metadatum

	node  syntax.NodeID
	scope scope.ID
}

// beginDecorated walks what comes before the name of a decorated class, unless that is done.
func (w *walker) beginDecorated(id syntax.NodeID) {
	class := w.Tree.Class(id)
	if class.Op != syntax.Decorated || w.Decorated[id] != nil {
		return
	}
	name, decorators := "class", w.Tree.ClassBody(class.Body).Decorators
	if class.Name != syntax.None {
		name = w.Tree.StringValue(class.Name)
	}
	stateName := w.unusedName("_" + name)
	state, _ := w.scopes.Declare(stateName, scope.Let)
	w.facts = append(w.facts, eval.Fact{Node: id, Reassigned: true})
	w.impliedUse(cmp.Or(decorators, id), syntax.Name(stateName), 0)

	if w.Decorated == nil {
		w.Decorated = map[syntax.NodeID]*DecoratedClass{}
	}
	w.Decorated[id] = &DecoratedClass{State: state, node: id}
	w.decoratedClasses = append(w.decoratedClasses, w.Decorated[id])
	w.checkDecorated(id)
	w.decorators(decorators, class.End)
}

// memberDecorators walks a member's own decorators, and leaves those of its parameters to the walk of its function.
func (w *walker) memberDecorators(class, id syntax.NodeID) {
	member := w.Tree.Property(id)
	if settings := &w.options.TypeScript; settings.ExperimentalDecorators && settings.EmitDecoratorMetadata {
		w.findMetadata(class, id)
	}
	w.parameterDecorators = w.decorators(member.Decorators, w.nodes[member.Key].Start)
}

// decorators walks those of a list that start before a place, and returns the rest.
func (w *walker) decorators(id syntax.NodeID, before syntax.Pos) syntax.NodeID {
	for ; id != syntax.None && w.nodes[id].Start < before; id = w.nodes[id].Next {
		w.expression(w.nodes[id].Decorator().Value, Called)
	}
	return id
}

// decoratorsOfParameter walks them as code of the class, which runs whether or not the method does.
func (w *walker) decoratorsOfParameter(parameter syntax.NodeID, class context) {
	method := w.context
	w.context = class
	w.parameterDecorators = syntax.None
	method.parameterDecorators = w.decorators(method.parameterDecorators, w.nodes[parameter].Start)
	w.context = method
}

// checkDecorated refuses what the kind of decorators in use does not allow.
func (w *walker) checkDecorated(id syntax.NodeID) {
	class, isLegacy := w.Tree.Class(id), w.options.TypeScript.ExperimentalDecorators
	body := w.Tree.ClassBody(class.Body)
	const needsLegacy = `that needs "experimentalDecorators" in tsconfig.json`
	if isLegacy && class.Kind == syntax.ClassExpr && body.Decorators != syntax.None {
		w.errorf(body.Decorators, `with "experimentalDecorators", a class expression cannot be decorated`)
	}
	head := []syntax.NodeID{class.Heritage}
	for _, n := range w.Tree.List(body.Members) {
		member := n.Property()
		if n.Is(syntax.Computed) {
			head = append(head, member.Key)
		}
		for decorator := range w.Tree.List(member.Decorators) {
			head = append(head, decorator)
			switch {
			case !isLegacy && w.nodes[decorator].Decorator().Parameter != 0:
				w.errorf(decorator, "a standard decorator cannot decorate a parameter").Note(needsLegacy)
			case !isLegacy && member.Op == syntax.TypeOnly:
				w.errorf(decorator, "a standard decorator cannot decorate a field that is only declared").Note(needsLegacy)
			case isLegacy && class.Kind == syntax.ClassExpr:
				w.errorf(decorator, `with "experimentalDecorators", the members of a class expression cannot be decorated`)
			case isLegacy && (w.Tree.Kind(member.Key) == syntax.PrivateName || w.usesPrivateName(decorator)):
				w.errorf(decorator, `with "experimentalDecorators", a decorator cannot reach a private name`)
			}
		}
	}
	if class.Kind == syntax.ClassExpr || class.Name == syntax.None {
		for _, part := range head {
			w.refuseSuspending(part)
		}
	}
}

func (w *walker) usesPrivateName(id syntax.NodeID) (found bool) {
	w.Tree.Walk(id, func(id syntax.NodeID) bool {
		found = found || w.Tree.Kind(id) == syntax.PrivateName
		return w.Tree.Kind(id) != syntax.ClassBody
	})
	return found
}

// refuseSuspending is for a class that has no name of its own to go by, and so is lowered into an arrow.
func (w *walker) refuseSuspending(id syntax.NodeID) {
	w.Tree.Walk(id, func(id syntax.NodeID) bool {
		kind := w.Tree.Kind(id)
		if kind == syntax.Await || kind == syntax.Yield {
			w.errorf(id, "a decorated class expression cannot wait in its heritage, its keys or its members' decorators").
				Note("put the value in a variable first, or declare the class")
		}
		return kind != syntax.FunctionExpr && kind != syntax.Arrow
	})
}

// bindDecorated mends the bindings that lowering changes, once all names are bound.
func (w *walker) bindDecorated(d *DecoratedClass) {
	class := w.Tree.Class(d.node)
	body := w.Tree.ClassBody(class.Body)
	if class.Name != syntax.None {
		d.OwnName = w.Scopes.Lookup(scope.Name(w.nodes[class.Name].Name()), d.scope)
	}
	isReplaceable := body.Decorators != syntax.None
	if w.options.TypeScript.ExperimentalDecorators {
		for _, n := range w.Tree.List(body.Members) {
			for _, decorator := range w.Tree.List(n.Property().Decorators) {
				w.bindOutside(d, decorator.Span)
				isReplaceable = isReplaceable || w.Tree.IsConstructor(n)
			}
			w.bindMetadataOutside(d, n.Start)
		}
	}
	if !isReplaceable || class.Name == syntax.None {
		return
	}
	if class.Kind == syntax.ClassDecl {
		w.Facts[w.SymbolOf(class.Name)].Reassigned = true
	}
	for use, end := w.UsesIn(body.Span); use < end; use++ {
		if w.Symbol(use) == d.OwnName {
			d.ReadsItself = true
			w.Redirect(use, d.State, "class")
		}
	}
}

// bindOutside binds the names in an experimental decorator where it is written out: after the class.
//
//	class A { constructor(@inject(logger) logger) {} }
func (w *walker) bindOutside(d *DecoratedClass, decorator syntax.Span) {
	for use, end := w.UsesIn(decorator); use < end; use++ {
		home := w.Scopes.Symbols[w.Symbol(use)].Scope
		if w.Scopes.Encloses(d.scope, home) && !decorator.Contains(w.nodes[w.ScopeNodes[home]].Span) {
			w.rebind(use, w.Scopes.Scopes[d.scope].Parent)
		}
	}
}

// rebind makes a use mean what its name means in another scope.
func (w *walker) rebind(use UseID, in scope.ID) {
	name := w.Scopes.Symbols[w.Symbol(use)].Name
	symbol := w.Scopes.Lookup(name, in)
	if symbol == 0 {
		w.Facts = append(w.Facts, eval.Fact{})
		symbol = w.Scopes.Add(name, scope.Global, scope.Outside)
	}
	w.Scopes.References[use].Symbol = symbol
}
