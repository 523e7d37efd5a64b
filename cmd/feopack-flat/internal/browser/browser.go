// Package browser drives headless Chromium for tests, over the DevTools protocol.
package browser

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"testing"
	"time"
)

// timeLimit is how long a test may use its browser. It only ends a test that hangs.
const timeLimit = 2 * time.Minute

// A Page is the one tab of a browser that ends with the test.
type Page struct {
	t       testing.TB
	origin  string
	session string
	lastID  int
	out     *os.File
	in      *bufio.Reader
	unread  []message
}

type message struct {
	ID     int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  json.RawMessage
}

// Open serves the folder dir on localhost and starts a browser with a blank
// page. Without chromium on PATH it skips the test, unless CI is "true".
func Open(t testing.TB, dir string) *Page {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("os/exec cannot pass Chromium its pipes on Windows")
	}
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "true" {
		t.Skip("chromium is not on PATH")
	}
	p := &Page{t: t}
	p.check(err)
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	p.origin = server.URL
	p.launch(path)

	var target struct{ TargetID, SessionID string }
	p.Call("Target.createTarget", map[string]any{"url": "about:blank"}, &target)
	p.Call("Target.attachToTarget", map[string]any{"targetId": target.TargetID, "flatten": true}, &target)
	p.session = target.SessionID
	p.Call("Page.enable", nil, nil)
	return p
}

func (p *Page) launch(path string) {
	// Not t.TempDir, which fails the test if a helper process writes one last file.
	profile, err := os.MkdirTemp("", "chromium-")
	p.check(err)
	cmd := exec.Command(path, "--headless", "--remote-debugging-pipe", "--user-data-dir="+profile, "--no-first-run",
		"--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync")
	if os.Geteuid() == 0 {
		cmd.Args = append(cmd.Args, "--no-sandbox") // As root, Chromium does not start without it.
	}
	browserIn, out, err := os.Pipe()
	p.check(err)
	in, browserOut, err := os.Pipe()
	p.check(err)
	cmd.ExtraFiles = []*os.File{browserIn, browserOut}
	p.check(cmd.Start())
	browserIn.Close()
	browserOut.Close()
	p.t.Cleanup(func() {
		out.Close() // Chromium shuts down when its pipe closes.
		in.Close()
		defer time.AfterFunc(5*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		_ = cmd.Wait()
		_ = os.RemoveAll(profile)
	})
	p.check(in.SetReadDeadline(time.Now().Add(timeLimit)))
	p.out, p.in = out, bufio.NewReader(in)
}

// URL returns the address of a file in the served folder.
func (p *Page) URL(file string) string { return p.origin + "/" + file }

// Load opens a file of the served folder, and waits until it has loaded.
func (p *Page) Load(file string) {
	p.t.Helper()
	p.unread = nil
	p.Call("Page.navigate", map[string]any{"url": p.URL(file)}, nil)
	p.Event("Page.loadEventFired", nil)
}

// Evaluate returns the value of an expression, awaited, as a string.
func (p *Page) Evaluate(expression string) string {
	p.t.Helper()
	var answer struct {
		Result           struct{ Value, Description string }
		ExceptionDetails json.RawMessage
	}
	p.Call("Runtime.evaluate", map[string]any{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}, &answer)
	if answer.ExceptionDetails != nil {
		p.t.Fatalf("%s threw %s", expression, answer.Result.Description)
	}
	return answer.Result.Value
}

// Call sends a command of the protocol, and decodes its result unless result is nil.
func (p *Page) Call(method string, params map[string]any, result any) {
	p.t.Helper()
	p.lastID++
	text, err := json.Marshal(struct {
		ID      int            `json:"id"`
		Session string         `json:"sessionId,omitempty"`
		Method  string         `json:"method"`
		Params  map[string]any `json:"params,omitempty"`
	}{p.lastID, p.session, method, params})
	p.check(err)
	_, err = p.out.Write(append(text, 0))
	p.check(err)

	answer := p.next(func(m message) bool { return m.ID == p.lastID })
	if answer.Error != nil {
		p.t.Fatalf("%s: %s", method, answer.Error)
	}
	if result != nil {
		p.check(json.Unmarshal(answer.Result, result))
	}
}

// Event waits for the next event of a name, and decodes its parameters unless params is nil.
func (p *Page) Event(method string, params any) {
	p.t.Helper()
	event := p.next(func(m message) bool { return m.Method == method })
	if params != nil {
		p.check(json.Unmarshal(event.Params, params))
	}
}

func (p *Page) next(wanted func(message) bool) message {
	p.t.Helper()
	for {
		if i := slices.IndexFunc(p.unread, wanted); i >= 0 {
			m := p.unread[i]
			p.unread = slices.Delete(p.unread, i, i+1)
			return m
		}
		text, err := p.in.ReadBytes(0)
		p.check(err)
		var m message
		p.check(json.Unmarshal(text[:len(text)-1], &m))
		p.unread = append(p.unread, m)
	}
}

func (p *Page) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("chromium: %v", err)
	}
}
