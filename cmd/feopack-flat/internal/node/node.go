// Package node runs the command's embedded scripts with Node.js.
package node

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// Installed reports whether Node.js is on PATH.
func Installed() bool {
	_, err := exec.LookPath("node")
	return err == nil
}

// A Script is an ES module that answers one request. Its two arguments are the
// file that holds the request, as JSON, and the file to write the answer to.
// Files leave the standard streams to the user's code that the script loads.
type Script struct {
	Source  string
	Request any
	// Flags are for Node itself.
	Flags []string
	// Env adds KEY=VALUE pairs to the environment.
	Env            []string
	Stdout, Stderr io.Writer
}

// Run runs the script until it ends or ctx does. The answer is nil if the
// script gave none, and the exit code is -1 if a signal ended Node.
func (s Script) Run(ctx context.Context) (answer []byte, exitCode int, err error) {
	request, err := json.Marshal(s.Request)
	if err != nil {
		return nil, 0, err
	}
	dir, err := os.MkdirTemp("", "feopack-flat-")
	if err != nil {
		return nil, 0, err
	}
	defer os.RemoveAll(dir)
	scriptFile, requestFile, answerFile := filepath.Join(dir, "script.mjs"), filepath.Join(dir, "request"), filepath.Join(dir, "answer")
	if err := errors.Join(os.WriteFile(scriptFile, []byte(s.Source), 0o600), os.WriteFile(requestFile, request, 0o600)); err != nil {
		return nil, 0, err
	}

	cmd := exec.CommandContext(ctx, "node", s.Flags...)
	cmd.Args = append(cmd.Args, scriptFile, requestFile, answerFile)
	cmd.Env = append(os.Environ(), s.Env...)
	cmd.Stdout, cmd.Stderr = s.Stdout, s.Stderr
	cmd.WaitDelay = time.Second // A process that the user's code started may keep the streams open.
	if err := cmd.Run(); cmd.ProcessState == nil {
		return nil, 0, err
	}
	answer, err = os.ReadFile(answerFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = nil
	}
	return answer, cmd.ProcessState.ExitCode(), err
}
