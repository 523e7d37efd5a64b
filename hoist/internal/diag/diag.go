// Package diag collects a build's errors and warnings, and locates them.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/feopack-flat/feopack-flat/hoist/internal/syntax"
)

// A File is a text that messages point into.
type File struct {
	// ID is the module's, if the file is one.
	ID string
	// Path is relative to the working folder, with "/" between its parts.
	Path string
	Text string
}

// A Message is one problem.
type Message struct {
	IsWarning bool
	Text      string
	Notes     []string
	// File is nil if the problem is in no file.
	File *File
	Span syntax.Span
	Details
}

// WholeFile is the span of a problem that has no place in its file.
var WholeFile = syntax.Span{Start: -1, End: -1}

// A Log collects messages. It is safe for concurrent use.
type Log struct {
	mutex    sync.Mutex
	messages []*Message
	failed   bool
}

// Errorf records an error at a place in a file, which may be nil.
func (l *Log) Errorf(file *File, span syntax.Span, format string, args ...any) *Message {
	return l.Add(Message{Text: fmt.Sprintf(format, args...), File: file, Span: span})
}

// Warnf records a warning at a place in a file, which may be nil.
func (l *Log) Warnf(file *File, span syntax.Span, format string, args ...any) *Message {
	return l.Add(Message{IsWarning: true, Text: fmt.Sprintf(format, args...), File: file, Span: span})
}

// Crash records a panic, as an error in the file that was being worked on.
func (l *Log) Crash(file *File, failure any) {
	l.Errorf(file, WholeFile, "internal error: %v", failure).Note("this is a bug in feopack-flat; please report it with the input")
}

// Add records a message.
func (l *Log) Add(message Message) *Message {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.messages = append(l.messages, &message)
	l.failed = l.failed || !message.IsWarning
	return &message
}

// Note adds a line that explains the message or suggests a fix.
func (m *Message) Note(format string, args ...any) *Message {
	m.Notes = append(m.Notes, fmt.Sprintf(format, args...))
	return m
}

// Suggest adds a note with the candidate that is nearest to a misspelled word, if one is near.
func (m *Message) Suggest(word string, candidates []string) *Message {
	if nearest, ok := nearest(word, candidates); ok {
		m.Note("did you mean %q?", nearest)
	}
	return m
}

// Failed reports whether there is an error.
func (l *Log) Failed() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.failed
}

// Messages returns the messages by file and place, so that timing never shows.
// One that several outputs gave is there once.
func (l *Log) Messages() []*Message {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	sorted := slices.SortedFunc(slices.Values(l.messages), compare)
	return slices.CompactFunc(sorted, func(a, b *Message) bool { return compare(a, b) == 0 })
}

func compare(a, b *Message) int {
	return cmp.Or(cmp.Compare(a.path(), b.path()), cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Text, b.Text))
}

func (m *Message) path() string {
	if m.File == nil {
		return ""
	}
	return m.File.Path
}
