package dts

import (
	"errors"
	"fmt"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/diag"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// This file locates messages in the sources, although they are found in declarations.

// A hintedError is an error with notes on what to do.
type hintedError struct {
	error
	hints []string
}

func (src *source) fail(err error) {
	message := diag.Message{Text: err.Error(), File: src.file, Span: diag.WholeFile}
	if hinted, ok := errors.AsType[hintedError](err); ok {
		message.Notes = hinted.hints
	} else if syntaxErr, ok := errors.AsType[*syntax.Error](err); ok {
		message.File, message.Span = src.original(), syntaxErr.Span
	}
	src.failures = append(src.failures, message)
}

// original returns the file that the declarations are for, to point a message into.
func (src *source) original() *diag.File {
	text, _ := graph.ReadText(src.path) // Without it, a message has no line.
	return &diag.File{Path: src.file.Path, ID: src.file.ID, Text: string(text)}
}

// errorAt returns an error at the place that a span of the declarations comes from.
func (src *source) errorAt(span syntax.Span, format string, args ...any) *diag.Message {
	message := &diag.Message{Text: fmt.Sprintf(format, args...), File: src.file, Span: span}
	if src.origin == nil {
		return message
	}
	message.File, message.Span = src.original(), diag.WholeFile
	if origin := src.origin(); origin != nil && span != diag.WholeFile {
		line, column := new(diag.Locator).Locate(src.file, span.Start)
		if position, ok := origin.Lookup(line-1, column-1); ok {
			message.Span = spanAt(message.File, position.Line+1, position.Column+1, src.file.Text[span.Start:span.End])
		}
	}
	return message
}

// spanAt returns the span at a line and a UTF-16 column. It covers text if that is what stands there.
func spanAt(file *diag.File, line, column int, text string) syntax.Span {
	var locator diag.Locator
	for offset := range file.Text {
		start := syntax.Pos(offset)
		if atLine, atColumn := locator.Locate(file, start); atLine < line || atLine == line && atColumn < column {
			continue
		}
		if strings.HasPrefix(file.Text[start:], text) {
			return syntax.Span{Start: start, End: start + syntax.Pos(len(text))}
		}
		return syntax.Span{Start: start, End: start}
	}
	return diag.WholeFile
}
