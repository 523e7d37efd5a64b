package bridge

import (
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/analyze"
	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/link"
	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// These are the warnings that Rollup gives and other builds do without. A config's onwarn may count on them.

// WarnOfModules warns of top-level "this", of eval and of unused imports from externals.
func WarnOfModules(program *link.Program, live *shake.Result, log *diag.Log) {
	for i := range program.Modules {
		id, m := graph.ModuleID(i), &program.Modules[i]
		if m.Kind != graph.ES || !m.HasText() {
			continue
		}
		for _, node := range m.OuterThis {
			if span := m.Tree.At(node).Span; m.Context == "" && live.Keeps(id, span.Start) {
				log.Warnf(m.File, span, `"this" is undefined at the top level of an ES module`).Note(`"context" can give it a value`).As(diag.ThisIsUndefined)
				break
			}
		}
		for _, node := range m.Evals {
			if span := m.Tree.At(node).Span; live.Keeps(id, span.Start) {
				log.Warnf(m.File, span, "a direct eval keeps all that it can reach from being removed or shortened").As(diag.Eval)
			}
		}
		warnOfUnusedImports(program, m, log)
	}
}

func warnOfUnusedImports(program *link.Program, m *link.Module, log *diag.Log) {
	var last *diag.Message
	for _, record := range m.Imports {
		target := m.Targets[record.Request]
		if target == graph.NoModule || program.Modules[target].Kind != graph.External || record.IsNamespace || m.IsTypeScript || isUsed(m, record) {
			continue
		}
		external := program.Modules[target].ID
		if last == nil || last.Exporter != external {
			last = log.Warnf(m.File, record.Span, "").As(diag.UnusedExternalImport)
			last.Exporter, last.IDs = external, []string{m.ID}
		}
		last.Names = append(last.Names, record.Name)
		last.Text = "this import from " + strconv.Quote(external) + " is never used: " + strings.Join(last.Names, ", ")
	}
}

func isUsed(m *link.Module, record analyze.Import) bool {
	for _, use := range m.UsesOf(record.Symbol) {
		if !use.Is(analyze.Declared) {
			return true
		}
	}
	return false
}

// WarnOfChunks warns of an entry that comes to nothing, and of one whose default export is not what require() gives.
func WarnOfChunks(chunks []*output.Chunk, options *format.Options, log *diag.Log) {
	for _, c := range chunks {
		if c.Entry() == nil {
			continue
		}
		file, names := c.Program().Modules[c.Entry().Module].File, c.ExportNames()
		switch {
		case len(c.Modules)+len(c.Chunk.Dependencies)+len(names) == 0:
			log.Warnf(file, diag.WholeFile, "nothing is left of this entry").As(diag.EmptyBundle).Names = []string{c.Chunk.Name}
		case !options.Format.IsModule() && options.Exports == format.ExportsAuto && len(names) > 1 && slices.Contains(names, "default"):
			log.Warnf(file, diag.WholeFile, `this entry has named exports too, so its default export becomes the property "default"`).
				Note(`say that this is meant with exports: "named", or make it the value itself with exports: "merged"`).As(diag.MixedExports)
		}
	}
}

// LogSideEffects notes the first statement with an effect in each module. Node passes these on as information.
func LogSideEffects(program *link.Program, live *shake.Result, log *diag.Log) {
	isLogged := map[graph.ModuleID]bool{}
	for _, effect := range live.Effects() {
		if !isLogged[effect.Module] {
			isLogged[effect.Module] = true
			log.Warnf(program.Modules[effect.Module].File, effect.Span, "this is the module's first side effect").As(diag.FirstSideEffect)
		}
	}
}

// Validate warns of each chunk whose final code does not parse.
func Validate(chunks []*output.Chunk, isModule bool, log *diag.Log) {
	options := syntax.Options{Goal: syntax.GoalCommonJS}
	if isModule {
		options.Goal = syntax.GoalModule
	}
	for _, c := range chunks {
		code := slices.Concat(c.Code...)
		if _, err := new(syntax.Parser).Parse(code, options); err != nil {
			log.Warnf(&diag.File{Path: c.FileName, Text: string(code)}, err.Span, "this chunk is not valid JavaScript: %s", err.Text).As(diag.ChunkInvalid)
		}
	}
}
