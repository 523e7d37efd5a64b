package host

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A peer plays Node's part in the protocol.
type peer struct {
	*testing.T
	out *io.PipeWriter
	in  *bufio.Reader
	// ended receives the result of serving.
	ended chan error
}

func newPeer(t *testing.T, handle func(*call)) *peer {
	requests, out := io.Pipe()
	in, replies := io.Pipe()
	p := &peer{T: t, out: out, in: bufio.NewReader(in), ended: make(chan error, 1)}
	go func() { p.ended <- newConn(requests, replies).serve(t.Context(), handle) }()
	t.Cleanup(func() { out.Close() })
	return p
}

// send writes a byte at a time, since a message may arrive in any pieces.
func (p *peer) send(format string, args ...any) {
	for _, b := range fmt.Appendf(nil, format, args...) {
		p.out.Write([]byte{b})
	}
}

// receive returns the next message's line, followed by its texts.
func (p *peer) receive() string {
	p.Helper()
	line, err := p.in.ReadString('\n')
	var head struct{ Sizes []int }
	err = errors.Join(err, json.Unmarshal([]byte(line), &head))
	for _, size := range head.Sizes {
		text := make([]byte, size)
		_, readErr := io.ReadFull(p.in, text)
		line, err = line+string(text), errors.Join(err, readErr)
	}
	if err != nil {
		p.Fatal(err)
	}
	return line
}

func (p *peer) expect(parts ...string) {
	p.Helper()
	message := p.receive()
	for _, part := range parts {
		if !strings.Contains(message, part) {
			p.Fatalf("got %s\nwant a message with %s", message, part)
		}
	}
}

// echo asks about a request's texts, and replies with those of the answer.
func echo(c *call) {
	go func() {
		texts, err := c.Ask("echo", nil, c.request.texts, nil)
		c.texts = texts
		c.finish(err)
	}()
}

func TestRequestsInterleaveAndTextsStayRaw(t *testing.T) {
	p := newPeer(t, echo)
	p.send("{\"id\":1,\"method\":\"m\",\"sizes\":[3,0,2]}\n\"\n\x00é")
	p.expect(`"id":1,"question":"echo"`, "[3,0,2]}\n\"\n\x00é")
	p.send(`{"id":2,"method":"m"}` + "\n")
	p.expect(`"id":2,"question":"echo"`)
	p.send(`{"id":2,"sizes":[3]}` + "\ntwo")
	p.expect(`"id":2,"result"`, "\ntwo")
	p.send(`{"id":1,"sizes":[3]}` + "\none")
	p.expect(`"id":1,"result"`, "\none")
}

func TestNothingIsAskedAfterAHookHasThrown(t *testing.T) {
	p := newPeer(t, func(c *call) {
		go func() {
			c.Ask("first", nil, nil, nil)
			_, err := c.Ask("second", nil, nil, nil)
			c.finish(err)
		}()
	})
	p.send(`{"id":1,"method":"m"}` + "\n")
	p.expect(`"question":"first"`)
	p.send(`{"id":1,"failed":true}` + "\n")
	p.expect(`"problems"`, errThrown.Error())
}

func TestAnOpenQuestionEndsWithTheConnection(t *testing.T) {
	failed := make(chan error)
	p := newPeer(t, func(c *call) {
		go func() {
			_, err := c.Ask("never", nil, nil, nil)
			failed <- err
		}()
	})
	p.send(`{"id":1,"method":"m"}` + "\n")
	p.expect("never")
	p.out.Close()
	if err, ended := <-failed, <-p.ended; !errors.Is(err, errClosed) || ended != nil {
		t.Errorf("the question gives %v, and serving %v", err, ended)
	}
}

func TestAWholeBuild(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	p := newPeer(t, newServer().dispatch)
	request := func(method, params string, args ...any) {
		p.send(`{"id":1,"method":%q,"params":{"build":1,`+params+"}}\n", append([]any{method}, args...)...)
	}
	request("open", `"cwd":%q,"options":{"minfy":true},"rollupDefaults":true`, dir)
	p.expect(`"code":"UNKNOWN_OPTION"`)

	const code = "export { a as b } from 'dep'; import('./lazy.js');"
	p.send(`{"id":1,"method":"parse","params":{"build":1,"id":"\u0000main","isFromPlugin":true},"sizes":[%d]}`+"\n%s", len(code), code)
	p.expect(`{"specifier":"dep","reexports":["b"]}`, `{"specifier":"./lazy.js","kind":"dynamic"}`)
	request("link", `"modules":[{"id":"\u0000main","targets":[1,1]},{"id":"x","specifier":"node:os"}],"entries":[{"module":0}]`)
	p.expect(`"included":[0]`)

	request("generate", `"result":2,"output":{"file":"out.js"},"questions":["contents"]`)
	p.expect(`"question":"bundle"`, `"fileName":"out.js"`, `from "node:os"`)
	p.send(`{"id":1,"params":[{"fileName":"new.js","text":0}],"sizes":[2]}` + "\n42")
	p.expect(`"result"`)
	request("write", `"results":[2]`)
	p.expect(`"result"`)
	if text, err := os.ReadFile(filepath.Join(dir, "new.js")); string(text) != "42" {
		t.Errorf("wrote %q, %v", text, err)
	}

	p.send(`{"method":"close","params":{"build":1}}` + "\n")
	request("resolve", `"specifier":"a"`)
	p.expect("the bundle is closed")
}
