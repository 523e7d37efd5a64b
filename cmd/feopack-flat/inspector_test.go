package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/feopack-flat/feopack-flat/testdata/packages"
)

// An inspector is one Node process that judges the output of many tests, with testdata/inspect.cjs.
type inspector struct {
	mutex    sync.Mutex
	requests *json.Encoder
	answers  *json.Decoder
}

// An inspection names a file that has a source map beside it.
type inspection struct {
	Path     string `json:"path"`
	Target   string `json:"target"`
	IsModule bool   `json:"isModule"`
}

func startInspector(t *testing.T) *inspector {
	p := &project{t: t}
	node := exec.Command("node", "--eval", p.read("testdata/inspect.cjs"))
	node.Env, node.Stderr = append(os.Environ(), "NODE_PATH="+packages.Dir(t)), os.Stderr
	stdin, err := node.StdinPipe()
	p.check(err)
	stdout, err := node.StdoutPipe()
	p.check(err)
	p.check(node.Start())
	t.Cleanup(func() {
		stdin.Close()
		p.check(node.Wait())
	})
	return &inspector{requests: json.NewEncoder(stdin), answers: json.NewDecoder(stdout)}
}

func (i *inspector) check(t *testing.T, file inspection) {
	t.Helper()
	i.mutex.Lock()
	defer i.mutex.Unlock()
	var faults []string
	err := i.requests.Encode(file)
	if err == nil {
		err = i.answers.Decode(&faults)
	}
	if err != nil {
		t.Fatalf("cannot inspect %s: %v", file.Path, err)
	}
	for _, fault := range faults {
		t.Errorf("%s: %s", file.Path, fault)
	}
}
