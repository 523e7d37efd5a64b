//go:build !unix

package tsc

import "os/exec"

// endWithChildren has nothing to do: on Windows, Node's children end with it.
func endWithChildren(*exec.Cmd) {}
