package main

import (
	"runtime/debug"
	"strings"
)

// release is the version of a released binary, set with -ldflags "-X main.release=1.2.3".
var release string

// version is the release, or else what Go recorded: a tag, or a commit and its time.
func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "(devel)"
}
