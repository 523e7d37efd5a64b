package host

import (
	"os/exec"
	"syscall"
)

// endWithParent has Node killed if the command is. It also ends by itself when
// its pipe closes, but a plugin in an endless loop would keep it from noticing.
func endWithParent(node *exec.Cmd) {
	node.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
}
