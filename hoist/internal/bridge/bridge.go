// Package bridge carries what the command has for a build besides its public
// options: Rollup's further options, and the requests of the Node host.
//
// Neither side can import the other's internal packages, and every name in
// between would be a promise. So both travel in the context, as values that
// need only standard types, under keys whose types have no name.
package bridge

import "context"

type (
	callKey     = struct{ FeopackFlatCall struct{} }
	settingsKey = struct{ FeopackFlatSettings struct{} }
)

// A Call is one request of the Node host. Parameters, results and answers are
// JSON, and texts travel beside them. cmd/feopack-flat/internal/host has the protocol.
type Call interface {
	Method() string
	// State is a place for what lasts from one call about a build to the next.
	State() *any
	Decode(params any) (texts [][]byte, err error)
	// Ask puts a question to Node, and decodes the answer. Any goroutine may call it.
	// If a hook throws, this and all later questions fail.
	Ask(question string, params any, texts [][]byte, answer any) ([][]byte, error)
	SetResult(result any)
	AddProblem(problem any)
}

// CallIn returns the request that a build is to answer, or nil.
func CallIn(ctx context.Context) Call {
	call, _ := ctx.Value(callKey{}).(Call)
	return call
}
