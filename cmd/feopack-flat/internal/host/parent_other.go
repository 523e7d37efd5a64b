//go:build !linux

package host

import "os/exec"

// endWithParent does nothing here. Node ends by itself when its pipe closes.
func endWithParent(*exec.Cmd) {}
