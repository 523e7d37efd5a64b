package host

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/library"
	"github.com/feopack-flat/feopack-flat/hoist"
)

// Under --library with plugins, Node asks for the plan as configs, builds those,
// and has the library finished before it writes. Planning is quick, so both requests do it.

// A libraryPlan is a library's builds, by who makes them.
type libraryPlan struct {
	*library.Library
	settings config.Settings
	inNode   []hoist.Options
	// declarations come from tsc, so plugins have no part in them.
	declarations []hoist.Options
}

type libraryParams struct {
	Cwd     string
	Options json.RawMessage
	// Results are those of the configs, once they are generated.
	Results []int
}

// decodeLibrary returns a nil plan if the options are at fault, and one that has only its inputs if package.json is.
func (s *server) decodeLibrary(c *call) (*libraryPlan, libraryParams, error) {
	var params libraryParams
	if _, err := c.Decode(&params); err != nil {
		return nil, params, err
	}
	decoded, err := (&config.Hosted{File: s.file, Options: params.Options, IsLibrary: true}).Decode(nil)
	if err != nil {
		return nil, params, err
	}
	decoded.Builds[0].Dir = params.Cwd
	p := new(libraryPlan)
	p.Library, err = library.Plan(c.ctx, decoded.Builds[0])
	if err != nil {
		return p, params, err
	}
	p.BuildCommandsForNode() // What plugins bundle cannot be foreseen.
	p.settings = p.Settings(decoded.Settings[0])
	for _, build := range p.Builds(c.ctx) {
		scripts, declarations := build, build
		scripts.Outputs = slices.DeleteFunc(slices.Clone(build.Outputs), func(out hoist.Output) bool { return out.DTS })
		declarations.Outputs = slices.DeleteFunc(slices.Clone(build.Outputs), func(out hoist.Output) bool { return !out.DTS })
		if len(scripts.Outputs) > 0 {
			p.inNode = append(p.inNode, scripts)
		}
		if len(declarations.Outputs) > 0 {
			p.declarations = append(p.declarations, declarations)
		}
	}
	if len(p.inNode) == 0 { // Node writes through one of its builds.
		p.inNode, p.declarations = p.declarations, nil
	}
	return p, params, nil
}

// planLibrary replies with what each config has over the user's, and with what to watch.
func (s *server) planLibrary(c *call) error {
	p, _, err := s.decodeLibrary(c)
	if p == nil {
		return err
	}
	configs := []map[string]any{}
	for _, build := range p.inNode {
		configs = append(configs, p.configOf(build))
	}
	inputs, folders := p.Inputs()
	c.SetResult(map[string]any{"configs": configs, "inputs": inputs, "folders": folders})
	return err
}

// configOf returns the options that a plan decides, under their keys.
func (p *libraryPlan) configOf(build hoist.Options) map[string]any {
	var outputs []map[string]any
	for _, out := range build.Outputs {
		options := map[string]any{
			"file": out.File, "dir": out.Dir, "format": string(out.Format), "name": out.Name, "target": string(out.Target), "banner": out.Banner,
			"entryFileNames": out.EntryFileNames, "chunkFileNames": out.ChunkFileNames, "assetFileNames": out.AssetFileNames,
			"preserveModules": out.PreserveModules, "preserveModulesRoot": out.PreserveModulesRoot,
			"minify": out.Minify, "dts": out.DTS, "define": out.Define, "report": out.Report,
		}
		maps.DeleteFunc(options, func(_ string, value any) bool { return value == "" })
		outputs = append(outputs, options)
	}
	named := map[string]string{}
	for _, entry := range build.Entries {
		named[entry.Name] = "./" + entry.Path
	}
	var input any = named
	if lone, isUnnamed := named[""]; isUnnamed {
		input = lone
	}
	options := map[string]any{
		"library": p.settings.Input["library"], "input": input, "output": outputs,
		"external": build.External, "ownExports": p.OwnExportsIn(build), "conditions": build.Conditions, "alias": build.Alias,
	}
	if build.Platform != "" {
		options["platform"] = build.Platform
	}
	return options
}

// finishLibrary adds the declarations to the results, and checks them all against package.json.
func (s *server) finishLibrary(c *call) error {
	p, params, err := s.decodeLibrary(c)
	if err != nil {
		return err
	}
	results, err := s.resultsOf(params.Results)
	if err != nil {
		return err
	}
	inputs, warnings, err := p.declare(c.ctx, results[0])
	c.SetResult(map[string]any{"inputs": inputs})
	if err == nil {
		var own []hoist.Message
		own, err = p.Finish(results)
		warnings = append(warnings, own...)
	}
	for _, warning := range warnings {
		c.AddProblem(problem{Message: warning})
	}
	return err
}

// declare builds the declarations, and gives their files to a result that will be written.
func (p *libraryPlan) declare(ctx context.Context, to *hoist.Result) (inputs []string, warnings []hoist.Message, err error) {
	cache := new(hoist.Cache)
	for _, build := range p.declarations {
		build.Cache, build.NoWrite = cache, true
		result, err := hoist.Build(p.settings.Attach(ctx), build)
		inputs, warnings = append(inputs, result.Inputs()...), append(warnings, result.Warnings...)
		if err != nil {
			return inputs, warnings, err
		}
		to.Files = append(to.Files, result.Files...)
	}
	return inputs, warnings, nil
}
