//go:build unix

package tsc

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes cancelling end the native compiler too, which the tsc script of TypeScript 7 starts.
func endWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
