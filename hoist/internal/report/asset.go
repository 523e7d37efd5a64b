package report

import (
	"github.com/feopack-flat/feopack-flat/hoist/internal/assets"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
)

// AddAssets lists an output's style sheets, copies and workers. Paths are given from dir,
// and pathOf returns the absolute one of a file in the output.
func (r *Report) AddAssets(files []assets.File, dir string, pathOf func(fileName string) string) {
	sheets := map[string]*Module{}
	for i := range r.Modules {
		if m := &r.Modules[i]; m.Kind == kindCSS {
			sheets[m.Path] = m
		}
	}
	for index, file := range files {
		fileName, size := file.Result()
		asset := Asset{Path: graph.Relative(dir, pathOf(fileName)), Kind: string(file.Kind), Bytes: size, Sources: []AssetSource{}}
		for _, source := range file.Sources() {
			path := graph.NewFile(dir, source.Path).Path
			asset.Sources = append(asset.Sources, AssetSource{path, source.Size, source.Bytes})
			if m := sheets[path]; m != nil && m.Asset == nil && file.Kind == assets.Styles {
				m.BytesOut, m.Asset = source.Bytes, &index
			}
		}
		r.Assets = append(r.Assets, asset)
	}
}
