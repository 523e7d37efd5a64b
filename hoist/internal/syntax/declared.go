package syntax

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// DeclaredNames iterates over the Identifiers that a declaration, a parameter or a pattern binds.
func (t *Tree) DeclaredNames(id NodeID) iter.Seq[NodeID] {
	return func(yield func(NodeID) bool) { t.declaredNames(id, yield) }
}

func (t *Tree) declaredNames(id NodeID, yield func(NodeID) bool) bool {
	switch n := t.At(id); n.Kind {
	case Identifier:
		return yield(id)
	case Property, ImportNamed:
		return t.declaredNames(n.b, yield)
	case Variables, Declarator, ArrayPattern, ObjectPattern, Default, Rest, ParameterProperty,
		FunctionDecl, ClassDecl, Enum, Namespace, Import, ImportDefault, ImportNamespace,
		Declare, TypeDecl, TypeParameter, InferType, ValueParameter:
		for child := range t.List(n.a) {
			if !t.declaredNames(child, yield) {
				return false
			}
		}
	}
	return true
}

// A NamePart is one name of a path such as a.b.c.
type NamePart struct {
	Span
	Text string
}

// EntityName returns the names of an expression such as a.b.c, and nil for any other.
func (t *Tree) EntityName(id NodeID) (path []NamePart) {
	for ; t.Kind(id) == Member; id = t.Member(id).Object {
		path = append(path, NamePart{Span{t.Member(id).NameStart, t.At(id).End}, t.MemberName(id)})
	}
	if t.Kind(id) != Identifier {
		return nil
	}
	path = append(path, NamePart{t.At(id).Span, t.StringValue(id)})
	slices.Reverse(path)
	return path
}

var referenceAttribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w-]+)\s*=\s*("[^"]*"|'[^']*')`)
})

// ParseReference returns the attributes of a comment that is a triple-slash reference:
//
//	/// <reference types="node" preserve="true" />
func ParseReference(comment string) (attributes map[string]string, ok bool) {
	rest, ok := strings.CutPrefix(comment, "///")
	if !ok || !strings.HasPrefix(strings.TrimSpace(rest), "<reference") {
		return nil, false
	}
	attributes = map[string]string{}
	for _, match := range referenceAttribute().FindAllStringSubmatch(rest, -1) {
		attributes[match[1]] = match[2][1 : len(match[2])-1]
	}
	return attributes, true
}
