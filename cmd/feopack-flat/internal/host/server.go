// Package host runs Rollup's plugins and the functions in configs, which needs Node.js.
//
// Node drives such a build, with the scripts in the folder js: it runs the chains
// of hooks, and keeps all that is not data. It has this side parse modules,
// link them, and render and write outputs. The command starts Node as a [Host];
// the npm package starts the command, which then runs [Serve].
package host

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// Serve answers the requests of the npm package until its input ends.
func Serve(ctx context.Context, r io.Reader, w io.Writer) error {
	return newConn(r, w).serve(ctx, newServer().dispatch)
}

// A server holds what Node has open. Node chooses the numbers by which it names them.
type server struct {
	// file, if not nil, is the config that faults in options are located in.
	file *config.File
	// check, if not nil, may adjust or refuse the plan for an output.
	check func(*config.Plan) error
	// wrote, if not nil, is told of the results that have been written.
	wrote func([]*hoist.Result)

	mutex    sync.Mutex
	builds   map[int]*build
	results  map[int]*result
	watchers map[int]*watcher
}

func newServer() *server {
	return &server{builds: map[int]*build{}, results: map[int]*result{}, watchers: map[int]*watcher{}}
}

// A build is one config, from its options until it is closed.
type build struct {
	ctx    context.Context
	cancel context.CancelFunc
	cwd    string
	config config.Hosted
	// state is package hoist's: the modules, and what has been made of them.
	state any
}

// A result is an output that has been generated, and may yet be written.
type result struct {
	*hoist.Result
	build *build
}

// dispatch handles a request without a reply at once, so that those keep their order.
func (s *server) dispatch(c *call) {
	switch c.Method() {
	case "close":
		s.close(c)
	case "unwatch":
		s.unwatch(c)
	default:
		go func() { c.finish(s.handle(c)) }()
	}
}

func (s *server) handle(c *call) (err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("internal error: %v; this is a bug in feopack-flat", failure)
		}
	}()
	switch c.Method() {
	case "open":
		return s.open(c)
	case "generate":
		return s.generate(c)
	case "read":
		return s.read(c)
	case "write":
		return s.write(c)
	case "planLibrary":
		return s.planLibrary(c)
	case "finishLibrary":
		return s.finishLibrary(c)
	case "watch":
		return s.watch(c)
	case "wait":
		return s.wait(c)
	}
	var params struct{ Build int }
	b, err := s.buildOf(c, &params, &params.Build)
	if err == nil {
		b.forward(c, hoist.Options{}, config.Settings{})
	}
	return err
}

