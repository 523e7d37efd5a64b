package main

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableColor asks the console to read escape sequences, and reports whether it does.
func enableColor(file *os.File) bool {
	handle := windows.Handle(file.Fd())
	var mode uint32
	return windows.GetConsoleMode(handle, &mode) == nil &&
		windows.SetConsoleMode(handle, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
