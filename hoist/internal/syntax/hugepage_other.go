//go:build !linux

package syntax

func adviseHugePages[E any]([]E) {}
