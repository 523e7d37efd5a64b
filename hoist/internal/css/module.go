package css

import (
	"slices"
	"strings"

	lexer "github.com/tdewolff/parse/v2/css"
)

// A moduleParser is what the parser keeps for a CSS module.
type moduleParser struct {
	// keyframes holds the names of the sheet's own animations. animations holds
	// the tokens that may name one, which may come before it.
	keyframes  map[string]bool
	animations []int32
}

// IsModule reports whether the sheet is a CSS module.
func (s *Sheet) IsModule() bool { return s.suffix != "" }

func (p *parser) isGlobal() bool { return len(p.blocks) > 0 && p.blocks[len(p.blocks)-1].isGlobal }

// makeLocal gives the name at i the module's suffix, and returns it as written.
func (p *parser) makeLocal(i int32) string {
	p.tokens[i].notes |= local
	name := unescape(p.text(i))
	if !p.isLocal[name] {
		if p.isLocal == nil {
			p.isLocal = map[string]bool{}
		}
		p.isLocal[name], p.locals = true, append(p.locals, name)
	}
	return name
}

// scopeRule makes the classes in a style rule's selector local.
func (p *parser) scopeRule(b *block, selector tokenRange) {
	if selector.start == selector.end {
		return
	}
	if p.textOf(tokenRange{selector.start, selector.start + 2}) == ":import(" {
		p.log.Errorf(p.File, p.spanOf(selector), ":import is not supported in a CSS module").Note(`write "@value a from './b.module.css'"`)
	}
	p.scopeSelector(selector, b.isGlobal)
	b.classes = p.plainClasses(selector)

	// A switch that ends the selector holds for the nested rules, as in Sass: :global { .a {} }
	if last := selector.end - 2; last >= selector.start {
		if isGlobal, isSwitch := p.scopeSwitch(last); isSwitch {
			b.isGlobal = isGlobal
			if last == selector.start {
				p.drop(b.head)
				p.drop(tokenRange{p.closerOfBlock(b.head), p.closerOfBlock(b.head) + 1})
			}
		}
	}
}

// scopeSwitch reports whether :global or :local starts at i, with or without an argument.
func (p *parser) scopeSwitch(i int32) (isGlobal, isSwitch bool) {
	if p.tokens[i].kind != lexer.ColonToken {
		return false, false
	}
	name := strings.TrimSuffix(p.keyword(i+1), "(")
	return name == "global", name == "global" || name == "local"
}

// dropSwitch takes out the :global or :local at i, and leaves its argument.
func (p *parser) dropSwitch(i int32) {
	p.tokens[p.skipTrivia(i+2)].notes |= mapped
	if p.tokens[i+1].kind == lexer.FunctionToken {
		argument := p.inside(i + 1)
		p.note(tokenRange{i, argument.start}, dropped)
		p.note(tokenRange{argument.end, p.tokens[i+1].closer + 1}, dropped)
		return
	}
	p.note(tokenRange{i, i + 2}, dropped)
	// In ".a:global .b" the space is a combinator. In ":global .b" it is only a separator.
	if (i == 0 || p.tokens[i-1].kind == lexer.WhitespaceToken) && p.tokens[i+2].kind == lexer.WhitespaceToken {
		p.tokens[i+2].notes |= dropped
	}
}

// scopeSelector makes the classes in a selector local, but for those under :global.
func (p *parser) scopeSelector(selector tokenRange, isGlobal bool) {
	// A switch without an argument holds up to the next comma, or the end of the list that it is in.
	type list struct {
		end                        int32
		startsGlobal, endsAsGlobal bool
	}
	lists := []list{{selector.end, isGlobal, isGlobal}}
	for i := selector.start; i < selector.end; i++ {
		t, current := &p.tokens[i], lists[len(lists)-1]
		switch toGlobal, isSwitch := p.scopeSwitch(i); {
		case i == current.end:
			isGlobal, lists = current.endsAsGlobal, lists[:len(lists)-1]
		case isSwitch:
			p.dropSwitch(i)
			i++
			if p.tokens[i].kind == lexer.FunctionToken {
				lists = append(lists, list{p.tokens[i].closer, toGlobal, isGlobal})
			}
			isGlobal = toGlobal
		case t.kind == lexer.FunctionToken || t.kind == lexer.LeftParenthesisToken:
			lists = append(lists, list{t.closer, isGlobal, isGlobal})
		case t.kind == lexer.LeftBracketToken:
			i = t.closer
		case t.kind == lexer.CommaToken:
			isGlobal = current.startsGlobal
		case !isGlobal && p.text(i) == "." && p.tokens[i+1].isName():
			// Only an imported value can be a class. "@value small: 4px" leaves .small alone.
			if c, ok := p.values[p.text(i+1)]; ok && c.imported >= 0 {
				p.tokens[i+1].notes |= namesValue
			} else {
				p.makeLocal(i + 1)
			}
		}
	}
}

