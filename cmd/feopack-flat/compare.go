package main

import "context"

func compareCommand() *command {
	return &command{name: "feopack-flat compare", flags: flagsOf(inCompare), run: func(context.Context, *commandLine, *console) error {
		return problem("compare is not available yet")
	}}
}
