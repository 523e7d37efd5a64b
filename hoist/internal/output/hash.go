package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/base32"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"io"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/feopack-flat/feopack-flat/hoist/internal/parallel"
)

// HashCharacters names the alphabet of hashes.
type HashCharacters string

// The alphabets. The default has one letter case, because some file systems have only one.
const (
	Base32 HashCharacters = ""
	Base36 HashCharacters = "base36"
	Base64 HashCharacters = "base64"
	Hex    HashCharacters = "hex"
)

type digest = [sha256.Size]byte

// encode returns at least maxHashLength characters.
func (h HashCharacters) encode(sum digest) string {
	switch h {
	case Hex:
		return hex.EncodeToString(sum[:])
	case Base64:
		return base64.RawURLEncoding.EncodeToString(sum[:])
	case Base36:
		digits := strings.Repeat("0", maxHashLength) + new(big.Int).SetBytes(sum[:]).Text(36)
		return digits[len(digits)-maxHashLength:]
	}
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:]))
}

// A hashNode is a chunk whose name has a hash.
type hashNode struct {
	chunk *Chunk
	// own covers its text, with zeros for the placeholders, and mentions holds their chunks in turn.
	own      digest
	mentions []*hashNode
	// index and low are Tarjan's numbers; 0 is a node that has not been met.
	index, low int
}

// hash replaces the placeholders in all names and code. A hash covers the file's
// final text, and so the hashes in that. Files that name each other are hashed together.
func (b *Bundle) hash() error {
	if len(b.placeholders.owners) > 0 {
		extras, err := ask(b.options.Hooks.AugmentHash, b.Chunks, "")
		if err != nil {
			return err
		}
		for i, c := range b.Chunks {
			c.AugmentHash([]byte(extras[i]))
		}
		eachComponent(b.hashNodes(), b.hashComponent)
	}
	parallel.Each(len(b.Chunks), func(_, i int) {
		c := b.Chunks[i]
		c.Code = c.text.Pieces()
		for i := 0; len(b.placeholders.owners) > 0 && i < len(c.Code); i++ {
			c.Code[i] = b.placeholders.fill(c.Code[i])
		}
	})
	return nil
}

func (b *Bundle) hashNodes() (nodes []*hashNode) {
	nodeOf := map[*Chunk]*hashNode{}
	for _, c := range b.placeholders.owners {
		nodeOf[c] = &hashNode{chunk: c}
	}
	for _, c := range b.Chunks {
		if nodeOf[c] != nil {
			nodes = append(nodes, nodeOf[c])
		}
	}
	parallel.Each(len(nodes), func(_, i int) {
		node, hash := nodes[i], sha256.New()
		// The comment that leads to the map is added later.
		fmt.Fprintln(hash, b.options.Sourcemap, node.chunk.names.MapPattern, node.chunk.extra)
		for _, piece := range node.chunk.text.Pieces() {
			done := 0
			for start, placeholder := range b.placeholders.in(piece) {
				hash.Write(piece[done:start])
				hash.Write(make([]byte, len(placeholder)))
				node.mentions, done = append(node.mentions, nodeOf[b.placeholders.owners[string(placeholder)]]), start+len(placeholder)
			}
			hash.Write(piece[done:])
		}
		hash.Sum(node.own[:0])
	})
	return nodes
}

// hashComponent names files that mention each other. All others that they mention have their hashes.
func (b *Bundle) hashComponent(nodes []*hashNode) {
	sums := make([]digest, len(nodes))
	for i, node := range nodes {
		hash := sha256.New()
		hash.Write(node.own[:])
		for _, other := range node.mentions {
			hash.Write(other.own[:])
			io.WriteString(hash, other.chunk.hash)
		}
		hash.Sum(sums[i][:0])
	}
	// Sorting keeps the order in which the files were met out of it.
	shared := sha256.New()
	for _, sum := range slices.SortedFunc(slices.Values(sums), func(x, y digest) int { return bytes.Compare(x[:], y[:]) }) {
		shared.Write(sum[:])
	}
	all := shared.Sum(nil)
	for i, node := range nodes {
		b.setHash(node.chunk, slices.Concat(all, sums[i][:]))
	}
}

// setHash gives a chunk its final name. Files with the same name and text differ by a count.
func (b *Bundle) setHash(c *Chunk, data []byte) {
	name := func(count int) string {
		c.hash = b.options.HashCharacters.encode(sha256.Sum256(strconv.AppendInt(slices.Clip(data), int64(count), 10)))
		return b.Fill(c.Name)
	}
	first := strings.ToLower(name(0))
	for c.FileName = name(0); b.isTaken(c.FileName); {
		b.uses[first]++
		c.FileName = name(b.uses[first])
	}
	b.claim(c.FileName)
}

// eachComponent calls visit with each strongly connected component, after
// those that it mentions. It is a loop, since a chain of files can be very long.
func eachComponent(nodes []*hashNode, visit func([]*hashNode)) {
	const closed = math.MaxInt
	type frame struct {
		node *hashNode
		next int
	}
	var open []*hashNode
	var stack []frame
	enter := func(node *hashNode) {
		open, stack = append(open, node), append(stack, frame{node: node})
		node.index, node.low = len(open), len(open)
	}
	for _, root := range nodes {
		if root.index == 0 {
			enter(root)
		}
		for len(stack) > 0 {
			top := &stack[len(stack)-1]
			node := top.node
			if top.next < len(node.mentions) {
				if other := node.mentions[top.next]; other.index == 0 {
					enter(other)
				} else {
					node.low, top.next = min(node.low, other.low), top.next+1
				}
				continue
			}
			stack = stack[:len(stack)-1]
			if node.low == node.index {
				members := open[node.index-1:]
				open = open[:node.index-1]
				for _, member := range members {
					member.low = closed
				}
				visit(members)
			}
		}
	}
}
