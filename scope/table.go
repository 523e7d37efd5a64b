// Package scope applies JavaScript's rules for names: hoisting, redeclaration
// and look-up. It never sees a syntax tree. The caller walks its own tree,
// tells a [Builder] what it meets, and gets a [Table] that says which
// declaration each reference means. All of it takes linear time.
package scope

// A Name is an interned identifier: a small number that the caller chooses,
// the same for equal texts.
type Name int32

// An ID indexes [Table.Scopes]. Scopes are numbered in the order they open.
type ID int32

const (
	// Outside is the scope of globals, and the parent of Top.
	Outside ID = 0
	// Top is the scope of the file's top level.
	Top ID = 1
)

// A Kind says how a scope treats the declarations in it.
type Kind uint8

const (
	// Block holds lexical declarations only.
	Block Kind = iota
	// Module is a top level where functions are lexical declarations.
	Module
	// Function holds parameters and vars, and its functions count as vars.
	Function
	// Body holds a function's vars apart from its parameters, which a default needs:
	//
	//	function f(a = x) { var x; } // a gets the outer x
	Body
	// Catch holds a catch clause's parameter and the declarations of its block.
	Catch
)

// A Scope is a region of code that holds declarations.
type Scope struct {
	Kind   Kind
	Parent ID
	// Vars is the scope that receives the vars declared here.
	Vars ID

	last    ID       // the last scope inside this one, or itself
	symbols SymbolID // the newest one, which leads to the others
}

// A SymbolID indexes [Table.Symbols]. Zero is no symbol.
type SymbolID int32

// A Declaration is a way to declare a name.
type Declaration uint8

// The ways to declare a name.
const (
	Global Declaration = iota // not declared at all
	Var
	FunctionName
	Let
	Const
	Class
	Import
	Parameter
	CatchName      // catch (e), which "var e" may repeat; a name in a pattern is a Let
	OwnName        // the name by which a class or function expression knows itself
	SloppyFunction // a plain function in a block of sloppy code, which also declares a var
)

// A Symbol is one variable.
type Symbol struct {
	Name        Name
	Declaration Declaration
	Scope       ID
	// Slot is the symbol's index in [Table.TopLevel], if Scope is Top.
	Slot int32
	// Tied is an outer symbol that must keep the same name as this one, because one
	// identifier stands for both:
	//
	//	catch (e) { var e = 1; } // declares the outer e, assigns the inner
	Tied SymbolID

	sibling SymbolID // the next older symbol of its scope
	// The symbols of one name form a list.
	olderOfName, newerOfName SymbolID
}

// A Reference is one occurrence of a name.
type Reference struct {
	Symbol SymbolID
	Scope  ID
}

// A Table holds the scopes and symbols of one file.
type Table struct {
	Scopes  []Scope
	Symbols []Symbol
	// References holds the calls of [Builder.Refer], in order.
	References []Reference
	// TopLevel and Globals list the symbols of Top and of Outside.
	TopLevel, Globals []SymbolID

	byName []SymbolID // the newest symbol of each name
}

// Encloses reports whether inner is outer or lies inside it.
func (t *Table) Encloses(outer, inner ID) bool {
	return outer <= inner && inner <= t.Scopes[outer].last
}

// Lookup returns the symbol that name would mean in a scope, or 0.
func (t *Table) Lookup(name Name, in ID) SymbolID {
	if int(name) >= len(t.byName) {
		return 0
	}
	var found SymbolID
	for id := t.byName[name]; id != 0; id = t.Symbols[id].olderOfName {
		home := t.Symbols[id].Scope
		if t.Encloses(home, in) && (found == 0 || home > t.Symbols[found].Scope) {
			found = id
		}
	}
	return found
}

// Add makes a symbol that no reference means yet, for generated code.
func (t *Table) Add(name Name, declaration Declaration, in ID) SymbolID {
	id := SymbolID(len(t.Symbols))
	t.Symbols = append(t.Symbols, Symbol{Declaration: declaration})
	t.setName(id, name)
	t.Move(id, in)
	return id
}

// Move makes a symbol that is not in Top belong to another scope.
func (t *Table) Move(id SymbolID, to ID) {
	symbol := &t.Symbols[id]
	symbol.Scope = to
	switch to {
	case Top:
		symbol.Slot = int32(len(t.TopLevel))
		t.TopLevel = append(t.TopLevel, id)
	case Outside:
		t.Globals = append(t.Globals, id)
	}
}

// Rename gives a symbol another name. Its references stay with it.
func (t *Table) Rename(id SymbolID, name Name) {
	symbol := &t.Symbols[id]
	if symbol.newerOfName == 0 {
		t.byName[symbol.Name] = symbol.olderOfName
	} else {
		t.Symbols[symbol.newerOfName].olderOfName = symbol.olderOfName
	}
	if symbol.olderOfName != 0 {
		t.Symbols[symbol.olderOfName].newerOfName = symbol.newerOfName
	}
	t.setName(id, name)
}

func (t *Table) setName(id SymbolID, name Name) {
	t.byName = growToInclude(t.byName, name)
	symbol := &t.Symbols[id]
	symbol.Name, symbol.olderOfName, symbol.newerOfName = name, t.byName[name], 0
	t.byName[name] = id
	if symbol.olderOfName != 0 {
		t.Symbols[symbol.olderOfName].newerOfName = id
	}
}

// growToInclude extends a table that is indexed by name until it includes name.
func growToInclude(byName []SymbolID, name Name) []SymbolID {
	if missing := int(name) + 1 - len(byName); missing > 0 {
		return append(byName, make([]SymbolID, missing)...)
	}
	return byName
}
