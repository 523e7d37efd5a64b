package analyze

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/scope"
)

// A Metadatum is one thing that emitDecoratorMetadata records of a member.
type Metadatum struct {
	Key string // such as "design:type"
	// Types has one element, unless the key is [ParameterTypes].
	Types []DesignType
}

// ParameterTypes is the key whose value is a list.
const ParameterTypes = "design:paramtypes"

// A DesignType is the members of a union that have a constructor. With none it is undefined.
type DesignType []DesignName

// A DesignName is a global constructor, or the name of a type that may have a value too.
type DesignName struct {
	Use       UseID
	Members   []string
	IsBuiltin bool
}

// findMetadata records the design types of a member that has decorators. Those of a constructor serve its class.
func (w *walker) findMetadata(classID, id syntax.NodeID) {
	member, body := w.Tree.Property(id), w.Tree.ClassBody(w.Tree.Class(classID).Body)
	isConstructor := w.Tree.IsConstructor(&w.nodes[id])
	if member.Decorators == syntax.None && (!isConstructor || body.Decorators == syntax.None) {
		return
	}
	one := func(key string, parts syntax.DesignType) Metadatum {
		return Metadatum{key, []DesignType{w.designType(id, parts)}}
	}
	var metadata []Metadatum
	switch {
	case member.Kind == syntax.Field:
		metadata = []Metadatum{one("design:type", w.Tree.DesignType(w.Tree.Annotation(w.Tree.KeySpan(id).End).Type))}
	case isConstructor:
		metadata = []Metadatum{w.parameterTypes(id, member.Value)}
	case member.Is(syntax.Getter | syntax.Setter):
		setter := w.setterOf(body, member)
		metadata = []Metadatum{one("design:type", w.accessorType(member, setter)), w.parameterTypes(id, setter.Value)}
	default:
		function := syntax.DesignType{{Builtin: "Function"}}
		metadata = []Metadatum{one("design:type", function), w.parameterTypes(id, member.Value), one("design:returntype", w.returnType(member.Value))}
	}
	d := w.Decorated[classID]
	if d.Metadata == nil {
		d.Metadata = map[syntax.NodeID][]Metadatum{}
	}
	d.Metadata[id] = metadata
}

// setterOf returns the setter of an accessor's key, or else the accessor.
func (w *walker) setterOf(body *syntax.ClassBodyView, accessor *syntax.PropertyView) *syntax.PropertyView {
	for _, n := range w.Tree.List(body.Members) {
		if n.Is(syntax.Setter) && n.Is(syntax.Static) == accessor.Is(syntax.Static) && w.Tree.StringValue(n.Property().Key) == w.Tree.StringValue(accessor.Key) {
			return n.Property()
		}
	}
	return accessor
}

func (w *walker) accessorType(accessor, setter *syntax.PropertyView) syntax.DesignType {
	if parameter := w.Tree.Function(setter.Value).Parameters; parameter != syntax.None && !w.annotationOf(parameter).IsEmpty() {
		return w.Tree.DesignType(w.annotationOf(parameter))
	}
	return w.Tree.DesignType(w.Tree.Signature(accessor.Value).ReturnType)
}

func (w *walker) parameterTypes(member, function syntax.NodeID) Metadatum {
	metadatum := Metadatum{Key: ParameterTypes}
	for id, parameter := range w.Tree.List(w.Tree.Function(function).Parameters) {
		read := w.Tree.DesignType
		if parameter.Kind == syntax.Rest {
			read = w.Tree.ElementDesignType
		}
		metadatum.Types = append(metadatum.Types, w.designType(member, read(w.annotationOf(id))))
	}
	return metadatum
}

// annotationOf returns the type of a parameter.
func (w *walker) annotationOf(id syntax.NodeID) syntax.Span {
	switch n := &w.nodes[id]; n.Kind {
	case syntax.ParameterProperty:
		return w.annotationOf(n.ParameterProperty().Parameter)
	case syntax.Default:
		return w.annotationOf(n.Assign().Target)
	default:
		return w.Tree.Annotation(n.End).Type
	}
}

