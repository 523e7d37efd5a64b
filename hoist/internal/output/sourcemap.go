package output

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/format"
	"github.com/feopack-flat/feopack-flat/hoist/internal/graph"
	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
	"github.com/feopack-flat/feopack-flat/sourcemap"
)

// SourcemapOptions say where source maps go, and what they hold.
type SourcemapOptions struct {
	Mode           SourcemapMode
	ExcludeSources bool
	// FileNames is a pattern for the maps' names, which otherwise are those of their code with ".map".
	FileNames string
	// BaseURL, if not empty, is the folder in which the code's comment looks for its map.
	BaseURL string
	// File, if not empty, is the absolute path at which the map takes its code to be.
	File string
	// DebugIDs gives code and map an ID in common.
	DebugIDs bool
}

// A SourcemapMode says where a map goes. The empty string means none.
type SourcemapMode string

// The places for a map.
const (
	SourcemapFile   SourcemapMode = "file"
	SourcemapInline SourcemapMode = "inline"
	SourcemapHidden SourcemapMode = "hidden"
)

// addMaps gives each chunk its map, and the comments that lead to that.
func (b *Bundle) addMaps() error {
	if b.options.Sourcemap.Mode == "" {
		return nil
	}
	failures := make([]error, len(b.Chunks))
	parallel.Each(len(b.Chunks), func(_, i int) { failures[i] = b.makeMap(b.Chunks[i]) })
	for _, c := range b.Chunks {
		b.linkMap(c)
	}
	return cmp.Or(failures...)
}

func (b *Bundle) makeMap(c *Chunk) error {
	settings := &b.options.Sourcemap
	// A hash in the map's name is not known yet, and cannot change the way to the sources.
	mapPath := b.Path(b.mapName(c, func(length int) string { return strings.Repeat("0", length) }))
	fileName := c.FileName
	if settings.File != "" {
		mapPath, fileName = settings.File+".map", filepath.Base(settings.File)
	}
	options := b.mapOptions(fileName, mapPath)
	if settings.DebugIDs {
		options.DebugID = debugID(c.Code)
		c.Code = append(c.Code, []byte("//# debugId="+options.DebugID+"\n"))
	}
	var err error
	c.Map, err = b.joinMap(c.text.Mappings(), mapPath, options)
	return err
}

// mapOptions describes a file's map at an absolute path.
func (b *Bundle) mapOptions(fileName, mapPath string) sourcemap.Options {
	address := Addresses(filepath.Dir(mapPath))
	return sourcemap.Options{
		File: path.Base(fileName), ExcludeSources: b.options.Sourcemap.ExcludeSources,
		Address: address,
		IsIgnored: func(source string) bool {
			return strings.Contains(source, "node_modules") && isInstalled(address(source))
		},
	}
}

func (b *Bundle) joinMap(runs []sourcemap.Run, mapPath string, options sourcemap.Options) ([][]byte, error) {
	if b.options.Hooks.MapSources != nil {
		if err := b.askAboutSources(runs, mapPath, &options); err != nil {
			return nil, err
		}
	}
	return sourcemap.Join(runs, options), nil
}

// askAboutSources changes a map's options to follow [Hooks.MapSources].
func (b *Bundle) askAboutSources(runs []sourcemap.Run, mapPath string, options *sourcemap.Options) error {
	var addresses []string
	index := map[string]int{}
	sourcemap.Join(runs, sourcemap.Options{ExcludeSources: true, Address: func(source string) string {
		index[source], addresses = len(addresses), append(addresses, options.Address(source))
		return ""
	}})
	renamed, ignored, err := b.options.Hooks.MapSources(addresses, mapPath)
	options.Address = func(source string) string { return renamed[index[source]] }
	options.IsIgnored = func(source string) bool { return ignored[index[source]] }
	return err
}

// Addresses returns a function that gives the URL of a source from a map in a folder.
func Addresses(dir string) func(source string) string {
	// Sources come in runs from one folder, and finding the way to one is slow.
	var lastFolder, way string
	return func(source string) string {
		if !filepath.IsAbs(source) {
			return source
		}
		folder, name := filepath.Split(source)
		if folder != lastFolder {
			lastFolder, way = folder, strings.TrimSuffix(graph.Relative(dir, folder+"_"), "_")
		}
		return format.EscapeURL(way + name)
	}
}

func isInstalled(address string) bool {
	return strings.HasPrefix(address, "node_modules/") || strings.Contains(address, "/node_modules/")
}

// debugID returns a UUID that depends on the code alone.
func debugID(code [][]byte) string {
	id := sumOf(code)
	id[6], id[8] = id[6]&0x0F|0x40, id[8]&0x3F|0x80 // Tools expect version 4, variant 1.
	return fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:16])
}

func sumOf(pieces [][]byte) (sum digest) {
	hash := sha256.New()
	for _, piece := range pieces {
		hash.Write(piece)
	}
	hash.Sum(sum[:0])
	return sum
}

func (b *Bundle) mapName(c *Chunk, hash func(length int) string) string {
	pattern := cmp.Or(c.names.MapPattern, b.options.Sourcemap.FileNames)
	if pattern == "" || !CheckPattern(MapPattern, "sourcemapFileNames", pattern, b.log) {
		return c.FileName + ".map"
	}
	chunkHash := ""
	for _, placeholder := range b.placeholders.in([]byte(c.Name)) {
		chunkHash = c.hash[:len(placeholder)]
	}
	return path.Clean(fillPattern(MapPattern, pattern, hash, c.names.Name, string(c.format.Format), chunkHash))
}

// linkMap names a chunk's map, and points its code to it.
func (b *Bundle) linkMap(c *Chunk) {
	var address []byte
	c.MapFileName, address = b.placeMap(c.Map, c.FileName, func() string {
		return b.mapName(c, func(length int) string { return b.options.HashCharacters.encode(sumOf(c.Map))[:length] })
	})
	if address != nil {
		c.Code = append(c.Code, []byte("//# sourceMappingURL="), address, []byte("\n"))
	}
}

// placeMap returns the name of a file's map, unless that is inline, and its address in that file, unless it is hidden.
func (b *Bundle) placeMap(text [][]byte, fileName string, wantedName func() string) (mapName string, address []byte) {
	settings := &b.options.Sourcemap
	if settings.Mode == SourcemapInline {
		return "", base64.StdEncoding.AppendEncode([]byte("data:application/json;charset=utf-8;base64,"), bytes.Join(text, nil))
	}
	mapName = b.claim(wantedName())
	if settings.Mode == SourcemapHidden {
		return mapName, nil
	}
	parts := strings.Split(strings.TrimPrefix(format.RelativePath(fileName, mapName), "./"), "/")
	for i := range parts {
		parts[i] = url.PathEscape(parts[i])
	}
	if settings.BaseURL != "" {
		parts = []string{strings.TrimSuffix(settings.BaseURL, "/"), parts[len(parts)-1]}
	}
	return mapName, []byte(strings.Join(parts, "/"))
}
