package resolve

import (
	"regexp"
	"strings"
	"sync"
)

// A globTranslator turns a glob, as picomatch reads it, into a regular
// expression. Go's glob libraries lack its extended forms, such as "@(a|b).js".
type globTranslator struct {
	glob string
	at   int
	out  strings.Builder
	// isUnknown reports a form that the translation does not stand for.
	isUnknown bool
}

// translateGlob returns an expression for the slash-separated paths that match glob, and whether it understood glob.
func translateGlob(glob string) (expression string, ok bool) {
	t := globTranslator{glob: glob}
	t.sequence("")
	return t.out.String(), !t.isUnknown
}

// sequence translates up to the end of the glob, or to one of the bytes in stops.
func (t *globTranslator) sequence(stops string) {
	for t.at < len(t.glob) && !strings.Contains(stops, t.glob[t.at:t.at+1]) {
		rest := t.glob[t.at:]
		startsName := t.at == 0 || strings.Contains("/{,(|", t.glob[t.at-1:t.at])
		switch c := rest[0]; {
		case len(rest) > 1 && rest[1] == '(' && strings.Contains("@?*+!", rest[:1]):
			t.extglob(c)
		case c == '(':
			t.alternatives("|", ")")
		case c == '{' && strings.ContainsAny(rest, "}"):
			t.braces()
		case c == '[' && strings.Contains(rest[min(2, len(rest)):], "]"):
			t.class()
		case startsName && strings.HasPrefix(rest, "**/"):
			t.write(3, "(?:.*/)?")
		case startsName && strings.HasPrefix(rest, "**") && (len(rest) == 2 || strings.Contains(stops, rest[2:3])):
			t.write(2, ".*")
		case c == '*':
			t.write(1, "[^/]*")
		case c == '?':
			t.write(1, "[^/]")
		case c == '\\' && len(rest) > 1:
			t.write(2, regexp.QuoteMeta(rest[1:2]))
		default:
			t.write(1, regexp.QuoteMeta(rest[:1]))
		}
	}
}

func (t *globTranslator) write(consumed int, expression string) {
	t.at += consumed
	t.out.WriteString(expression)
}

// alternatives translates a list from its opening bracket to its closing one.
func (t *globTranslator) alternatives(separator, closer string) {
	t.write(1, "(?:")
	t.sequence(separator + closer)
	for strings.HasPrefix(t.glob[t.at:], separator) {
		t.write(1, "|")
		t.sequence(separator + closer)
	}
	if t.at == len(t.glob) {
		t.isUnknown = true
		return
	}
	t.write(1, ")")
}

func (t *globTranslator) extglob(operator byte) {
	t.at++
	t.alternatives("|", ")")
	switch operator {
	case '!':
		t.isUnknown = true // Go's regular expressions cannot look ahead.
	case '?', '*', '+':
		t.out.WriteByte(operator)
	}
}

// braces translates {a,b} and {1..3}. Those with neither stand for themselves.
func (t *globTranslator) braces() {
	inside, _, _ := strings.Cut(t.glob[t.at+1:], "}")
	first, last, isRange := strings.Cut(inside, "..")
	switch {
	case strings.Contains(inside, ","):
		t.alternatives(",", "}")
	case isRange:
		t.isUnknown = t.isUnknown || len(first) != 1 || len(last) != 1
		t.write(len(inside)+2, "["+regexp.QuoteMeta(first)+"-"+regexp.QuoteMeta(last)+"]")
	default:
		t.write(1, `\{`)
	}
}

var globClass = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\[([!^]?)(\]?(?:\[:\w+:\]|\\.|[^\]])*)\]`) })

// class translates [a-z]. It also matches its own text, since "[id].js" is more often a file's name.
func (t *globTranslator) class() {
	parts := globClass().FindStringSubmatch(t.glob[t.at:])
	class := "[" + parts[2] + "]"
	if parts[1] != "" {
		class = "[^" + parts[2] + "/]"
	}
	t.write(len(parts[0]), "(?:"+class+"|"+regexp.QuoteMeta(parts[0])+")")
}
