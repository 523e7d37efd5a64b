package dts

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file writes what surrounds the declarations: references, imports and exports.

// head writes the entry's own doc comment, and the triple-slash references, which count only before the first statement.
func (w *writer) head() {
	if w.facade != nil {
		for _, text := range w.facade.looseComments() {
			if isFileComment(text) {
				w.hasComment[text] = true
				w.print(text + "\n")
			}
		}
	}
	var lines []string
	for _, m := range w.ambient {
		lines = append(lines, m.directives...)
		if len(m.ambientModules) > 0 {
			lines = append(lines, "/// <reference path="+w.relative(w.ambientModulesFile(m))+" />")
		}
	}
	for i, line := range lines {
		if !slices.Contains(lines[:i], line) {
			w.print(line + "\n")
		}
	}
}

// ambientModulesFile writes a script's "declare module" statements to a script of their own, and returns its name.
func (w *writer) ambientModulesFile(m *module) string {
	var text []byte
	for _, span := range m.ambientModules {
		for _, comment := range m.tree.LeadingComments(span.Start) {
			if strings.HasPrefix(m.tree.Text(comment), "/*") {
				text = append(text, m.tree.Text(comment)+"\n"...)
			}
		}
		if !strings.HasPrefix(m.tree.Text(span), "declare") {
			text = append(text, "declare "...)
		}
		text = append(text, m.tree.Text(span)+"\n"...)
	}
	name := w.claimName(w.chunkName(filepath.Base(WithoutEnding(m.path))+"-modules", text, ".d.ts"))
	w.written = append(w.written, File{Name: name, Text: text})
	return name
}

// relative returns the quoted way from the file to another.
func (w *writer) relative(name string) string {
	return syntax.Quote(graph.RelativeSpecifier(filepath.Join(w.Dir, w.dir), filepath.Join(w.Dir, name)))
}

func (w *writer) specifierOf(f *file) string { return w.relative(scriptName(f.name)) }

func (w *writer) externalSpecifier(e *external) string {
	if replacement, ok := w.Paths[e.specifier]; ok {
		return syntax.Quote(replacement)
	}
	if isRelative(e.specifier) {
		return w.relative(e.specifier)
	}
	return syntax.Quote(e.specifier)
}

// An importGroup is all that a file imports from one module.
type importGroup struct {
	specifier, attributes string
	// statements holds those that cannot be part of one list of names.
	statements, names []string
}

func (w *writer) imports() {
	var groups []*importGroup
	index := map[[2]string]*importGroup{}
	group := func(specifier, attributes string) *importGroup {
		key := [2]string{specifier, attributes}
		if index[key] == nil {
			index[key] = &importGroup{specifier: specifier, attributes: attributes}
			groups = append(groups, index[key])
		}
		return index[key]
	}
	for _, m := range w.ambient {
		for _, e := range w.bareImports(m) {
			group(w.externalSpecifier(e), e.attributes)
		}
	}
	for _, s := range w.symbols {
		if s.kind == imported {
			group(w.externalSpecifier(s.external), s.external.attributes).add(s.imported, w.nameOf(s))
		}
	}
	for _, s := range w.symbols {
		if home := w.homeOf(s); home != nil && home != w.file {
			group(w.specifierOf(home), "").add(w.importNameOf(s, home), w.nameOf(s))
		}
	}
	for _, f := range w.loads {
		if f != w.file {
			group(w.specifierOf(f), "")
		}
	}
	for _, g := range groups {
		w.print(g.String())
	}
}

func (w *writer) importNameOf(s *symbol, home *file) importName {
	if w.isWhole(s) {
		return importName{form: importNamespace}
	}
	name := home.exportOf(s).as
	if name == "default" && home.assigned != nil {
		return importName{form: importRequire}
	}
	return importName{name: name}
}

func (g *importGroup) add(what importName, local string) {
	switch {
	case what.form == importRequire:
		g.statements = append(g.statements, "import "+local+" = require("+g.specifier+");\n")
	case what.form == importNamespace:
		g.statements = append(g.statements, g.statement("* as "+local))
	case what.name == "default":
		g.statements = append(g.statements, g.statement(local))
	default:
		g.names = append(g.names, specifier(quoteKey(what.name), local))
	}
}

func specifier(name, as string) string {
	if name == as {
		return name
	}
	return name + " as " + as
}

func (g *importGroup) statement(clause string) string {
	if strings.Contains(g.attributes, "resolution-mode") { // Only an import of types may say that.
		clause = "type " + clause
	}
	return "import " + clause + " from " + g.specifier + withClause(g.attributes) + ";\n"
}

func withClause(attributes string) string {
	if attributes == "" {
		return ""
	}
	return " with " + attributes
}

func (g *importGroup) String() string {
	switch {
	case len(g.names) > 0:
		return strings.Join(g.statements, "") + g.statement("{ "+strings.Join(g.names, ", ")+" }")
	case len(g.statements) > 0:
		return strings.Join(g.statements, "")
	}
	return "import " + g.specifier + ";\n"
}

// tail writes the exports. Even an empty list is needed: without one, a declaration file exports all that it declares.
func (w *writer) tail() {
	w.separate()
	for _, star := range w.stars {
		keyword := "export"
		if star.isTypeOnly {
			keyword = "export type"
		}
		w.printf("%s * from %s%s;\n", keyword, w.externalSpecifier(star.external), withClause(star.attributes))
	}
	if w.assigned != nil {
		w.printf("export = %s;\n", w.nameOf(w.assigned))
	} else if len(w.exports) > 0 || len(w.stars) == 0 {
		w.exportList(w.exports, "")
	}
	if w.entry != nil && !w.entry.IsPreserved {
		if name := cmp.Or(w.facade.globalName, w.Global); name != "" && name == identifierFor(name) {
			w.printf("export as namespace %s;\n", name)
		}
	}
}

// exportList writes one line if that is short, and else a line for each name.
func (w *writer) exportList(exports []export, indent string) {
	const width = 120
	items := make([]string, len(exports))
	for i, e := range exports {
		items[i] = specifier(w.nameOf(e.symbol), quoteKey(e.as))
		if e.isTypeOnly {
			items[i] = "type " + items[i]
		}
		if e.doc != "" && (e.doc != e.symbol.doc || w.isWhole(e.symbol)) {
			items[i] = e.doc + "\n" + indent + "    " + items[i]
		}
	}
	switch line := strings.Join(items, ", "); {
	case line == "":
		w.print(indent + "export {};\n")
	case len(line) <= width && !strings.Contains(line, "\n"):
		w.print(indent + "export { " + line + " };\n")
	default:
		w.print(indent + "export {\n" + indent + "    " + strings.Join(items, ",\n"+indent+"    ") + ",\n" + indent + "};\n")
	}
}
