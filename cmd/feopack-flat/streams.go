package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
)

// errSilent fails the command without a message: all has been said.
var errSilent = errors.New("failed")

func stdinIsRedirected() bool {
	info, err := os.Stdin.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

func readStdin(ctx context.Context) ([]byte, error) {
	text, err := interruptibly(ctx, func() ([]byte, error) { return io.ReadAll(os.Stdin) })
	if err != nil {
		return nil, fmt.Errorf("cannot read standard input: %w", err)
	}
	return text, nil
}

func printText(ctx context.Context, text string) error {
	return printProduct(ctx, strings.NewReader(text))
}

// printProduct writes to standard output.
func printProduct(ctx context.Context, product io.WriterTo) error {
	_, err := interruptibly(ctx, func() (int64, error) { return product.WriteTo(os.Stdout) })
	if errors.Is(err, syscall.EPIPE) {
		return errSilent // The reader, such as head, has seen enough.
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write to standard output: %w", pathError.Err)
	}
	return err
}

// interruptibly waits for a call that may block for ever, or for ctx to end.
func interruptibly[T any](ctx context.Context, call func() (T, error)) (T, error) {
	var result T
	done := make(chan error, 1)
	go func() {
		var err error
		result, err = call()
		done <- err
	}()
	select {
	case err := <-done:
		return result, err
	case <-ctx.Done():
		return *new(T), ctx.Err()
	}
}
