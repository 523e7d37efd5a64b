package graph

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// MaxFileSize is the size of the largest file that is read. The largest real sources have about 10 MB.
const MaxFileSize = 256 << 20

const byteOrderMark = "\uFEFF"

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MB", MaxFileSize>>20)

// ReadText returns a file's text as the parser wants it.
func ReadText(path string) ([]byte, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return decode(data)
}

// decode gives the text that Node would run, with "\n" for "\r\n" so that a
// bundle is the same whichever way its sources were checked out.
func decode(data []byte) ([]byte, error) {
	switch {
	case len(data) > MaxFileSize:
		return nil, errTooLarge
	case bytes.HasPrefix(data, []byte("\xFF\xFE")) || bytes.HasPrefix(data, []byte("\xFE\xFF")) || len(data) > 1 && (data[0] == 0 || data[1] == 0):
		return nil, errors.New("it is encoded as UTF-16; save it as UTF-8")
	}
	text := bytes.TrimPrefix(data, []byte(byteOrderMark))
	if !utf8.Valid(text) {
		text, _ = unicode.UTF8.NewDecoder().Bytes(text) // As in Node, each broken sequence becomes one U+FFFD.
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)))
	}
	return slices.Grow(text, 1), nil
}
