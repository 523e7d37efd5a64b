package lower

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// names holds the variables that a unit has made up. Each has a placeholder for
// a name until all units are done, so that timing cannot reach the output.
type names struct {
	// variables holds those of each top-level statement, and current those of the one at hand.
	variables [][]variable
	current   []variable
	count     int
	shared    map[string]syntax.Name
	helpers   map[string]syntax.Name
	// ownArguments stands for the "arguments" that an arrow has once it is a function.
	ownArguments syntax.Name
	// declared reports, by name, that the unit declares it somewhere. It is made on demand.
	declared []bool
}

// A variable is one that lowering made up.
type variable struct {
	name syntax.Name
	// base is what its name begins with. If it is empty, the names are _a, _b and so on.
	base  string
	reach reach
	owner syntax.Pos // with inFunction, where that function ends
	// original is the author's name for it, which it keeps if it can. See [namer.mayKeep].
	original   string
	isCaptured bool
	// isGlobal reports that it is declared beside the helpers.
	isGlobal bool
}

// A reach is the code in which a variable's name must be the only one.
type reach uint8

const (
	inFile reach = iota
	inStatement
	inFunction
)

// placeholderPrefix begins no real name.
const placeholderPrefix = "%"

// placeholder returns a new name. For a variable of the author's, it ends in "$".
func (l *lowerer) placeholder(base string) syntax.Name {
	l.count++
	return l.Names.Intern(placeholderPrefix + strconv.Itoa(l.count) + base[len(strings.TrimSuffix(base, "$")):])
}

// isMadeUp reports whether a node is a variable that the author's code cannot touch.
func (l *lowerer) isMadeUp(id nodeID) bool {
	return l.Kind(id) == syntax.Identifier && isPlaceholder(l.StringValue(id)) && !strings.HasSuffix(l.StringValue(id), "$")
}

func isPlaceholder(name string) bool { return strings.HasPrefix(name, placeholderPrefix) }

func (l *lowerer) newName(v variable) syntax.Name {
	v.name = l.placeholder(v.base)
	l.current = append(l.current, v)
	return v.name
}

// isInOuterScope reports whether a var here would share its scope with other top-level statements.
func (l *lowerer) isInOuterScope() bool {
	return l.function == none && l.owner.IsEmpty() || l.outline.isCut(l.owner)
}

// variable makes up a variable that inner functions may use. The caller declares it.
func (l *lowerer) variable(base string) nodeID {
	if l.isInOuterScope() {
		return l.identifier(l.newName(variable{base: base, reach: inFile}))
	}
	return l.innerVariable(base)
}

// innerVariable is like [lowerer.variable], for one that the caller declares in a new function.
func (l *lowerer) innerVariable(base string) nodeID {
	return l.identifier(l.newName(variable{base: base, reach: inStatement}))
}

// local makes up a variable that none of the author's inner functions uses. The caller declares it.
func (l *lowerer) local(base string) nodeID {
	if l.isInOuterScope() {
		return l.variable(base)
	}
	return l.identifier(l.newName(variable{base: base, reach: inFunction, owner: l.owner.End}))
}

// temporary makes up a local, and has the function at hand declare it.
func (l *lowerer) temporary() nodeID { return l.hoisted(l.local("")) }

// hoisted has the function at hand declare a variable.
func (l *lowerer) hoisted(variable nodeID) nodeID {
	l.temporaries = append(l.temporaries, variable)
	return variable
}

// sharedVariable returns the one variable for a purpose, such as _this, where an inner one is meant to hide an outer one.
func (l *lowerer) sharedVariable(base string) nodeID {
	if l.shared[base] == 0 {
		if l.shared == nil {
			l.shared = map[string]syntax.Name{}
		}
		l.shared[base] = l.newName(variable{base: base, reach: inStatement})
	}
	return l.identifier(l.shared[base])
}

// helper returns the function of helpers/name.js.
func (l *lowerer) helper(name string) nodeID {
	if l.helpers[name] == 0 {
		if l.helpers == nil {
			l.helpers = map[string]syntax.Name{}
		}
		l.helpers[name] = l.placeholder("")
	}
	return l.identifier(l.helpers[name])
}

