package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/watch"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// packageVariable names the npm package's folder, if the command was started through it. That has acorn.
const packageVariable = "FEOPACK_FLAT_PACKAGE"

// Options describe a host.
type Options struct {
	// Env adds KEY=VALUE pairs to Node's environment.
	Env []string
	// Console receives what configs and plugins print, and Print the logs that they let through.
	Console io.Writer
	Print   func([]hoist.Message)
	// Check may adjust or refuse the plan for each output.
	Check func(*config.Plan) error
}

// A Host is the one Node process that evaluates a config and, if that has plugins or functions, builds it.
type Host struct {
	server  *server
	process *exec.Cmd
	// serving is Node's first request, within which this side asks its questions.
	serving *call
	// exited is closed when the process has ended, and all that it sent has been read.
	exited      chan struct{}
	settings    Settings
	isDismissed bool

	mutex sync.Mutex
	// lastWords tells why Node is about to end.
	lastWords []hoist.Message
	// isComplete reports that the last file is written, so that a plugin may make Node exit.
	isComplete bool
	written    []*hoist.Result
}

// Start starts Node. The caller must call [Host.Close].
func Start(ctx context.Context, options Options) (*Host, error) {
	script, err := writeScript(ctx)
	if err != nil {
		return nil, err
	}
	defer os.Remove(script)

	h := &Host{server: newServer(), exited: make(chan struct{})}
	h.server.check, h.server.wrote = options.Check, h.noteWritten
	// Node warns of JSON imports, and of ES modules in a package without "type".
	h.process = exec.Command("node", "--no-warnings", script)
	h.process.Env = append(os.Environ(), options.Env...)
	h.process.Stdin, h.process.Stdout, h.process.Stderr = os.Stdin, options.Console, options.Console
	h.process.WaitDelay = time.Second // A process that a plugin started may keep the streams open.
	endWithParent(h.process)
	pipe, err := startWithPipe(ctx, h.process)
	if err != nil {
		return nil, err
	}

	started := make(chan *call, 1)
	go h.serve(ctx, pipe, options.Print, started)
	select {
	case h.serving = <-started:
		return h, nil
	case <-h.exited:
		return nil, h.whyEnded()
	case <-ctx.Done():
		h.Close()
		return nil, ctx.Err()
	}
}

func writeScript(ctx context.Context) (path string, err error) {
	text, err := bundle(ctx, "command.mjs")
	if err != nil {
		return "", err
	}
	file, err := os.CreateTemp("", "feopack-flat-host-*.cjs")
	if err != nil {
		return "", err
	}
	_, err = file.Write(text)
	return file.Name(), errors.Join(err, file.Close())
}

func (h *Host) serve(ctx context.Context, pipe io.ReadWriteCloser, show func([]hoist.Message), started chan<- *call) {
	defer close(h.exited)
	defer pipe.Close()
	err := newConn(pipe, pipe).serve(ctx, func(c *call) {
		var params struct{ Messages []hoist.Message }
		switch c.Method() {
		case "serve":
			started <- c
		case "print":
			c.Decode(&params)
			show(params.Messages)
		case "abort":
			c.Decode(&params)
			h.lastWords = params.Messages
		case "complete":
			h.isComplete = true
		default:
			h.server.dispatch(c)
		}
	})
	if _, isGarbled := errors.AsType[*json.SyntaxError](err); isGarbled {
		h.process.Process.Kill() // Nothing more can be understood.
	}
	h.process.Wait() // Its state tells how it ended.
}

func (h *Host) noteWritten(results []*hoist.Result) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	h.written = append(h.written, results...)
}

// HasEnded reports whether Node has gone, as when a plugin made it exit.
func (h *Host) HasEnded() bool {
	select {
	case <-h.exited:
		return true
	default:
		return false
	}
}

// whyEnded returns nil if Node ended well, and with its work done.
func (h *Host) whyEnded() error {
	<-h.exited
	if h.isComplete && h.process.ProcessState.Success() {
		return nil
	}
	if h.lastWords != nil {
		return &hoist.Error{Messages: h.lastWords}
	}
	return fmt.Errorf("the Node.js process that runs the plugins ended unexpectedly (%v)", h.process.ProcessState)
}

