package format

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/render"
	"github.com/feopack-flat/feopack-flat/hoist/internal/rope"
	"github.com/feopack-flat/feopack-flat/namespace"
)

// namespaceObjects declares the namespaces of flat modules that are used as values.
func (f *File) namespaceObjects(outer []graph.ModuleID) (t rope.Text) {
	// A large library has tens of thousands of getters.
	ids := f.Chunk.Namespaces
	objects, helpers := make([]rope.Part, len(ids)), slices.Repeat([]helperSet{{prefix: f.runtime.prefix}}, len(ids))
	isCompact := f.hasCompactNamespaces()
	parallel.Each(len(ids), func(_, i int) {
		code := f.scope.Read(f.program.NamespaceOf(ids[i])) + " = " + f.namespaceObject(ids[i], isCompact, &helpers[i]) + ";"
		if !slices.Contains(outer, ids[i]) {
			code = f.style.Const() + " " + code
		}
		objects[i] = rope.Generated(code, rope.Code)
		if f.withMaps {
			objects[i].Runs = objects[i].Mappings()
		}
	})
	for i, object := range objects {
		f.helpers.add(helpers[i].names...)
		t.Add(2, object)
	}
	return t
}

func (f *File) namespaceObject(id graph.ModuleID, isCompact bool, helpers *helperSet) string {
	exports := f.program.Exports(id)
	getters := make([]namespace.Getter, 0, len(exports.Named))
	for _, export := range exports.Named {
		if f.program.Live.Bindings[export.Binding].IsLive {
			getters = append(getters, namespace.Getter{Key: render.Key(export.Name), Value: f.scope.Read(export.Binding)})
		}
	}
	switch {
	case exports.IsOpen():
		return helpers.use("bare") + "(" + getterLiteral(getters, "") + ")" // addStars finishes it.
	case isCompact:
		return "/*#__PURE__*/ " + helpers.use("seal") + "(/*#__PURE__*/ " + helpers.use("getters") + "(" + readerLiteral(getters) + "))"
	case f.style.IsES5() || f.options.NoFreeze:
		return "/*#__PURE__*/ " + helpers.use("seal") + "(/*#__PURE__*/ " + helpers.use("bare") + "(" + getterLiteral(getters, "") + "))"
	}
	return namespace.Object(getters)
}

// hasCompactNamespaces reports whether a file has enough getters for a helper that makes them of arrows to pay.
// A consumer who uses a namespace ships all of it, and no minifier can shorten a getter.
func (f *File) hasCompactNamespaces() bool {
	const manyGetters = 200
	count := 0
	for _, id := range f.Chunk.Namespaces {
		count += len(f.program.Exports(id).Named)
	}
	return count >= manyGetters && !f.style.Avoids(compat.Arrow)
}

func readerLiteral(getters []namespace.Getter) string {
	readers := make([]string, len(getters))
	for i, getter := range getters {
		if getter.Key == "__proto__" {
			getter.Key = render.OwnKey(getter.Key)
		}
		readers[i] = "\n  " + getter.Key + ": () => " + getter.Value
	}
	return "{" + strings.Join(readers, ",") + "\n}"
}

func getterLiteral(getters []namespace.Getter, indent string) string {
	lines := make([]string, len(getters))
	for i, getter := range getters {
		lines[i] = "\n  " + indent + "get " + getter.Key + "() { return " + getter.Value + "; }"
	}
	return "{" + strings.Join(lines, ",") + "\n" + indent + "}"
}

// completeNamespace returns the statement that finishes a flat module's namespace, if one does.
// That comes before the module's code, unless the code makes a source of its names.
func (f *File) completeNamespace(id graph.ModuleID) (before, after string) {
	object := f.program.NamespaceOf(id)
	if !f.scope.Declares(object) || !f.program.Exports(id).IsOpen() {
		return "", ""
	}
	statement := f.addStars(f.scope.Read(object), id, &f.helpers)
	if len(f.program.Exports(id).Fallbacks) > 0 {
		return "", statement
	}
	return statement, ""
}

// addStars returns the statement that gives a namespace the names that only run time knows.
func (f *File) addStars(object string, id graph.ModuleID, helpers *helperSet) string {
	var sources []string
	for _, source := range f.program.StarSources(f.program.Exports(id)) {
		sources = append(sources, f.scope.Read(source))
	}
	return helpers.use("star") + "(" + object + ", [" + strings.Join(sources, ", ") + "]);"
}
