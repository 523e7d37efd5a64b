package scope

import "slices"

// A Builder makes a [Table] from the events of one walk over a file. It keeps
// its buffers, so reuse it. The zero value is ready for [Builder.Begin].
type Builder struct {
	table   Table
	current ID

	// Each name leads to its innermost symbol among the open scopes, and each
	// symbol to the one that it hides. So a look-up is an index, not a search.
	visible []SymbolID
	states  []symbolState

	sloppyFunctions []SymbolID
	path            []ID
	// isSized reports that the table's slices were made for this one file.
	isSized bool
}

// A symbolState is what the builder knows of a symbol while it works.
type symbolState struct {
	hides SymbolID
	// lastVarIn is the last scope in which a var statement named the symbol.
	lastVarIn ID
}

// Reserve makes room for the next file, which is to have about so many scopes,
// symbols and references. For a large file that saves growing and copying them.
func (b *Builder) Reserve(scopes, symbols, references int) {
	b.table = Table{Scopes: make([]Scope, 0, scopes), Symbols: make([]Symbol, 0, symbols), References: make([]Reference, 0, references)}
	b.states, b.isSized = slices.Grow(b.states[:0], symbols), true
}

// Begin starts a file whose top level is of the given kind.
func (b *Builder) Begin(top Kind) {
	t := &b.table
	*t = Table{
		Scopes:     append(t.Scopes[:0], Scope{}),
		Symbols:    append(t.Symbols[:0], Symbol{}),
		References: t.References[:0],
		TopLevel:   t.TopLevel[:0],
		Globals:    t.Globals[:0],
		byName:     t.byName[:0],
	}
	b.visible, b.states = b.visible[:0], append(b.states[:0], symbolState{})
	b.sloppyFunctions, b.current = b.sloppyFunctions[:0], Outside
	b.Enter(top)
}

// Current returns the innermost open scope.
func (b *Builder) Current() ID { return b.current }

// Enter opens a scope inside the current one.
func (b *Builder) Enter(kind Kind) ID {
	id := ID(len(b.table.Scopes))
	scope := Scope{Kind: kind, Parent: b.current, Vars: id}
	if kind == Block || kind == Catch {
		scope.Vars = b.table.Scopes[b.current].Vars
	}
	b.table.Scopes = append(b.table.Scopes, scope)
	b.current = id
	return id
}

// Leave closes the current scope.
func (b *Builder) Leave() {
	b.table.Scopes[b.current].last = ID(len(b.table.Scopes) - 1)
	b.hide(b.current)
	b.current = b.table.Scopes[b.current].Parent
}

// Refer records an occurrence of a name in the current scope.
func (b *Builder) Refer(name Name) {
	// The field holds the name until Finish resolves it.
	b.table.References = append(b.table.References, Reference{SymbolID(name), b.current})
}

// Declare declares a name in the current scope or, for a var, hoists it. If
// the language forbids that, it returns the symbol in the way, and false.
func (b *Builder) Declare(name Name, declaration Declaration) (SymbolID, bool) {
	b.visible = growToInclude(b.visible, name)
	kind := b.table.Scopes[b.current].Kind
	isFunction := declaration == FunctionName || declaration == SloppyFunction
	switch {
	case declaration == Var:
		return b.declareVar(name, Var)
	case isFunction && (kind == Function || kind == Body):
		return b.declareVar(name, FunctionName)
	}
	return b.declareLexical(name, declaration)
}

func (b *Builder) declareLexical(name Name, declaration Declaration) (SymbolID, bool) {
	here := &b.table.Scopes[b.current]
	for id := b.visible[name]; id != 0; id = b.states[id].hides {
		other := &b.table.Symbols[id]
		switch {
		case other.Scope == b.current:
			return id, declaration == SloppyFunction && other.Declaration == SloppyFunction
		case b.states[id].lastVarIn >= b.current: // { var x; let x; }
			return id, false
		case here.Kind == Body && other.Scope == here.Parent: // function f(x = 0) { let x; }
			return id, false
		}
		if other.Scope <= here.Vars {
			break
		}
	}
	id := b.add(name, declaration, b.current)
	b.states[id].hides, b.visible[name] = b.visible[name], id
	if declaration == SloppyFunction {
		b.sloppyFunctions = append(b.sloppyFunctions, id)
	}
	return id, true
}

func (b *Builder) declareVar(name Name, declaration Declaration) (SymbolID, bool) {
	symbols, home := b.table.Symbols, b.table.Scopes[b.current].Vars

	// A var is hoisted past a catch parameter of its name, and past nothing else:
	//
	//	catch (e) { var e; } // allowed
	//	{ let e; { var e; } } // an error
	var passed SymbolID
	id := b.visible[name]
	for ; symbols[id].Scope > home; passed, id = id, b.states[id].hides {
		if symbols[id].Declaration != CatchName {
			return id, false
		}
	}

	if outer := id; symbols[id].Scope != home {
		id = b.add(name, declaration, home)
		b.states[id].hides = outer
		if passed == 0 {
			b.visible[name] = id
		} else {
			b.states[passed].hides = id
		}
		if body := b.table.Scopes[home]; body.Kind == Body && symbols[outer].Scope == body.Parent {
			b.table.Symbols[id].Tied = outer // function f(a = 1) { var a; } starts with the parameter's value.
		}
	} else if !b.isVarLike(id) {
		return id, false
	}

	for inner := b.visible[name]; inner != id; inner = b.states[inner].hides {
		b.table.Symbols[inner].Tied = id
	}
	b.states[id].lastVarIn = b.current
	return id, true
}

