//go:build !linux

package hoist

import "os"

func reserve(*os.File, int) {}
