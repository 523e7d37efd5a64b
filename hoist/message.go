package hoist

import (
	"fmt"
	"strings"
)

// A Severity tells an error from a warning.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// A Message is one problem that a build found.
type Message struct {
	Severity Severity `json:"severity"`
	Text     string   `json:"text"`
	// Path is relative to the working folder, with "/" between its parts. It
	// is empty if the problem is in no file.
	Path string `json:"path,omitempty"`
	// Line and Column count from 1, columns in UTF-16 code units. They are 0
	// if the problem is with the whole file.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Frame is two lines: the source, and a mark under the place.
	Frame string `json:"frame,omitempty"`
	// Notes explain the problem or suggest a fix.
	Notes []string `json:"notes,omitempty"`
}

// String formats the message as the command prints it, without a final line break.
func (m Message) String() string {
	var b strings.Builder
	switch {
	case m.Line > 0:
		fmt.Fprintf(&b, "%s:%d:%d: ", m.Path, m.Line, m.Column)
	case m.Path != "":
		fmt.Fprintf(&b, "%s: ", m.Path)
	}
	fmt.Fprintf(&b, "%s: %s", m.Severity, m.Text)
	if m.Frame != "" {
		b.WriteString("\n" + m.Frame)
	}
	for _, note := range m.Notes {
		b.WriteString("\n  " + note)
	}
	return b.String()
}

// An Error is a failed build. It holds every error that the build found.
type Error struct {
	Messages []Message
}

func (e *Error) Error() string {
	texts := make([]string, len(e.Messages))
	for i, message := range e.Messages {
		texts[i] = message.String()
	}
	return strings.Join(texts, "\n")
}
