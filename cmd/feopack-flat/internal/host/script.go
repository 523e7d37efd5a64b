package host

import (
	"context"
	"embed"
	"path"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

//go:embed js/*.mjs
var sources embed.FS

// PackageScript returns the CommonJS module with which the npm package runs
// plugins. It comes from the binary, so that the two ends always match.
func PackageScript(ctx context.Context) ([]byte, error) { return bundle(ctx, "api.mjs") }

// bundle joins a script and those that it imports, which Node loads faster as one file.
func bundle(ctx context.Context, entry string) ([]byte, error) {
	embedded := hoist.Plugin{
		Name: "embedded",
		Resolve: func(_ context.Context, specifier, _ string) (*hoist.Resolution, error) {
			return &hoist.Resolution{ID: strings.TrimPrefix(specifier, "./"), External: strings.HasPrefix(specifier, "node:")}, nil
		},
		Load: func(_ context.Context, id string) (*hoist.Code, error) {
			text, err := sources.ReadFile(path.Join("js", id))
			return &hoist.Code{Text: string(text)}, err
		},
	}
	built, err := hoist.Build(ctx, hoist.Options{
		Entries:     []hoist.Entry{{Path: entry}},
		Outputs:     []hoist.Output{{Format: hoist.FormatCJS}},
		Plugins:     []hoist.Plugin{embedded},
		NoTreeshake: true,
	})
	if err != nil {
		return nil, err
	}
	return built.Files[0].Bytes(), nil
}
