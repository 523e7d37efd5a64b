package bridge

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/feopack-flat/feopack-flat/hoist/internal/output"
)

// A File is one of an output's, for generateBundle.
type File struct {
	// Name is relative to the output's folder, with "/" between its parts.
	Name   string
	Pieces [][]byte
	// From is the index of the file that it was before the hook, or -1 if a plugin added it.
	From int
}

// A bundleFile describes a file to Node. It is an asset unless it has Chunk.
type bundleFile struct {
	FileName string `json:"fileName"`
	Chunk    *int   `json:"chunk,omitempty"`
	// Map indexes the texts, and MapOf the chunks.
	Map   *int `json:"map,omitempty"`
	MapOf *int `json:"mapOf,omitempty"`
}

// GenerateBundle lets plugins change, remove and add files.
func (h *Hooks) GenerateBundle(files []File) ([]File, error) {
	described, texts := h.describeFiles(files)
	var answers []struct {
		FileName   string
		From, Text *int
	}
	texts, err := h.call.Ask("bundle", described, texts, &answers)
	if err != nil {
		return nil, err
	}
	edited := make([]File, len(answers))
	for i, answer := range answers {
		isOwn := answer.From != nil && files[*answer.From].Name == answer.FileName // A library's style sheet may be in any folder.
		if !isOwn && !filepath.IsLocal(answer.FileName) {
			return nil, fmt.Errorf("a plugin's file %q would be outside the output folder", answer.FileName)
		}
		edited[i] = File{Name: answer.FileName, From: -1}
		if answer.From != nil {
			edited[i].From, edited[i].Pieces = *answer.From, files[*answer.From].Pieces
		}
		if answer.Text != nil {
			edited[i].Pieces = [][]byte{texts[*answer.Text]}
		}
	}
	return edited, nil
}

// describeFiles returns the files' texts too if Node reads them, and after those the maps that are no files.
func (h *Hooks) describeFiles(files []File) (described []bundleFile, texts [][]byte) {
	described = make([]bundleFile, len(files))
	indexes := map[string]int{}
	for i, file := range files {
		described[i].FileName, indexes[file.Name] = file.Name, i
		if h.wants("contents") {
			texts = append(texts, bytes.Join(file.Pieces, nil))
		}
	}
	for index, c := range h.finished() {
		i, isFile := indexes[c.FileName]
		if !isFile {
			continue
		}
		described[i].Chunk = &index
		if own, isFile := indexes[c.MapFileName]; isFile && c.MapFileName != "" {
			described[i].Map, described[own].MapOf = &own, &index
		} else if c.Map != nil && h.wants("contents") {
			described[i].Map, texts = new(len(texts)), append(texts, slices.Concat(c.Map...))
		}
	}
	return described, texts
}

// finished returns the files that Node knows as chunks.
func (h *Hooks) finished() []*output.Chunk { return append(h.chunks, h.declarations...) }
