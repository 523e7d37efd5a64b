package main

import "context"

func runWatch(context.Context, *commandLine, *console) error {
	return problem("--watch is not available yet")
}
