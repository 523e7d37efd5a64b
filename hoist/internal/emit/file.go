package emit

import (
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/chunk"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
	"github.com/feopack-flat/feopack-flat/namespace"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// A file is a chunk on its way to text.
type file struct {
	*bundle
	*chunk.Chunk
	naming

	name string
	mode ExportMode
	// modules holds those with text here: the wrapped ones, and then the flat ones in order.
	modules []*module
	// wrapped and flat are the two halves of modules.
	wrapped, flat []*module
}

// A module is a source on its way to text.
type module struct {
	*link.Module
	id   graph.ModuleID
	file *file

	isWrapped bool
	// mayBeCalledEarly reports that a cycle lets other code call its functions before it runs.
	mayBeCalledEarly bool
	// keepsDefault reports that its "export default" stays as it is, as that of the file.
	keepsDefault bool
	// handles holds the wrapped modules whose exports it reads.
	handles []graph.ModuleID
	// hidesExports reports that CommonJS's "exports" is spelled with a generated name.
	hidesExports bool

	written
}

// written is a module's text, and the helpers that it uses.
type written struct {
	// hoisted holds the functions that must exist before any module runs.
	body, hoisted part
	helpers       []string
}

func newFile(b *bundle, c *chunk.Chunk) *file {
	f := &file{bundle: b, Chunk: c}
	f.mode = f.exportMode()
	modules := make([]module, 0, len(c.Defines)+len(c.Steps))
	for _, id := range c.Defines {
		modules = append(modules, module{Module: &b.Modules[id], id: id, file: f, isWrapped: true})
	}
	cycleEnd := int32(-1)
	for _, id := range c.Steps {
		m := &b.Modules[id]
		if m.IsCyclic() {
			cycleEnd = max(cycleEnd, b.Modules[m.Cycle].Position)
		}
		if !b.Wrapping.Has(id) && b.Live.Modules[id].HasCode {
			modules = append(modules, module{Module: m, id: id, file: f, mayBeCalledEarly: m.Position <= cycleEnd || c.IsCyclic})
		}
	}
	f.modules = make([]*module, len(modules))
	for i := range modules {
		f.modules[i] = &modules[i]
	}
	f.wrapped, f.flat = f.modules[:len(c.Defines)], f.modules[len(c.Defines):]
	return f
}

// assemble returns the file's text, but for its hashbang, banner and footer.
func (f *file) assemble() text {
	g := &generator{file: f}
	for _, m := range f.modules {
		g.helpers = append(g.helpers, m.helpers...)
	}
	if f.Format == ES {
		return g.esFile()
	}
	return g.scriptFile()
}

// frame adds what stands outside the format's wrapper.
func (f *file) frame(inner text) (t text) {
	t.line(f.hashbang())
	t.line(f.Banner)
	t.join(1, inner)
	t.line(f.Footer)
	t.end()
	return t
}

func (f *file) face() *link.Module {
	if f.Face == graph.NoModule {
		return nil
	}
	return &f.Modules[f.Face]
}

func (f *file) hashbang() string {
	if face := f.face(); face != nil && f.IsEntry && face.HasText() {
		return face.Tree.Text(face.Tree.Hashbang)
	}
	return ""
}

// directives returns those of the module that the file stands for, with their quotes.
func (f *file) directives() (quoted []string) {
	if face := f.face(); face != nil && face.HasText() {
		for _, span := range directivesOf(face.Tree) {
			quoted = append(quoted, face.Tree.Text(span))
		}
	}
	return quoted
}

func directivesOf(tree *syntax.Tree) (literals []syntax.Span) {
	for _, statement := range tree.List(tree.Body) {
		if !statement.Is(syntax.Directive) {
			break
		}
		literals = append(literals, tree.At(statement.A).Span)
	}
	return literals
}

func isUseStrict(quoted string) bool { return quoted[1:len(quoted)-1] == "use strict" }

func statements(expressions []string) []string {
	lines := make([]string, len(expressions))
	for i, expression := range expressions {
		lines[i] = expression + ";"
	}
	return lines
}

// A generator writes code of the bundler's own, and notes the helpers that this needs.
type generator struct {
	*file
	helpers []string
	// outerNamespaces are declared outside the function that holds the strict code.
	outerNamespaces []graph.ModuleID
}

// helper returns the name of a helper, and makes the file define it.
func (g *generator) helper(name string) string {
	if !slices.Contains(g.helpers, name) {
		g.helpers = append(g.helpers, name)
	}
	return g.generated(name)
}

// declarations returns what must be there before any module runs, and reads no import until then.
func (g *generator) declarations(table []*module) (t text) {
	// A large library has tens of thousands of getters.
	objects, generators := make([]part, len(g.Namespaces)), make([]generator, len(g.Namespaces))
	parallel.Each(len(objects), func(_, i int) {
		id, own := g.Namespaces[i], &generators[i]
		own.file = g.file
		code := g.spell(g.NamespaceOf(id)) + " = " + own.namespaceObject(id) + ";"
		if !slices.Contains(g.outerNamespaces, id) {
			code = g.constant() + " " + code
		}
		if objects[i] = generatedPart(code, codeRole); g.Maps {
			objects[i].runs = []sourcemap.Run{sourcemap.Unmapped(code)}
		}
	})
	for i, object := range objects {
		g.helpers = append(g.helpers, generators[i].helpers...)
		t.add(2, object)
	}
	g.addTable(&t, table)
	for _, m := range g.flat {
		t.add(2, m.hoisted)
	}
	return t
}

// steps returns the code that runs the modules.
func (g *generator) steps() (t text) {
	t = make(text, 0, 2*len(g.Steps)) // Each has line breaks before it.
	t.paragraph(g.earlyHandles()...)
	flat, afterCall, lastAsync := g.flat, false, g.lastAsyncStep()
	for _, id := range g.Steps {
		if g.Wrapping.Has(id) {
			if !afterCall {
				t.paragraph(g.call(id, id == lastAsync))
			} else {
				t.line(g.call(id, id == lastAsync))
			}
			afterCall = true
			continue
		}
		if g.Chunks.HasObject(id) && len(g.Program.Exports(id).Stars) > 0 && slices.Contains(g.Namespaces, id) {
			t.paragraph(g.addStars(g.spell(g.NamespaceOf(id)), id))
		}
		if len(flat) > 0 && flat[0].id == id {
			t.add(2, flat[0].body)
			// An importer goes on one tick after the module that it waits for has ended.
			if flat[0].Await != syntax.None && len(flat) > 1 {
				t.line("await void 0;")
			}
			flat, afterCall = flat[1:], false
		}
	}
	return t
}

func (g *generator) getters(exports []link.Export) []namespace.Getter {
	getters := make([]namespace.Getter, 0, len(exports))
	for _, export := range exports {
		if g.Live.Bindings[export.Binding].IsLive {
			getters = append(getters, namespace.Getter{Key: key(export.Name), Value: g.spell(export.Binding)})
		}
	}
	return getters
}

func (g *generator) namespaceObject(id graph.ModuleID) string {
	exports := g.Program.Exports(id)
	switch getters := g.getters(exports.Named); {
	case len(exports.Stars) > 0:
		return g.helper("bare") + "(" + getterLiteral(getters, "") + ")" // addStars finishes it.
	case g.ES5:
		return "/*#__PURE__*/ " + g.helper("seal") + "(/*#__PURE__*/ " + g.helper("bare") + "(" + getterLiteral(getters, "") + "))"
	default:
		return namespace.Object(getters)
	}
}

func getterLiteral(getters []namespace.Getter, indent string) string {
	lines := make([]string, len(getters))
	for i, getter := range getters {
		lines[i] = "\n  " + indent + "get " + getter.Key + "() { return " + getter.Value + "; }"
	}
	return "{" + strings.Join(lines, ",") + "\n" + indent + "}"
}

// addStars returns the statement that gives a namespace the names that only run time knows.
func (g *generator) addStars(object string, id graph.ModuleID) string {
	var sources []string
	for _, star := range g.Program.Exports(id).Stars {
		sources = append(sources, g.spell(g.NamespaceOf(star)))
	}
	return g.helper("star") + "(" + object + ", [" + strings.Join(sources, ", ") + "]);"
}
