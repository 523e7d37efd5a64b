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

	"github.com/urfave/cli/v2"

	"github.com/feopack-flat/feopack-flat/hoist"
)

func main() {
	// A signal ends the work through the context, so that it cleans up after
	// itself. A second one ends the process.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGPIPE)
	context.AfterFunc(ctx, stop)

	console := newConsole(os.Stderr)
	if err := run(ctx, os.Args[1:], console); err != nil {
		if ctx.Err() == nil {
			console.failure(err)
		}
		os.Exit(1)
	}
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
	if len(args) > 0 {
		switch args[0] {
		case "compare":
			cmd, args = compareCommand(), args[1:]
		case apiArgument:
			return serveAPI(ctx)
		}
	}
	normal, extra, err := cmd.normalize(args)
	if err != nil {
		return err
	}
	cli.HelpFlag = nil // The help is ours: grouped, with examples.
	app := &cli.App{
		Name:                      cmd.name,
		Flags:                     cmd.cliFlags(),
		DisableSliceFlagSeparator: true,
		HideHelp:                  true,
		HideHelpCommand:           true,
		OnUsageError:              func(_ *cli.Context, err error, _ bool) error { return err },
		ExitErrHandler:            func(*cli.Context, error) {},
		Action: func(c *cli.Context) error {
			switch {
			case c.Bool("help") || len(args) == 0 && !stdinIsRedirected():
				return printText(ctx, cmd.help())
			case c.Bool("version"):
				return printText(ctx, "feopack-flat "+version()+"\n")
			}
			line, err := cmd.read(c, extra)
			if err != nil {
				return err
			}
			return cmd.run(ctx, line, console)
		},
	}
	return app.RunContext(ctx, append([]string{cmd.name}, normal...))
}

// problem returns an error that is shown as a build's errors are.
func problem(text string, notes ...string) error {
	return &hoist.Error{Messages: []hoist.Message{{Severity: hoist.SeverityError, Text: text, Notes: notes}}}
}