// ask puts a question to Node. The answer may list errors, which it then returns.
func (h *Host) ask(ctx context.Context, question string, params any, answer interface{ err() error }) error {
	_, err := h.serving.ask(ctx, question, params, nil, answer)
	switch {
	case errors.Is(err, errClosed):
		return h.whyEnded()
	case err != nil:
		return err
	}
	return answer.err()
}

// failures is the part of an answer that tells what went wrong.
type failures struct{ Errors []hoist.Message }

func (f *failures) err() error {
	if len(f.Errors) == 0 {
		return nil
	}
	return &hoist.Error{Messages: f.Errors}
}

// Evaluate runs a config, as a [config.Loader] needs it.
func (h *Host) Evaluate(ctx context.Context, request any) (answer []byte, exitCode int, err error) {
	var text json.RawMessage
	if _, err := h.serving.ask(ctx, "evaluate", request, nil, &text); !errors.Is(err, errClosed) {
		return text, 0, err
	}
	<-h.exited
	return nil, h.process.ProcessState.ExitCode(), nil
}

// Settings tell Node how to build.
type Settings struct {
	config.Hosting
	WatchMode bool `json:"watchMode"`
	// Stdin is the ending of an entry "-", or "" if that names a file.
	Stdin        string   `json:"stdin"`
	AcornFolders []string `json:"acornFolders"`
}

// Configure readies Node to build a config, which is nil if flags say it all. It reports whether that asks for silence.
func (h *Host) Configure(ctx context.Context, file *config.File, settings Settings) (isSilent bool, err error) {
	settings.AcornFolders = []string{}
	if folder := os.Getenv(packageVariable); folder != "" {
		settings.AcornFolders = []string{folder}
	}
	h.server.file, h.settings = file, settings
	var answer struct {
		failures
		IsSilent bool
	}
	err = h.ask(ctx, "configure", settings, &answer)
	return answer.IsSilent, err
}

// An Outcome is what came of building the configs, even if that failed.
type Outcome struct {
	failures
	Inputs
	// Results holds the outputs that were written, or are for standard output.
	Results []*hoist.Result
}

// Build builds the configs that a change bears on, or all if that is nil.
func (h *Host) Build(ctx context.Context, changed *watch.Change) (*Outcome, error) {
	order := map[string]any{"watchMode": h.settings.WatchMode}
	if changed != nil {
		order["change"] = newChange(*changed)
	}
	outcome := new(Outcome)
	err := h.ask(ctx, "build", order, outcome)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	outcome.Results, h.written = h.written, nil
	return outcome, err
}

// Dismiss tells Node to exit now, whatever timer or server the config has started.
func (h *Host) Dismiss() {
	h.isDismissed = true
	h.serving.SetResult(map[string]bool{"exit": true})
	h.serving.finish(nil)
}

// Wait lets plugins finish what they have begun, as Rollup does, and reports whether they then made Node fail.
func (h *Host) Wait(ctx context.Context) error {
	h.serving.SetResult(map[string]bool{"exit": h.settings.ForceExit})
	h.serving.finish(nil)
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-h.exited:
	}
	switch {
	case h.process.ProcessState.Success():
		return nil
	case h.lastWords != nil:
		return h.whyEnded()
	}
	return fmt.Errorf("the files are written, but a plugin made Node.js fail (%v)", h.process.ProcessState)
}

// farewell bounds the time that closeWatcher hooks, or a config's listeners for "exit", may take.
const farewell = 500 * time.Millisecond

// Close ends Node, if it is still running, and waits until it has gone.
func (h *Host) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), farewell)
	defer cancel()
	switch {
	case h.isDismissed:
		select {
		case <-h.exited:
		case <-ctx.Done():
		}
	case h.settings.WatchMode:
		h.serving.ask(ctx, "closeWatcher", struct{}{}, nil, nil) // There is nobody left to tell of a failure.
	}
	h.process.Process.Kill()
	<-h.exited
}
