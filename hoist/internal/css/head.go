package css

import (
	"net/url"
	"slices"
	"strings"
)

// A head is the rules that must stand before all others.
type head struct {
	hasCharset bool
	// layers holds the lists of names that are declared so far. The first
	// layersBeforeImports must keep their place before the imports.
	layers              []string
	layersBeforeImports int
	imports             []string
	namespaces          []namespaceRule
}

func (b *bundler) noteLayers(names string) {
	if b.path.context == nil {
		b.head.layers = append(b.head.layers, names)
	}
}

// hoistImport moves a rule that is left to the browser to the top, with the conditions of its path.
func (b *bundler) hoistImport(rule *Import) {
	address, inner := rule.Address, rule.conditions
	for c := b.path.context; c != nil; c = c.outer {
		merged, ok := c.conditions.around(inner)
		if !ok { // No one rule can say both, so a sheet in a data: URL says the inner ones.
			address, merged = "data:text/css,"+url.PathEscape(inner.rule(address)), c.conditions
		}
		inner = merged
	}
	b.head.imports = append(b.head.imports, inner.rule(address))
	b.head.layersBeforeImports = len(b.head.layers)
}

func (b *bundler) hoistNamespaces(sheet *Sheet) {
	for _, rule := range sheet.namespaces {
		if slices.ContainsFunc(b.head.namespaces, func(other namespaceRule) bool { return other.text == rule.text }) {
			continue
		}
		isTaken := slices.ContainsFunc(b.head.namespaces, func(other namespaceRule) bool { return other.prefix == rule.prefix })
		if len(b.sizes) > 1 && (rule.prefix == "" || isTaken) {
			b.log.Warnf(sheet.File, rule.span, "this @namespace now holds for all the sheets in the bundle").Note("give it a prefix that no other sheet uses")
		}
		b.head.namespaces = append(b.head.namespaces, rule)
	}
}

func (b *bundler) writeHead() {
	h := &b.head
	if h.hasCharset {
		b.line(charsetRule)
	}
	if h.layersBeforeImports > 0 {
		b.line("@layer " + strings.Join(h.layers[:h.layersBeforeImports], ", ") + ";")
	}
	lastIndex := map[string]int{}
	for i, rule := range h.imports {
		lastIndex[rule] = i
	}
	for i, rule := range h.imports {
		if lastIndex[rule] == i {
			b.line(rule)
		}
	}
	for _, rule := range h.namespaces {
		b.line(rule.text)
	}
}