func (l *lowerer) endStatement() {
	if len(l.current) > 0 {
		l.variables, l.current = append(l.variables, l.current), nil
	}
	clear(l.shared)
}

// A namer names the variables of a file.
type namer struct {
	units []Unit
	// inSource remembers which names the author uses.
	inSource map[string]bool
	// The names that are taken, in the file and in the statement at hand.
	inFile, inStatement map[string]bool
	// How many names have been tried for each base.
	fileCounts, statementCounts map[counter]int
	// kept holds the names that variables of top-level blocks have kept, and whether a closure uses one.
	kept     map[string]bool
	reserved map[string]bool
}

type counter struct {
	base  string
	owner syntax.Pos
}

func newNamer(units []Unit) *namer {
	return &namer{
		units: units, inSource: map[string]bool{}, inFile: map[string]bool{},
		fileCounts: map[counter]int{}, kept: map[string]bool{}, reserved: map[string]bool{},
	}
}

// nameAll replaces all placeholders, and returns the code of the helpers.
func (n *namer) nameAll(lowered []*lowerer) string {
	used := map[string]bool{}
	for _, l := range lowered {
		for name := range l.helpers {
			used[name] = true
		}
		maps.Copy(n.reserved, l.outerNames)
	}
	code, chosen := defineHelpers(slices.Sorted(maps.Keys(used)), func(name string) string {
		return n.chooseName(variable{base: helperPrefix + name, reach: inFile})
	})

	var globals []string
	for _, l := range lowered {
		for helper, name := range l.helpers {
			l.Names.SetText(name, chosen[helper])
		}
		for _, variables := range l.variables {
			n.inStatement, n.statementCounts = map[string]bool{}, map[counter]int{}
			slices.SortStableFunc(variables, func(a, b variable) int { return cmp.Compare(a.reach, b.reach) })
			for _, v := range variables {
				text := n.chooseName(v)
				l.Names.SetText(v.name, text)
				if v.isGlobal {
					globals = append(globals, text)
				}
			}
		}
	}
	if len(globals) > 0 {
		code += "\n\nvar " + strings.Join(globals, ", ") + ";"
	}
	return code
}

func (n *namer) chooseName(v variable) string {
	if n.mayKeep(v) {
		n.kept[v.original] = v.isCaptured
		return v.original
	}
	counts, key := n.statementCounts, counter{v.base, v.owner}
	if v.reach == inFile {
		counts = n.fileCounts
	}
	for {
		text := nthName(v.base, counts[key])
		counts[key]++
		if n.inStatement[text] || v.reach == inFile && n.inFile[text] || n.isInSource(text) {
			continue
		}
		if v.reach == inFile {
			n.inFile[text] = true
		}
		if v.reach != inFunction && n.inStatement != nil {
			n.inStatement[text] = true
		}
		return text
	}
}

// mayKeep reports whether the variable of a top-level block can be a var under its own
// name. Blocks may share one, as long as no closure outlives them.
func (n *namer) mayKeep(v variable) bool {
	isCaptured, isKept := n.kept[v.original]
	return v.original != "" && !n.reserved[v.original] && !(isKept && (isCaptured || v.isCaptured))
}

func (n *namer) isInSource(text string) bool {
	found, isKnown := n.inSource[text]
	if !isKnown {
		found = slices.ContainsFunc(n.units, func(unit Unit) bool {
			_, has := unit.Tree.Names.Lookup(text)
			return has
		})
		n.inSource[text] = found
	}
	return found
}

// nthName counts _a, _b, …, _z, _a2, or _key, _key2, or x$1, x$2.
func nthName(base string, n int) string {
	if base == "" {
		base, n = "_"+string(rune('a'+n%26)), n/26
	}
	if n == 0 && !strings.HasSuffix(base, "$") {
		return base
	}
	return base + strconv.Itoa(n+1)
}
