package main

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/host"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// These arguments are the npm package's. It carries its own binary, so the two
// change together, and none of this is a promise.
const (
	// apiArgument serves one call of build() that has no plugins. The request comes
	// on standard input. The answer is a line of JSON, and then each file's text.
	apiArgument = "--javascript-api"
	// scriptArgument prints the part of the package that runs plugins, and serverArgument serves that.
	scriptArgument = "--plugin-script"
	serverArgument = "--serve-plugins"
)

func printPackageScript(ctx context.Context) error {
	script, err := host.PackageScript(ctx)
	if err != nil {
		return err
	}
	return printProduct(ctx, bytes.NewReader(script))
}

// servePlugins outlives a Ctrl-C, which the calling program may want to handle. It ends when that does.
func servePlugins(ctx context.Context) error {
	signal.Ignore(os.Interrupt)
	return host.Serve(ctx, os.Stdin, os.Stdout)
}

type apiRequest struct {
	Config json.RawMessage
	Write  bool
	// Report asks for each output's report, without a file.
	Report bool
}

type apiAnswer struct {
	Outputs  []host.File     `json:"outputs"`
	Warnings []hoist.Message `json:"warnings"`
	Errors   []hoist.Message `json:"errors,omitempty"`
	// Reports has an element, which may be null, for each output of the config.
	Reports []json.RawMessage `json:"reports"`

	// files runs parallel to Outputs.
	files []hoist.File
}

func serveAPI(ctx context.Context) error {
	postponeCollection()
	text, err := readStdin(ctx)
	if err != nil {
		return err
	}
	var request apiRequest
	if err := json.Unmarshal(text, &request); err != nil {
		return err
	}
	answer := apiAnswer{Outputs: []host.File{}, Warnings: []hoist.Message{}}
	if err := answer.build(ctx, request); err != nil {
		answer.Errors = messagesOf(err)
	}
	text, err = json.Marshal(answer)
	if err != nil {
		return err
	}
	err = printText(ctx, string(text)+"\n")
	for i := 0; i < len(answer.files) && err == nil; i++ {
		err = printProduct(ctx, &answer.files[i])
	}
	return err
}

func (a *apiAnswer) build(ctx context.Context, request apiRequest) error {
	file, err := config.FromJSON(request.Config)
	if err != nil {
		return err
	}
	plan, err := config.Decode(file, nil)
	if err != nil {
		return err
	}
	var unnamed []bool // for each output, whether its report is one that nobody asked to have written
	for _, build := range plan.Builds {
		for i := range build.Outputs {
			unnamed = append(unnamed, request.Report && build.Outputs[i].Report == "")
			if unnamed[len(unnamed)-1] {
				build.Outputs[i].Report = ".feopack-report-" + strconv.Itoa(len(unnamed)) + ".json"
			}
		}
	}
	outcome, err := render(ctx, plan, nil)
	a.Warnings = outcome.warnings()
	if err != nil {
		return err
	}

	a.Reports = make([]json.RawMessage, len(unnamed))
	isListed := map[string]bool{}
	first := 0 // the index in the config of a build's first output
	for i, result := range outcome.results {
		for _, f := range result.Files {
			if f.Kind == hoist.KindReport && strings.EqualFold(filepath.Ext(f.Path), ".json") {
				a.Reports[first+f.Output] = f.Bytes()
			}
		}
		result.Files = slices.DeleteFunc(result.Files, func(f hoist.File) bool { return f.Kind == hoist.KindReport && unnamed[first+f.Output] })
		for _, f := range result.Files {
			if f.Path != "" && isListed[f.Path] {
				continue // Several outputs make it alike, as with an asset.
			}
			isListed[f.Path] = true
			output := first + f.Output
			if plan.Library {
				output = 0 // The config has one output, for all files.
			}
			a.Outputs, a.files = append(a.Outputs, host.File{Path: f.Path, Kind: f.Kind, Output: output, Size: f.Size()}), append(a.files, f)
		}
		if !plan.Library {
			first += len(plan.Builds[i].Outputs)
		}
	}
	if !request.Write {
		return nil
	}
	return hoist.Write(ctx, outcome.results...)
}
