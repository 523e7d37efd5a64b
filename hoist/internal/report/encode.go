package report

import (
	"bytes"
	"embed"
	"encoding/json"
	"io/fs"
	"strings"
)

// page holds the web page: a template, its style sheet and its script's modules.
//
//go:embed page
var page embed.FS

// scripts lists the page's modules in the order in which they run.
var scripts = []string{"dom.mjs", "model.mjs", "table.mjs", "treemap.mjs", "cells.mjs", "effects.mjs", "dialog.mjs", "views.mjs", "main.mjs"}

// JSON returns the report in its stored format.
func (r *Report) JSON() []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(r) // Every value of these types can be encoded.
	return text.Bytes()
}

// HTML returns a page that shows the report, and loads nothing else.
func (r *Report) HTML() []byte {
	data, _ := json.Marshal(r) // It escapes "<", so no path or code can end the element that holds it.
	fill := strings.NewReplacer("/* style */", asset("style.css"), "/* report */", string(data), "/* script */", script())
	return []byte(fill.Replace(asset("index.html")))
}

// script joins the page's modules. No two of their names clash, so only the imports have to go.
func script() string {
	var text strings.Builder
	for _, name := range scripts {
		for line := range strings.Lines(asset(name)) {
			if !strings.HasPrefix(line, "import ") {
				text.WriteString(line)
			}
		}
	}
	return text.String()
}

func asset(name string) string {
	text, err := fs.ReadFile(page, "page/"+name)
	if err != nil {
		panic(err)
	}
	return string(text)
}