// plainClasses returns the names in a selector like ".a, .b", or nil for any other.
func (p *parser) plainClasses(selector tokenRange) (names []string) {
	wantsClass := true
	for i := selector.start; i < selector.end; i++ {
		switch t := &p.tokens[i]; {
		case t.isTrivia() || t.has(dropped):
		case wantsClass && p.text(i) == "." && p.tokens[i+1].has(local):
			i++
			names, wantsClass = append(names, unescape(p.text(i))), false
		case t.kind == lexer.CommaToken:
			wantsClass = true
		default:
			return nil
		}
	}
	return names
}

// scopeAtRule makes the names in the prelude of @scope and @keyframes local.
func (p *parser) scopeAtRule(name string, prelude tokenRange) {
	switch {
	case !p.IsModule():
	case name == "@scope":
		p.scopeSelector(prelude, p.isGlobal())
	case strings.HasSuffix(name, "keyframes"):
		i, isGlobal := prelude.start, p.isGlobal()
		if toGlobal, isSwitch := p.scopeSwitch(i); isSwitch {
			p.dropSwitch(i)
			i, isGlobal = p.skipTrivia(i+2), toGlobal
		}
		if !isGlobal && p.tokens[i].isName() {
			if p.keyframes == nil {
				p.keyframes = map[string]bool{}
			}
			p.keyframes[p.makeLocal(i)] = true
		}
	}
}

func (p *parser) scopeDeclaration(property string, value, whole tokenRange) {
	switch property {
	case "composes":
		p.composition(value, whole)
	case "animation-name", "-webkit-animation-name", "-moz-animation-name", "-o-animation-name":
		p.findAnimations(value, nil)
	case "animation", "-webkit-animation", "-moz-animation", "-o-animation":
		p.findAnimations(value, animationKeywords)
	}
}

// animationKeywords holds the keywords of each longhand of "animation".
var animationKeywords = [][]string{
	{"linear", "ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end"},
	{"infinite"},
	{"normal", "reverse", "alternate", "alternate-reverse"},
	{"forwards", "backwards", "both"},
	{"running", "paused"},
}

// findAnimations notes the names in a list of animations. A keyword is a name
// once its longhand has a value: "ease ease" runs the animation called ease.
func (p *parser) findAnimations(value tokenRange, keywords [][]string) {
	isSet := make([]bool, len(keywords))
	for i := value.start; i < value.end; i = p.next(i) {
		switch t, word := &p.tokens[i], p.keyword(i); {
		case t.kind == lexer.CommaToken:
			clear(isSet)
		case word == "var(": // Its fallback may be a name.
			for fallback := p.next(p.inside(i).start); fallback < t.closer; fallback = p.next(fallback) {
				p.animations = append(p.animations, fallback)
			}
		case t.isName():
			if longhand := slices.IndexFunc(keywords, func(words []string) bool { return slices.Contains(words, word) }); longhand >= 0 && !isSet[longhand] {
				isSet[longhand] = true
			} else {
				p.animations = append(p.animations, i)
			}
		}
	}
}

// scopeAnimations renames the uses of the sheet's own animations. Any other name is a global animation.
func (p *parser) scopeAnimations() {
	for _, i := range p.animations {
		if p.keyframes[unescape(p.text(i))] {
			p.tokens[i].notes |= local
		}
	}
}
