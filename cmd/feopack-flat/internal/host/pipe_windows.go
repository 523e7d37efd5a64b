package host

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sys/windows"
)

// startWithPipe starts Node with a pipe of its own, since plugins print. Windows
// cannot pass a further descriptor, so Node makes a pipe of the name that it is given.
func startWithPipe(ctx context.Context, node *exec.Cmd) (*os.File, error) {
	name := `\\.\pipe\feopack-flat-` + rand.Text()
	node.Args = append(node.Args, name)
	if err := node.Start(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	for {
		// Without overlapping, a read that waits would hold up every write.
		pipe, err := os.OpenFile(name, os.O_RDWR|windows.FILE_FLAG_OVERLAPPED, 0)
		if err == nil {
			return pipe, nil
		}
		if ctx.Err() != nil {
			return nil, errors.Join(err, node.Process.Kill(), node.Wait())
		}
		time.Sleep(2 * time.Millisecond)
	}
}
