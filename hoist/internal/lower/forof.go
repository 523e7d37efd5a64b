package lower

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// forOfLoops lowers for…of and for await…of to loops over an iterator, which is closed if the loop ends early.
func (l *lowerer) forOfLoops(id nodeID) nodeID {
	link := l.unlabel(&id)
	loop := l.ForIn(*link)
	isAsync := loop.Is(syntax.Async)
	if loop.Kind != syntax.ForOf || !isAsync && !l.target.Lacks(compat.ForOf) {
		return l.children(id)
	}
	l.children(*link)
	iterator, failure := l.local("_iterator"), l.sharedVariable("_error")
	body := l.startWith(l.bindHead(loop.Left, l.member(iterator, "value")), loop.Body)
	if !isAsync {
		*link = l.standFor(loop.Span, l.statements("while ($0.step()) $1;", iterator, body))
		return l.standFor(loop.Span, l.chain(l.statements("var $0 = __iterate($1);", iterator, loop.Right), l.closing(iterator, id)))
	}
	*link = l.standFor(loop.Span, l.statements("while ($0.accept(await $0.request())) $1;", iterator, body))
	return l.standFor(loop.Span, l.statements(`
		var $0 = __iterateAsync($1);
		try {
			$2;
		} catch ($3) {
			try { if ($0.mustClose()) await $0.close(); } finally { throw $3; }
		} finally {
			if ($0.mustClose()) __result(await $0.close());
		}`, iterator, loop.Right, id, failure))
}

// closing runs statements, and then closes an iterator unless it is done.
func (l *lowerer) closing(iterator, statements nodeID) nodeID {
	return l.statements("try { $1; } catch ($2) { $0.fail($2); } finally { $0.close(); }", iterator, statements, l.sharedVariable("_error"))
}

// bindHead returns a statement that gives a value to the left side of a for…in or for…of.
func (l *lowerer) bindHead(left, value nodeID) nodeID {
	span := l.At(left).Span
	if n := l.Variables(left); n.Kind == syntax.Variables {
		declaration := l.declaration(n.Op, l.Declarator(n.Declarators).Target, value)
		l.At(declaration).Flags = n.Flags & syntax.Async
		return l.standFor(span, declaration)
	}
	return l.standFor(span, l.statement(l.assign(left, value)))
}

// startWith returns a block that runs a statement and then a body, whose own declarations the statement must not see.
func (l *lowerer) startWith(statement, body nodeID) nodeID {
	if l.Kind(body) != syntax.Block || l.declaresAny(body, l.namesIn(statement)) {
		return l.block(statement, body)
	}
	l.prepend(body, statement)
	return body
}
