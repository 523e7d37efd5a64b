package report

import (
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/shake"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file tells what a consumer pays, and for what.

func (b *builder) newMeter(chunks []Chunk) shake.Meter {
	out := shake.Output{Sizes: make([]int, len(b.program.Modules)), Wrapping: b.program.Wrapping, HasObject: b.program.Chunks.HasObject}
	for _, c := range chunks {
		out.RuntimeSize += c.RuntimeSize
		for _, module := range c.Modules {
			out.Sizes[module.ID] = module.Size()
		}
	}
	return b.program.Live.Meter(out)
}

func (b *builder) addEntries(meter shake.Meter) {
	for file, entry := range b.program.Entries {
		if !b.Treeshake { // Nothing has looked for effects, so any figure would be too low.
			b.Entries = append(b.Entries, Entry{Module: b.index[entry.Module], File: file, Exports: []Export{}})
			continue
		}
		exports := b.program.PublicExports(entry.Module).Named
		base, added := meter.Exports(entry.Module, exports)
		listed := Entry{Module: b.index[entry.Module], File: file, BaseBytes: base, Exports: make([]Export, len(exports))}
		for i, export := range exports {
			listed.Exports[i] = Export{export.Name, b.moduleOf(export.Binding), base + added[i]}
		}
		b.Entries = append(b.Entries, listed)
	}
}

func (b *builder) addEffects(meter shake.Meter) {
	anchors := b.program.Live.Anchors()
	var locator diag.Locator
	for i, bytes := range meter.Anchors(anchors) {
		anchor := anchors[i]
		source := b.program.Modules[anchor.Module].Source
		effect := Effect{Module: b.index[anchor.Module], Excerpt: excerpt(&locator, source, anchor.Span), Bytes: bytes, Reason: string(anchor.Reason)}
		if !isAllOf(source.File.Text, anchor.Culprit, anchor.Span) {
			effect.Culprit = new(excerpt(&locator, source, anchor.Culprit))
		}
		b.Effects = append(b.Effects, effect)
		b.Reasons.Effects[effect.Reason] = Reason{anchor.Reason.Text(), anchor.Reason.Fix()}
	}
}

// isAllOf reports whether a part of a statement lacks no more than its semicolon.
func isAllOf(text string, part, statement syntax.Span) bool {
	return part.Start <= statement.Start && strings.Trim(text[min(part.End, statement.End):statement.End], "; ") == ""
}
