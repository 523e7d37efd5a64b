// Package constenum finds the values of const enums in declaration files. The
// JavaScript of a package lacks them, since tsc writes each value in its place:
//
//	// logger/index.d.ts: export declare const enum Level { Info = 1, Warn }
//	import { Level } from "logger"; log(Level.Warn); // log(2)
//
// It also tells which of a package's exports are types, which tsc does not re-export.
package constenum

import (
	"os"
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/eval"
	"github.com/feopack-flat/feopack-flat/hoist/internal/resolve"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// An Index reads each declaration file once, when it is first asked about. It is safe for concurrent use.
type Index struct {
	Resolver *resolve.Resolver
	// Decode turns a file's bytes into text that the parser takes.
	Decode func([]byte) ([]byte, error)

	files sync.Map // a func() *block for each path
}

// A Reader answers the questions of one module.
type Reader struct {
	*Index
	Importer string
	// Read lists the declaration files that the answers depend on.
	Read []string

	// found holds the declaration file of each specifier, or "".
	found map[string]string
	// visited ends the cycles of one search.
	visited map[visit]bool
}

type visit struct {
	block *block
	name  string
}

// A declaration is a name of a block. Its block is nil if none was found.
type declaration struct {
	*block
	name string
}

// Value returns the value of a path such as ["Level", "Warn"] among a module's
// exports. It is unknown unless that is a member of a const enum.
func (r *Reader) Value(specifier string, path []string) eval.Value {
	last := len(path) - 1
	if d := r.find(specifier, path[:last]); d.block != nil && d.enums[d.name] != nil {
		return d.enums[d.name]()[path[last]]
	}
	return eval.Value{}
}

// Erased reports whether a module's export is declared as a type or as a const
// enum. For the latter it returns a module whose default export stands for it.
func (r *Reader) Erased(specifier, name string) (standIn string, isErased bool) {
	d := r.find(specifier, []string{name})
	switch {
	case d.block == nil:
		return "", false
	case d.enums[d.name] != nil:
		return d.enumTexts[d.name] + "export { " + d.name + " as default };\n", true
	}
	_, isImported := d.imports[d.name]
	return "", d.kinds[d.name] == isType && !isImported
}

func (r *Reader) find(specifier string, path []string) declaration {
	file, isKnown := r.found[specifier]
	if !isKnown {
		if r.found == nil {
			r.found = map[string]string{}
		}
		file = r.Resolver.DeclarationFile(specifier, r.Importer)
		r.found[specifier] = file
	}
	if file == "" {
		return declaration{}
	}
	r.visited = map[visit]bool{}
	return r.inFile(file, specifier, path)
}

func (r *Reader) inFile(file, specifier string, path []string) declaration {
	if file == "" {
		return declaration{}
	}
	if !slices.Contains(r.Read, file) {
		r.Read = append(r.Read, file)
	}
	top := r.load(file)
	if module := top.modules[specifier]; module != nil {
		return r.exported(module, path)
	}
	return r.exported(top, path)
}

// exported looks for a path among the exports of a file or a namespace.
func (r *Reader) exported(b *block, path []string) declaration {
	if len(path) == 0 || r.visited[visit{b, path[0]}] {
		return declaration{}
	}
	r.visited[visit{b, path[0]}] = true
	if b.assigned != "" { // export = Lib
		if path[0] == "default" {
			path = path[1:]
		}
		return r.declared(b, b.assigned, path)
	}
	if export, ok := b.exports[path[0]]; ok {
		return r.follow(b, export, path[1:])
	}
	for _, specifier := range b.stars {
		if d := r.follow(b, binding{specifier: specifier}, path); d.block != nil {
			return d
		}
	}
	return r.declared(b, path[0], path[1:]) // Declarations are exported without the keyword too.
}

// follow looks for members of what a binding stands for.
func (r *Reader) follow(b *block, to binding, members []string) declaration {
	if to.specifier == "" {
		return r.declared(b, to.name, members)
	}
	if to.name != "" {
		members = slices.Concat([]string{to.name}, members)
	}
	return r.inFile(r.Resolver.DeclarationFile(to.specifier, b.file), to.specifier, members)
}

// declared looks for members of a block's own name.
func (r *Reader) declared(b *block, name string, members []string) declaration {
	if b.kinds[name] != 0 && len(members) == 0 {
		return declaration{b, name}
	}
	if namespace := b.namespaces[name]; namespace != nil {
		d := r.exported(namespace, members)
		if b.kinds[name]&hasProperties != 0 && d.block != nil && d.enums[d.name] == nil {
			return declaration{} // A property may have the name of the type.
		}
		return d
	}
	if imported, ok := b.imports[name]; ok {
		return r.follow(b, imported, members)
	}
	return declaration{}
}

// load takes a file that cannot be read for an empty one. Its faults are for tsc to report.
func (x *Index) load(path string) *block {
	once, _ := x.files.LoadOrStore(path, sync.OnceValue(func() *block {
		top := newBlock(path)
		data, err := os.ReadFile(path)
		if err == nil {
			data, err = x.Decode(data)
		}
		if err != nil {
			return top
		}
		options := syntax.Options{Goal: syntax.GoalModule, TypeScript: true, KeepTypes: true, Ambient: true}
		if tree, err := new(syntax.Parser).Parse(data, options); err == nil {
			top.add(tree, tree.Body)
		}
		return top
	}))
	return once.(func() *block)()
}

// evaluate returns the members of an enum's declarations, by the rules for any other enum.
func evaluate(declarations string) map[string]eval.Value {
	tree, err := new(syntax.Parser).Parse([]byte(declarations), syntax.Options{Goal: syntax.GoalModule, TypeScript: true})
	if err != nil {
		return nil
	}
	options := analyze.Options{TypeScript: analyze.TypeScript{Enabled: true}}
	info := new(analyze.Analyzer).Analyze(tree, new(diag.File), options, new(diag.Log))
	values := map[string]eval.Value{}
	for _, container := range info.Containers {
		i := 0
		for _, member := range tree.List(tree.Enum(container.Node).Members) {
			values[tree.StringValue(member.EnumMember().Key)] = container.Values[i]
			i++
		}
	}
	return values
}
