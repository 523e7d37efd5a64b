// Package rename chooses names for variables that come to share a scope:
// readable ones that change as little as possible, and short ones.
package rename

import (
	"strconv"
	"strings"
	"unicode"
)

// A Namer hands out the names of one scope. The zero value is ready to use.
type Namer struct {
	names map[string]entry
}

type entry struct {
	isTaken, isAvoided bool
	lastSuffix         int32
}

// Grow makes room for about size names. Call it first, or not at all.
func (n *Namer) Grow(size int) { n.names = make(map[string]entry, size) }

func (n *Namer) set(name string, e entry) {
	if n.names == nil {
		n.Grow(0)
	}
	n.names[name] = e
}

// Reserve keeps a name from being handed out, as a global that code reads must be.
func (n *Namer) Reserve(name string) {
	e := n.names[name]
	e.isTaken = true
	n.set(name, e)
}

// Avoid keeps [Namer.Fresh] from making a name, because an inner scope would
// capture it. A variable that has this name already can still claim it.
func (n *Namer) Avoid(name string) {
	e := n.names[name]
	e.isAvoided = true
	n.set(name, e)
}

// Claim hands out name if it is free, and else a fresh name like it.
func (n *Namer) Claim(name string) string {
	e := n.names[name]
	if e.isTaken {
		return n.Fresh(name)
	}
	e.isTaken = true
	n.set(name, e)
	return name
}

// Fresh hands out the first of base$1, base$2, … that is free and not avoided.
func (n *Namer) Fresh(base string) string {
	e := n.names[base]
	for {
		e.lastSuffix++
		name := base + "$" + strconv.Itoa(int(e.lastSuffix))
		if other := n.names[name]; !other.isTaken && !other.isAvoided {
			other.isTaken = true
			n.set(name, other)
			n.set(base, e)
			return name
		}
	}
}

// Identifier makes an identifier of any text, such as a file's name:
// "3d-view" becomes "_3dView". The result may be a reserved word.
func Identifier(text string) string {
	var b strings.Builder
	startsWord := false
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII || r != '_' && r != '$' && !unicode.IsLetter(r) && !unicode.IsDigit(r):
			startsWord = b.Len() > 0
			continue
		case b.Len() == 0 && unicode.IsDigit(r):
			b.WriteByte('_')
		case startsWord:
			r = unicode.ToUpper(r)
		}
		b.WriteRune(r)
		startsWord = false
	}
	if b.Len() == 0 {
		return "_"
	}
	return b.String()
}
