// Feopack-flat bundles JavaScript and TypeScript modules into one scope.
//
//	feopack-flat entry.js > out.js
//	feopack-flat [flags] ENTRY...
//	feopack-flat compare [flags] ENTRY
//
// Run feopack-flat --help for the flags.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/feopack-flat/feopack-flat/hoist"
)

func main() {
	ctx := untilSignal()
	console := newConsole(os.Stderr)
	if err := run(ctx, os.Args[1:], console); err != nil {
		if ctx.Err() == nil {
			console.failure(err)
		}
		os.Exit(1)
	}
}

// untilSignal returns a context that a signal ends, so that the work cleans up
// after itself. Work that does not notice, as when it waits for a file, is cut
// off a second later. Further signals change nothing: under npm, one Ctrl-C
// comes from the terminal and again from each parent process.
func untilSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, _ := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, func() {
		time.Sleep(time.Second)
		os.Exit(1)
	})
	return ctx
}

// A command is one way to call the program.
type command struct {
	name  string
	flags []flag
	// usage and examples stand before and after the flags in the help.
	usage, examples string
	run             func(ctx context.Context, line *commandLine, console *console) error
}

func run(ctx context.Context, args []string, console *console) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = problem(fmt.Sprint("internal error: ", cause), "this is a bug in feopack-flat "+version())
		}
	}()

	cmd := buildCommand()
	bare := len(args) == 0 && !stdinIsRedirected()
	if len(args) > 0 {
		switch args[0] {
		case "compare":
			cmd, args = compareCommand(), args[1:]
		case apiArgument:
			return serveAPI(ctx)
		case scriptArgument:
			return printPackageScript(ctx)
		case serverArgument:
			return servePlugins(ctx)
		}
	}
	return cmd.parse(ctx, args, func(line *commandLine) error {
		switch {
		case line.on("help") || bare:
			return printText(ctx, cmd.help())
		case line.on("version"):
			return printText(ctx, "feopack-flat "+version()+"\n")
		}
		return cmd.run(ctx, line, console)
	})
}

// problem returns an error that is shown as a build's errors are.
func problem(text string, notes ...string) error {
	return &hoist.Error{Messages: []hoist.Message{{Severity: hoist.SeverityError, Text: text, Notes: notes}}}
}
