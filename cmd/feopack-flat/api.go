package main

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// apiArgument makes the program serve one call of the npm package's build(): a
// request on standard input, an answer on standard output. The package carries
// its own binary, so the two change together and the protocol is no promise.
const apiArgument = "--javascript-api"

type apiRequest struct {
	Config json.RawMessage
	Write  bool
	// Report asks for each output's report, without a file.
	Report bool
}

type apiAnswer struct {
	Outputs  []apiFile       `json:"outputs"`
	Warnings []hoist.Message `json:"warnings"`
	Errors   []hoist.Message `json:"errors,omitempty"`
	// Reports has an element, which may be null, for each output of the config.
	Reports []json.RawMessage `json:"reports"`
}

type apiFile struct {
	Path   string         `json:"path,omitempty"`
	Kind   hoist.FileKind `json:"kind"`
	Output int            `json:"output"`
	Size   int            `json:"size"`
	Text   string         `json:"text"`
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
	answer := apiAnswer{Warnings: []hoist.Message{}}
	if err := answer.build(ctx, request); err != nil {
		answer.Errors = messagesOf(err)
	}
	if text, err = json.Marshal(answer); err != nil {
		return err
	}
	return printText(ctx, string(text))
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
	first := 0 // the index in the config of a build's first output
	for i, result := range outcome.results {
		for _, f := range result.Files {
			if f.Kind == hoist.KindReport && strings.EqualFold(filepath.Ext(f.Path), ".json") {
				a.Reports[first+f.Output] = f.Bytes()
			}
		}
		result.Files = slices.DeleteFunc(result.Files, func(f hoist.File) bool { return f.Kind == hoist.KindReport && unnamed[first+f.Output] })
		for _, f := range result.Files {
			output := first + f.Output
			if plan.Library {
				output = 0 // The config has one output, for all files.
			}
			a.Outputs = append(a.Outputs, apiFile{f.Path, f.Kind, output, f.Size(), string(f.Bytes())})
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
