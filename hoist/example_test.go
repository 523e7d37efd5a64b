package hoist_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist"
)

// With no output named, the bundle is one ES module that stays in memory.
func Example() {
	result, err := hoist.Build(context.Background(), hoist.Options{
		Entries: []hoist.Entry{{Path: "../docs/counter/main.js"}},
	})
	if err != nil {
		log.Fatal(err)
	}
	result.Files[0].WriteTo(os.Stdout)
	// Output:
	// let n = 0;
	// function increment() { n++; }
	//
	// increment();
	// console.log(n);
}

// The sources are read once for all outputs.
func ExampleBuild() {
	result, err := hoist.Build(context.Background(), hoist.Options{
		Dir:     "../docs/counter",
		Entries: []hoist.Entry{{Path: "counter.js"}},
		Outputs: []hoist.Output{
			{File: "dist/counter.mjs", Sourcemap: hoist.SourcemapFile},
			{File: "dist/counter.min.cjs", Format: hoist.FormatUMD, Name: "Counter", Minify: true},
		},
		NoWrite: true,
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range result.Files {
		fmt.Println(file.Output, file.Kind, filepath.Base(file.Path))
	}
	// Output:
	// 0 entry counter.mjs
	// 0 sourcemap counter.mjs.map
	// 1 entry counter.min.cjs
}

func ExampleError() {
	_, err := hoist.Build(context.Background(), hoist.Options{
		Dir:     "../docs/counter",
		Entries: []hoist.Entry{{Path: "typo.js", Source: []byte("import { incremnt } from './counter.js';")}},
	})
	if failure, ok := errors.AsType[*hoist.Error](err); ok {
		for _, message := range failure.Messages {
			fmt.Println(message)
		}
	}
	// Output:
	// typo.js:1:10: error: "incremnt" is not exported by counter.js
	//   1 | import { incremnt } from './counter.js';
	//     |          ^^^^^^^^
	//   did you mean "increment"?
}

// A plugin can make up a module, and change the others.
func ExamplePlugin() {
	const id = "\x00version"
	version := hoist.Plugin{
		Name: "version",
		Resolve: func(_ context.Context, specifier, _ string) (*hoist.Resolution, error) {
			if specifier != "build:version" {
				return nil, nil
			}
			return &hoist.Resolution{ID: id}, nil
		},
		Load: func(_ context.Context, module string) (*hoist.Code, error) {
			if module != id {
				return nil, nil
			}
			return &hoist.Code{Text: `export const version = "1.2.3";`}, nil
		},
		Transform: func(_ context.Context, _, text string) (*hoist.Code, error) {
			return &hoist.Code{Text: strings.ReplaceAll(text, "console.info", "console.warn")}, nil
		},
		RenderChunk: func(_ context.Context, fileName, text string) (*hoist.Code, error) {
			return &hoist.Code{Text: text + "// end of " + fileName + "\n"}, nil
		},
	}
	result, err := hoist.Build(context.Background(), hoist.Options{
		Entries: []hoist.Entry{{Path: "main.js", Source: []byte(`import { version } from "build:version"; console.info(version);`)}},
		Plugins: []hoist.Plugin{version},
	})
	if err != nil {
		log.Fatal(err)
	}
	result.Files[0].WriteTo(os.Stdout)
	// Output:
	// const version = "1.2.3";
	//
	// console.warn(version);
	// // end of main.js
}
