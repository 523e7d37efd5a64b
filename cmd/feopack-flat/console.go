package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// A console shows messages to the person who runs the command.
type console struct {
	out      io.Writer
	terminal bool
	colored  bool
}

func newConsole(file *os.File) *console {
	terminal := term.IsTerminal(int(file.Fd()))
	colored := terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(file)
	return &console{out: file, terminal: terminal, colored: colored}
}

// A style is the parameter of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "32"
	yellow style = "1;33"
)

func (c *console) paint(style style, text string) string {
	if !c.colored || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

func (c *console) failure(err error) {
	if !errors.Is(err, errSilent) {
		c.messages(messagesOf(err))
	}
}

func messagesOf(err error) []hoist.Message {
	if failure, ok := errors.AsType[*hoist.Error](err); ok {
		return failure.Messages
	}
	return []hoist.Message{{Severity: hoist.SeverityError, Text: err.Error()}}
}

func (c *console) messages(messages []hoist.Message) {
	for _, m := range messages {
		accent := faint // for what plugins log below a warning
		switch m.Severity {
		case hoist.SeverityError:
			accent = red
		case hoist.SeverityWarning:
			accent = yellow
		}
		if mark := strings.LastIndex(m.Frame, "| "); mark >= 0 {
			m.Frame = m.Frame[:mark+2] + c.paint(accent, m.Frame[mark+2:])
		}
		m.Severity, m.Text = hoist.Severity(c.paint(accent, string(m.Severity))), c.paint(bold, m.Text)
		fmt.Fprintln(c.out, m)
	}
}
