package dts

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// markUnusedRequests finds the imports that tsc would have left out of derived declarations, so
// that a module which only the code needs adds no globals. It goes by names, and so errs towards used.
func (m *module) markUnusedRequests() {
	for _, r := range m.requests {
		r.isUnused = !r.isBare
	}
	u := usage{module: m, isUsed: map[*symbol]bool{nil: true}}
	for _, star := range m.stars {
		star.request.isUnused = false
	}
	for _, a := range m.augmentations {
		a.request.isUnused = false
		u.useAll(a.scope.exports)
	}
	u.useAll(m.scope.exports)
	u.useSymbol(m.ambient)
	u.useSymbol(m.assigned)
}

// A usage is the state of one [module.markUnusedRequests].
type usage struct {
	*module
	isUsed map[*symbol]bool
}

func (u usage) useAll(symbols *table) {
	for _, name := range symbols.names {
		u.useSymbol(symbols.get(name))
	}
}

func (u usage) useSymbol(s *symbol) {
	if u.isUsed[s] {
		return
	}
	u.isUsed[s] = true
	if s.alias != nil {
		u.use(s.alias.path, s.alias.request)
	}
	for _, p := range s.parts {
		u.usePart(p)
	}
}

func (u usage) usePart(p *part) {
	for _, r := range p.references {
		u.use(r.path, r.request)
	}
	for _, child := range p.children {
		u.usePart(child)
	}
}

func (u usage) use(path []syntax.NamePart, from *request) {
	if from != nil {
		from.isUnused = false
	} else if len(path) > 0 {
		u.useSymbol(u.scope.locals.get(path[0].Text))
	}
}
