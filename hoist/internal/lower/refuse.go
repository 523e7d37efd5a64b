package lower

import (
	"fmt"

	"github.com/feopack-flat/feopack-flat/hoist/internal/compat"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// refused holds the features that have no lowering.
const refused = compat.DynamicImport | compat.ImportAttributes | compat.ImportMeta | compat.StringExportName | compat.TopLevelAwait

// RefusesImportMeta reports whether import.meta is an error. In a target that has
// modules it is a warning, since the tools that load them mostly know it.
func RefusesImportMeta(target compat.Target) bool { return target.Lacks(compat.BlockScope) }

// refusals reports each use of them.
func (l *lowerer) refusals(id nodeID) nodeID {
	switch features, span := featuresOf(l.Tree, id, l.target), l.At(id).Span; {
	case features&compat.DynamicImport != 0:
		l.refuse(span, "import()").Note("only an import() of a module that is bundled into the same file needs none, as with --inlineDynamicImports")
	case features&compat.ImportAttributes != 0:
		l.refuse(span, "import attributes")
	case features&compat.ImportMeta != 0 && RefusesImportMeta(l.target):
		l.refuse(span, "import.meta")
	case features&compat.ImportMeta != 0:
		l.warnf(span, "--target %s lacks import.meta, which stays as it is", l.target).Note("--define can replace it, and other formats than es have their own")
	case features&compat.StringExportName != 0:
		l.refuse(span, "a string as the name of an import or export")
	case features&compat.TopLevelAwait != 0 && l.function == none:
		l.refuseTopLevelAwait(id)
	}
	return l.children(id)
}

func (l *lowerer) refuseTopLevelAwait(id nodeID) {
	if span := l.At(id).Span; l.target.Lacks(compat.TopLevelAwait) && l.topScope == wholeFile && !span.IsEmpty() {
		l.refuse(span, `a top-level "await"`).Note("move it into an async function, or raise the target to es2022")
	}
}

// refuseCallInWith refuses a call whose receiver may be the object of a with statement, which no code can name.
func (l *lowerer) refuseCallInWith(call *syntax.CallView, what string) {
	if callee := l.Unwrap(call.Callee); l.inWith && l.Kind(callee) == syntax.Identifier && !l.isMadeUp(callee) {
		l.refuse(call.Span, what+` of a plain name inside "with"`)
	}
}

func (l *lowerer) refuse(span syntax.Span, what string) *diag.Message {
	return l.report(diag.Message{Span: span, Text: fmt.Sprintf("--target %s cannot lower %s", l.target, what)})
}

func (l *lowerer) warnf(span syntax.Span, format string, args ...any) *diag.Message {
	return l.report(diag.Message{IsWarning: true, Span: span, Text: fmt.Sprintf(format, args...)})
}

func (l *lowerer) report(message diag.Message) *diag.Message {
	l.messages = append(l.messages, message)
	return &l.messages[len(l.messages)-1]
}