// buildOf decodes a request's parameters, and returns the build that one of them names.
func (s *server) buildOf(c *call, params any, handle *int) (*build, error) {
	if _, err := c.Decode(params); err != nil {
		return nil, err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if b := s.builds[*handle]; b != nil {
		return b, nil
	}
	return nil, errors.New("the bundle is closed")
}

// callKey is the key under which package hoist looks for a call. It has no name,
// so that it is the same type there, though neither side can import the other.
type callKey = struct{ FeopackFlatCall struct{} }

// forward has package hoist answer a call, problems included. The result is nil if there is an error among them.
func (b *build) forward(c *call, options hoist.Options, settings config.Settings) *hoist.Result {
	c.ctx, c.state, options.Dir = b.ctx, &b.state, b.cwd
	generated, _ := hoist.Build(context.WithValue(settings.Attach(b.ctx), callKey{}, c), options)
	return generated
}

func (s *server) open(c *call) error {
	var params struct {
		Build          int
		Cwd            string
		Options        json.RawMessage
		RollupDefaults bool
	}
	if _, err := c.Decode(&params); err != nil {
		return err
	}
	b := &build{cwd: params.Cwd, config: config.Hosted{File: s.file, Options: params.Options, IsLenient: params.RollupDefaults}}
	plan, err := b.plan(c, nil)
	if err != nil {
		return err
	}
	b.ctx, b.cancel = context.WithCancel(c.ctx)
	b.forward(c, plan.Builds[0], plan.Settings[0])
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.builds[params.Build] = b
	return nil
}

// plan decodes the build's options, with an output's if that is not nil.
func (b *build) plan(c *call, output json.RawMessage) (*config.Plan, error) {
	plan, err := b.config.Decode(output)
	if err != nil {
		return nil, codedError{err, "INVALID_OPTION"}
	}
	for _, warning := range plan.Warnings {
		c.AddProblem(problem{warning, "UNKNOWN_OPTION"})
	}
	return plan, nil
}

func (s *server) generate(c *call) error {
	var params struct {
		Build int
		// Result is 0 if the files need not be kept.
		Result int
		Output json.RawMessage
		// IsShared reports that the folder has files of an earlier config, so that it must not be cleaned.
		IsShared bool
	}
	b, err := s.buildOf(c, &params, &params.Build)
	if err != nil {
		return err
	}
	plan, err := b.plan(c, params.Output)
	if err == nil && s.check != nil {
		err = s.check(plan)
	}
	if err != nil {
		return err
	}
	plan.Builds[0].Clean = plan.Builds[0].Clean && !params.IsShared
	generated := b.forward(c, plan.Builds[0], plan.Settings[0])
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if generated != nil && params.Result != 0 && b.ctx.Err() == nil {
		s.results[params.Result] = &result{generated, b}
	}
	return nil
}

// resultsOf returns the results that a request names.
func (s *server) resultsOf(handles []int) ([]*hoist.Result, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	results := make([]*hoist.Result, len(handles))
	for i, handle := range handles {
		if s.results[handle] == nil {
			return nil, errors.New("the bundle is closed")
		}
		results[i] = s.results[handle].Result
	}
	return results, nil
}

// A File is one of the outputs of the npm package's build(). Its text travels beside it.
type File struct {
	Path   string         `json:"path,omitempty"`
	Kind   hoist.FileKind `json:"kind"`
	Output int            `json:"output"`
	Size   int            `json:"size"`
}

// read replies with the files of some results. Those whose path ends as Omit does are then not to be written.
func (s *server) read(c *call) error {
	var params struct {
		Results []int
		Omit    string
	}
	if _, err := c.Decode(&params); err != nil {
		return err
	}
	results, err := s.resultsOf(params.Results)
	files := []File{}
	for i, generated := range results {
		for _, file := range generated.Files {
			files, c.texts = append(files, File{file.Path, file.Kind, i, file.Size()}), append(c.texts, file.Bytes())
		}
		generated.Files = slices.DeleteFunc(generated.Files, func(file hoist.File) bool { return strings.HasSuffix(file.Path, params.Omit) })
	}
	c.SetResult(files)
	return err
}

func (s *server) write(c *call) error {
	var params struct {
		Results []int
		// Discard reports that Node writes the files itself, through the config's "fs".
		Discard bool
	}
	if _, err := c.Decode(&params); err != nil {
		return err
	}
	results, err := s.resultsOf(params.Results)
	if err == nil && !params.Discard {
		err = hoist.Write(c.ctx, results...)
	}
	if err == nil && s.wrote != nil {
		s.wrote(results)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, handle := range params.Results {
		delete(s.results, handle)
	}
	return err
}

func (s *server) close(c *call) {
	var params struct{ Build int }
	b, err := s.buildOf(c, &params, &params.Build)
	if err != nil {
		return // Its options were refused, so it was never open.
	}
	b.cancel()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.builds, params.Build)
	for handle, generated := range s.results {
		if generated.build == b {
			delete(s.results, handle)
		}
	}
}

// A problem is a message, with the code that Rollup has for its kind.
type problem struct {
	hoist.Message
	Code string `json:"code,omitempty"`
}

type codedError struct {
	error
	code string
}

func (e codedError) Unwrap() error { return e.error }

func (c *call) addError(err error) {
	if err == nil {
		return
	}
	coded, _ := errors.AsType[codedError](err)
	failure, ok := errors.AsType[*hoist.Error](err)
	if !ok {
		failure = &hoist.Error{Messages: []hoist.Message{{Severity: hoist.SeverityError, Text: err.Error()}}}
	}
	for _, message := range failure.Messages {
		c.AddProblem(problem{message, coded.code})
	}
}
