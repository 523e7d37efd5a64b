package host

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
)

// The protocol. A message is a line of JSON, followed by the raw bytes of the
// texts whose lengths its "sizes" lists, so that code is never escaped. Only
// Node makes requests, and many are in flight:
//
//	Node   {"id":7,"method":"generate","params":{…}}
//	Go     {"id":7,"question":"renderChunks","sizes":[5120]} …5120 bytes
//	Node   {"id":7,"params":[{"code":0}],"sizes":[2048]} …2048 bytes
//	Go     {"id":7,"result":{…},"problems":[…]}
//
// Within a request the two sides take turns. So Node always knows whether it is
// waiting for this side, and if not, that a hook which has not settled never will.
// A request without an id has no reply. The binary carries both ends, so the
// protocol is no promise.

// An incoming is a request, or the answer to a question.
type incoming struct {
	ID     int
	Method string
	Params json.RawMessage
	// Failed reports that a hook threw. Node keeps the error, which is not data.
	Failed bool
	Sizes  []int

	texts [][]byte
}

// An outgoing is a question, or the reply to a request.
type outgoing struct {
	ID       int    `json:"id"`
	Question string `json:"question,omitempty"`
	Params   any    `json:"params,omitempty"`
	Result   any    `json:"result"`
	Problems []any  `json:"problems,omitempty"`
	Sizes    []int  `json:"sizes,omitempty"`
}

// A conn is this end of the connection to Node.
type conn struct {
	reader *bufio.Reader
	// outbox holds the pieces of each message. It is roomy, so that messages
	// gather while one is written, and share the next system call.
	outbox chan [][]byte
	closed chan struct{}

	mutex sync.Mutex
	// asking holds where the answer goes, for each request that has a question open.
	asking map[int]chan *incoming
}

const bufferSize = 64 << 10

func newConn(r io.Reader, w io.Writer) *conn {
	c := &conn{
		reader: bufio.NewReaderSize(r, bufferSize),
		outbox: make(chan [][]byte, 1024),
		closed: make(chan struct{}),
		asking: map[int]chan *incoming{},
	}
	go c.write(bufio.NewWriterSize(w, bufferSize))
	return c
}

// serve passes each request to handle, which must not block, until the connection ends.
func (c *conn) serve(ctx context.Context, handle func(*call)) error {
	defer close(c.closed)
	for {
		message, err := c.read()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case message.Method != "":
			handle(&call{conn: c, request: message, ctx: ctx})
		default:
			c.deliver(message)
		}
	}
}

func (c *conn) read() (*incoming, error) {
	line, err := c.reader.ReadBytes('\n')
	if err != nil {
		return nil, err
	}
	message := new(incoming)
	if err := json.Unmarshal(line, message); err != nil {
		return nil, err
	}
	for _, size := range message.Sizes {
		text := make([]byte, size, size+1) // The parser wants a byte to spare.
		if _, err := io.ReadFull(c.reader, text); err != nil {
			return nil, err
		}
		message.texts = append(message.texts, text)
	}
	return message, nil
}

func (c *conn) deliver(answer *incoming) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if asker := c.asking[answer.ID]; asker != nil {
		delete(c.asking, answer.ID)
		asker <- answer
	}
}

func (c *conn) send(message outgoing, texts [][]byte) error {
	for _, text := range texts {
		message.Sizes = append(message.Sizes, len(text))
	}
	line, err := json.Marshal(message)
	if err != nil {
		return err
	}
	select {
	case c.outbox <- append([][]byte{append(line, '\n')}, texts...):
		return nil
	case <-c.closed:
		return errClosed
	}
}

// write ignores errors: they mean that Node has gone, which reading notices.
func (c *conn) write(w *bufio.Writer) {
	for {
		select {
		case pieces := <-c.outbox:
			for _, piece := range pieces {
				w.Write(piece)
			}
			if len(c.outbox) == 0 {
				w.Flush()
			}
		case <-c.closed:
			return
		}
	}
}

var (
	errClosed = errors.New("the connection to Node.js has ended")
	errThrown = errors.New("a plugin has failed")
)

// A call is one request, from its arrival to its reply. Its exported methods
// are those by which package hoist answers it: see hoist/internal/bridge.
type call struct {
	conn    *conn
	request *incoming
	ctx     context.Context
	state   *any

	// turn is held while a question is open.
	turn     sync.Mutex
	isThrown bool

	reply outgoing
	texts [][]byte
}

func (c *call) Method() string { return c.request.Method }

func (c *call) State() *any { return c.state }

func (c *call) Decode(params any) (texts [][]byte, err error) {
	return c.request.texts, json.Unmarshal(c.request.Params, params)
}

func (c *call) SetResult(result any) { c.reply.Result = result }

func (c *call) AddProblem(problem any) { c.reply.Problems = append(c.reply.Problems, problem) }

func (c *call) Ask(question string, params any, texts [][]byte, answer any) ([][]byte, error) {
	return c.ask(c.ctx, question, params, texts, answer)
}

func (c *call) ask(ctx context.Context, question string, params any, texts [][]byte, answer any) ([][]byte, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	if c.isThrown {
		return nil, errThrown
	}
	answered := make(chan *incoming, 1)
	c.conn.mutex.Lock()
	c.conn.asking[c.request.ID] = answered
	c.conn.mutex.Unlock()
	if err := c.conn.send(outgoing{ID: c.request.ID, Question: question, Params: params}, texts); err != nil {
		return nil, err
	}

	select {
	case <-ctx.Done():
		c.isThrown = true // The answer may yet come, and must not be taken for another's.
		return nil, ctx.Err()
	case <-c.conn.closed:
		return nil, errClosed
	case message := <-answered:
		c.isThrown = message.Failed
		switch {
		case message.Failed:
			return nil, errThrown
		case answer == nil || message.Params == nil:
			return message.texts, nil
		}
		return message.texts, json.Unmarshal(message.Params, answer)
	}
}

// finish sends the reply, with an error as its problems.
func (c *call) finish(err error) {
	c.addError(err)
	c.reply.ID = c.request.ID
	c.conn.send(c.reply, c.texts) // If Node has gone, nobody wants it.
}