func (b *Builder) isVarLike(id SymbolID) bool {
	symbol := &b.table.Symbols[id]
	switch symbol.Declaration {
	case Var, Parameter:
		return true
	case FunctionName:
		kind := b.table.Scopes[symbol.Scope].Kind
		return kind == Function || kind == Body
	}
	return false
}

func (b *Builder) add(name Name, declaration Declaration, in ID) SymbolID {
	id := b.table.Add(name, declaration, in)
	scope := &b.table.Scopes[in]
	b.table.Symbols[id].sibling, scope.symbols = scope.symbols, id
	b.states = append(b.states, symbolState{})
	return id
}

// Finish closes the top level and resolves every reference. Those that no
// declaration matches get one [Global] symbol for each name.
func (b *Builder) Finish() *Table {
	b.Leave()
	t := &b.table
	t.Scopes[Outside].last = t.Scopes[Top].last
	b.hoistSloppyFunctions()

	// Replay the walk, now that every scope has all its symbols.
	for i := range t.References {
		reference := &t.References[i]
		if reference.Scope != b.current {
			b.moveTo(reference.Scope)
		}
		name := Name(reference.Symbol)
		b.visible = growToInclude(b.visible, name)
		if b.visible[name] == 0 {
			b.visible[name] = b.add(name, Global, Outside)
		}
		reference.Symbol = b.visible[name]
	}

	if b.isSized {
		table := *t
		*t, b.isSized = Table{}, false
		return &table
	}
	return &Table{
		Scopes:     slices.Clone(t.Scopes),
		Symbols:    slices.Clone(t.Symbols),
		References: slices.Clone(t.References),
		TopLevel:   slices.Clone(t.TopLevel),
		Globals:    slices.Clone(t.Globals),
		byName:     slices.Clone(t.byName),
	}
}

// hoistSloppyFunctions gives each such function the var that it assigns,
// unless a lexical declaration or a parameter is in the way (Annex B.3.2):
//
//	{ function f() {} } f();
func (b *Builder) hoistSloppyFunctions() {
	t := &b.table
	declared := b.indexSloppyNames()
	for _, id := range b.sloppyFunctions {
		name, block := t.Symbols[id].Name, t.Scopes[t.Symbols[id].Scope]
		// Only the function's own scopes and its parameters can be in the way.
		lookup := func(in ID) SymbolID {
			for ; in != Outside && in >= t.Scopes[block.Vars].Parent; in = t.Scopes[in].Parent {
				if found := declared[scopedName{name, in}]; found != 0 {
					return found
				}
			}
			return 0
		}
		tied := []SymbolID{id}
		outer := lookup(block.Parent)
		// Like any var, it passes catch parameters.
		for s := t.Symbols[outer]; s.Declaration == CatchName && s.Scope > block.Vars; s = t.Symbols[outer] {
			tied, outer = append(tied, outer), lookup(t.Scopes[s.Scope].Parent)
		}
		isParameter := t.Scopes[block.Vars].Kind == Body && t.Symbols[outer].Scope == t.Scopes[block.Vars].Parent
		if t.Symbols[outer].Scope < block.Vars && !isParameter {
			outer = b.add(name, Var, block.Vars)
			declared[scopedName{name, block.Vars}] = outer
		}
		// Here there is no var, and renaming only one f would make one: let f; { function f() {} }
		for _, inner := range tied {
			t.Symbols[inner].Tied = outer
		}
	}
}

type scopedName struct {
	name Name
	in   ID
}

// indexSloppyNames returns the symbols that have the name of a sloppy function. [Table.Lookup]
// would try them all for each function, and a bundle may have thousands of one name.
func (b *Builder) indexSloppyNames() map[scopedName]SymbolID {
	if len(b.sloppyFunctions) == 0 {
		return nil
	}
	t, index := &b.table, map[scopedName]SymbolID{}
	for _, function := range b.sloppyFunctions {
		name := t.Symbols[function].Name
		if index[scopedName{name, t.Symbols[function].Scope}] != 0 {
			continue
		}
		for id := t.byName[name]; id != 0; id = t.Symbols[id].olderOfName {
			index[scopedName{name, t.Symbols[id].Scope}] = id
		}
	}
	return index
}

// moveTo closes and opens scopes until target is the current one.
func (b *Builder) moveTo(target ID) {
	t := &b.table
	for ; !t.Encloses(b.current, target); b.current = t.Scopes[b.current].Parent {
		b.hide(b.current)
	}
	b.path = b.path[:0]
	for id := target; id != b.current; id = t.Scopes[id].Parent {
		b.path = append(b.path, id)
	}
	for _, id := range slices.Backward(b.path) {
		b.show(id)
	}
	b.current = target
}

func (b *Builder) show(scope ID) {
	for id := b.table.Scopes[scope].symbols; id != 0; id = b.table.Symbols[id].sibling {
		name := b.table.Symbols[id].Name
		b.states[id].hides, b.visible[name] = b.visible[name], id
	}
}

func (b *Builder) hide(scope ID) {
	for id := b.table.Scopes[scope].symbols; id != 0; id = b.table.Symbols[id].sibling {
		b.visible[b.table.Symbols[id].Name] = b.states[id].hides
	}
}
