package css

import (
	"iter"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
)

// composition parses: composes: a b [from global | from "file"], …;
func (p *parser) composition(value, whole tokenRange) {
	p.drop(whole)
	rule := &p.blocks[len(p.blocks)-1]
	if rule.classes == nil {
		p.log.Errorf(p.File, p.span(whole.start), `"composes" needs a rule whose selector is one local class`)
		return
	}
	if closer := p.closerOfBlock(rule.head); p.skipTrivia(rule.head.end) == whole.start && p.skipTrivia(whole.end) == closer {
		p.note(tokenRange{rule.head.start, closer + 1}, redundant)
	}
	if p.composes == nil {
		p.composes = map[string][]int{}
	}
	group := len(p.Compositions) // the first name that the next "from" is about
	for i := value.start; i < value.end; i = p.next(i) {
		switch source := p.next(i); {
		case p.tokens[i].kind == lexer.CommaToken:
			group = len(p.Compositions)
		case p.keyword(i) == "from" && (p.tokens[source].kind == lexer.StringToken || p.keyword(source) == "global"):
			p.composeFrom(p.Compositions[group:], source)
			i, group = source, len(p.Compositions)
		case p.tokens[i].isName():
			for _, class := range rule.classes {
				p.composes[class] = append(p.composes[class], len(p.Compositions))
			}
			p.Compositions = append(p.Compositions, Composition{Name: unescape(p.text(i)), Span: p.span(i)})
		default:
			p.log.Errorf(p.File, p.span(i), "expected the name of a class").Note(`write "composes: a b", "composes: a from global" or "composes: a from './b.module.css'"`)
			return
		}
	}
}

func (p *parser) composeFrom(group []Composition, source int32) {
	for i := range group {
		if p.tokens[source].kind == lexer.StringToken {
			group[i].From = p.reference(source)
		} else {
			group[i].isGlobal = true
		}
	}
}

// Exports iterates over a CSS module's constants, and then its local names, each with
// the class names that it stands for. The Target of every composition that it reaches must be set.
func (s *Sheet) Exports(log *diag.Log) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, c := range s.constants {
			if !yield(c.name, (&expansion{log: log}).of(s, c)) {
				return
			}
		}
		for _, name := range s.locals {
			if !yield(name, strings.Join(s.compose(name, nil, map[string]bool{}, log), " ")) {
				return
			}
		}
	}
}

// compose appends the class that a name of the sheet stands for, and the classes that it composes.
func (s *Sheet) compose(name string, classes []string, isListed map[string]bool, log *diag.Log) []string {
	if isListed[name+s.suffix] {
		return classes
	}
	isListed[name+s.suffix], classes = true, append(classes, name+s.suffix)
	for _, index := range s.composes[name] {
		c, home := &s.Compositions[index], s
		if c.isGlobal {
			home = new(Sheet) // It is no module, so its names are as written.
		} else if c.From.Address != "" {
			home = c.Target
		} else if value, ok := s.values[c.Name]; ok && value.imported >= 0 {
			c = &s.Compositions[value.imported]
			home = c.Target
		}
		switch {
		case home == nil: // The loader has said why.
		case home.IsModule() && !home.isLocal[c.Name]:
			log.Errorf(s.File, c.Span, "%s has no class %q", home.File.Path, c.Name).Suggest(c.Name, home.locals)
		default:
			classes = home.compose(c.Name, classes, isListed, log)
		}
	}
	return classes
}
