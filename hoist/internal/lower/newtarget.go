package lower

import "github.com/feopack-flat/feopack-flat/hoist/internal/syntax"

// newTargets lowers new.target in functions. Classes have lowered their own.
func (l *lowerer) newTargets(id nodeID) nodeID {
	function := l.Function(l.children(id))
	switch {
	case id == l.program && l.topScope == wholeFile: // in CommonJS
		return l.rebind(id, lexical{newTarget: l.undefined})
	case id == l.program:
		l.rebind(id, lexical{newTarget: func() nodeID { return l.expression("__newTarget(this)") }})
		return id
	case !bindsThis(function.Kind) || !l.has(function.Parameters, syntax.NewTarget) && !l.has(function.Body, syntax.NewTarget):
		return id
	case function.Is(syntax.Method | syntax.Generator):
		l.rebindFunction(id, lexical{newTarget: l.undefined})
		return id
	}
	l.rebindFunction(id, lexical{newTarget: func() nodeID {
		if function.Name == none || l.redeclares(id, l.At(function.Name).Name()) {
			return l.expression("__newTarget(this)")
		}
		return l.expression("__newTarget(this, $0)", l.identifier(l.At(function.Name).Name()))
	}})
	return id
}

// redeclares reports whether a name is declared anywhere inside a function or a class.
func (l *lowerer) redeclares(outer nodeID, name syntax.Name) (found bool) {
	own := l.Function(outer).Name
	if isClass(l.Kind(outer)) {
		own = l.Class(outer).Name
	}
	l.Walk(outer, func(id nodeID) bool {
		eachNameDeclaredBy(l.Tree, id, func(declared nodeID) { found = found || declared != own && l.At(declared).Name() == name })
		return !found
	})
	return found
}