func (w *walker) returnType(function syntax.NodeID) syntax.DesignType {
	if written := w.Tree.Signature(function).ReturnType; !written.IsEmpty() {
		return w.Tree.DesignType(written)
	} else if w.nodes[function].Is(syntax.Async) {
		return syntax.DesignType{{Builtin: "Promise"}}
	}
	return nil
}

// designType records the uses that stand for a type, at the start of a member.
func (w *walker) designType(member syntax.NodeID, parts syntax.DesignType) (names DesignType) {
	parts = w.expandAliases(parts, 0)
	isNullable := slices.ContainsFunc(parts, isNullish)
	parts = slices.DeleteFunc(parts, func(part syntax.DesignPart) bool { return isNullish(part) || part.Builtin == "never" })
	parts = slices.CompactFunc(parts, func(a, b syntax.DesignPart) bool {
		return a.Builtin == b.Builtin && slices.Equal(a.Reference, b.Reference)
	})
	isMixed := len(parts) > 1 && !slices.ContainsFunc(parts, func(part syntax.DesignPart) bool { return part.Builtin == "" })
	if isMixed || len(parts) > 0 && isNullable && w.options.TypeScript.StrictNullChecks {
		parts = syntax.DesignType{{Builtin: "Object"}}
	}
	for _, part := range parts {
		path := part.Reference
		if part.Builtin != "" {
			path = []string{part.Builtin}
		}
		use := w.impliedUse(member, w.Tree.Names.Intern(path[0]), AsType|Deferred)
		names = append(names, DesignName{Use: use, Members: path[1:], IsBuiltin: part.Builtin != ""})
	}
	return names
}

func isNullish(part syntax.DesignPart) bool { return part.Builtin == "null" || part.Builtin == "void" }

// maxAliasDepth stops at an alias that refers to itself.
const maxAliasDepth = 6

func (w *walker) expandAliases(parts syntax.DesignType, depth int) (expanded syntax.DesignType) {
	if w.typeAliases == nil {
		w.typeAliases = w.Tree.AliasedDesignTypes()
	}
	for _, part := range parts {
		if aliased := w.typeAliases[strings.Join(part.Reference, ".")]; aliased != nil && depth < maxAliasDepth {
			expanded = append(expanded, w.expandAliases(aliased, depth+1)...)
		} else {
			expanded = append(expanded, part)
		}
	}
	return expanded
}

// bindMetadataOutside is [walker.bindOutside] for the metadata of the member that starts at a place.
func (w *walker) bindMetadataOutside(d *DecoratedClass, member syntax.Pos) {
	for use, end := w.UsesIn(syntax.Span{Start: member, End: member + 1}); use < end; use++ {
		if w.Uses[use].Is(AsType) && w.Symbol(use) == d.OwnName {
			w.rebind(use, w.Scopes.Scopes[d.scope].Parent)
		}
	}
}

// importTypesByNamespace reads from a package's namespace what only metadata takes from it.
// The name may be an interface, and an import of that would keep the bundle from loading:
//
//	import { Request } from "express";    import * as Request from "express"; … Request.Request
func (w *walker) importTypesByNamespace() {
	isValue := map[scope.SymbolID]bool{}
	for i := range w.Uses {
		isValue[w.Symbol(UseID(i))] = isValue[w.Symbol(UseID(i))] || !w.Uses[i].Is(AsType)
	}
	exportNames := map[scope.SymbolID]string{}
	for i := range w.Imports {
		record := &w.Imports[i]
		if isUsedAsValue, isUsed := isValue[record.Symbol]; isUsed && !isUsedAsValue && !record.IsNamespace && !strings.HasPrefix(w.Requests[record.Request].Specifier, ".") {
			exportNames[record.Symbol] = record.Name
			record.Name, record.IsNamespace = "", true
		}
	}
	for _, d := range w.decoratedClasses {
		for _, metadata := range d.Metadata {
			for _, metadatum := range metadata {
				for _, names := range metadatum.Types {
					for i := range names {
						if name, found := exportNames[w.Symbol(names[i].Use)]; found {
							names[i].Members = append([]string{name}, names[i].Members...)
						}
					}
				}
			}
		}
	}
}
