package lower

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A privateScope gives the variable for each private name of a class, or none if the name stays as it is.
type privateScope map[syntax.Name]nodeID

// inClass runs do as part of a class's body.
func (l *lowerer) inClass(names privateScope, do func()) {
	wasStrict := l.isStrict
	l.privateNames, l.isStrict = append(l.privateNames, names), true
	do()
	l.privateNames, l.isStrict = l.privateNames[:len(l.privateNames)-1], wasStrict
}

// privateVariable returns none unless a node is a PrivateName that is being lowered.
func (l *lowerer) privateVariable(id nodeID) nodeID {
	if l.Kind(id) != syntax.PrivateName {
		return none
	}
	for _, names := range slices.Backward(l.privateNames) {
		if variable, ok := names[l.At(id).Name()]; ok {
			return variable
		}
	}
	return none
}

// privateMembers returns the members of a class that have private names.
func (l *lowerer) privateMembers(class nodeID) (members []nodeID) {
	for member, n := range l.List(l.ClassBody(l.Class(class).Body).Members) {
		if n.Kind != syntax.StaticBlock && l.Kind(n.Property().Key) == syntax.PrivateName {
			members = append(members, member)
		}
	}
	return members
}

func (l *lowerer) nativePrivateNames(class nodeID) privateScope {
	names := privateScope{}
	for _, member := range l.privateMembers(class) {
		names[l.At(l.Property(member).Key).Name()] = none
	}
	return names
}

// declarePrivateNames makes a variable for each. A private method stays in the class, under a string
// as its key, and is taken from there once the class is defined: that keeps its name and its super.
func (f *fieldLowering) declarePrivateNames() privateScope {
	names, isTaken := privateScope{}, f.stringKeys()
	for _, member := range f.privateMembers(f.class) {
		property := f.Property(member)
		name, text := f.At(property.Key).Name(), f.StringValue(property.Key)
		isNew := names[name] == none
		if isNew {
			names[name] = f.innerVariable(f.variableFor(text))
		}
		if property.Kind == syntax.Field {
			f.push(&f.before, f.statements("var $0 = __privateField();", names[name]))
			continue
		}
		f.isMethod[names[name]] = !property.Is(syntax.Getter | syntax.Setter)
		if isTaken[text] {
			text += " "
		}
		property.Key = f.standFor(f.At(property.Key).Span, f.text(text))
		if isNew {
			f.push(&f.after, f.statements("var $0 = __privateMethod($1, $2, $3);", names[name], f.brandFor(member), f.homeOf(member, f.self), f.text(text)))
		}
	}
	return names
}

func (l *lowerer) variableFor(privateName string) string {
	if l.needsQuotes(privateName) {
		return "_private"
	}
	return "_" + strings.TrimPrefix(privateName, "#")
}

// stringKeys returns the keys of a class's methods that are written as strings, and so may look like private names.
func (f *fieldLowering) stringKeys() map[string]bool {
	keys := map[string]bool{}
	for _, n := range f.List(f.ClassBody(f.Class(f.class).Body).Members) {
		if n.Kind == syntax.Property && f.Kind(n.Property().Key) == syntax.String {
			keys[f.StringValue(n.Property().Key)] = true
		}
	}
	return keys
}

// brandFor returns the private field that all objects have which have a private method.
func (f *fieldLowering) brandFor(method nodeID) nodeID {
	isStatic := f.At(method).Is(syntax.Static)
	if f.brands[isStatic] == none {
		brand := f.innerVariable("_brand")
		f.brands[isStatic] = brand
		f.push(&f.before, f.statements("var $0 = __privateField();", brand))
		f.push(f.initializers(method), f.statements("__privateAdd(this, $0);", brand))
	}
	return f.brands[isStatic]
}

// privateAccess rewrites the uses of private names that are being lowered.
func (l *lowerer) privateAccess(id nodeID) nodeID {
	if len(l.privateNames) == 0 {
		return l.children(id)
	}
	if n := l.Binary(id); n.Kind == syntax.Binary && l.privateVariable(n.Left) != none {
		return l.expression("__privateIn($0, $1)", l.visit(n.Right), l.privateVariable(n.Left))
	}
	return l.rewriteAccess(id, accessor{
		matches: func(member nodeID) bool { return l.privateVariable(l.Member(member).Key) != none },
		calls: func(member nodeID) (get, set, arguments nodeID) {
			return l.helper("privateGet"), l.helper("privateSet"), l.chain(l.Member(member).Object, l.privateVariable(l.Member(member).Key))
		},
		isMethod: func(member nodeID) bool { return l.isMethod[l.privateVariable(l.Member(member).Key)] },
	})
}
