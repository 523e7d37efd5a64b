//go:build unix

package host

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// startWithPipe starts Node with a pipe of its own, since plugins print. Its last argument says where to find that.
func startWithPipe(_ context.Context, node *exec.Cmd) (*os.File, error) {
	syscall.ForkLock.RLock()
	ends, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(ends[0])
		syscall.CloseOnExec(ends[1])
		err = syscall.SetNonblock(ends[0], true)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, os.NewSyscallError("socketpair", err)
	}
	ours, theirs := os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe")
	defer theirs.Close()
	node.ExtraFiles, node.Args = []*os.File{theirs}, append(node.Args, "3")
	if err := node.Start(); err != nil {
		return nil, errors.Join(err, ours.Close())
	}
	return ours, nil
}
