package syntax

import (
	"fmt"
	"strings"
	"testing"
)

// benchmarkUnit is library code with its types in «».
const benchmarkUnit = `
/**
 * A queue that keeps at most the given number of items.
 * @param {number} capacity
 */
export class BoundedQueue«<Item>» extends EventTarget {
	#items«: Array<Item>» = [];

	constructor(capacity«: number», { onOverflow = () => {} }«: QueueOptions<Item>» = {}) {
		super();
		if (!Number.isInteger(capacity) || capacity <= 0) {
			throw new RangeError('The capacity must be a positive integer: ' + capacity);
		}
		this.capacity = capacity;
		this.onOverflow = onOverflow;
	}

	push(...incoming«: readonly Item[]»)«: number» {
		for (let index = 0; index < incoming.length; index++) {
			// The oldest item makes room.
			if (this.#items.length === this.capacity) this.onOverflow(this.#items.shift()« as Item»);
			this.#items.push(incoming[index]);
		}
		return this.#items.filter((item)«: boolean» => item?.weight > 0.5).length;
	}
}
`

func BenchmarkParse(b *testing.B) {
	var plain strings.Builder
	for part := range strings.SplitSeq(benchmarkUnit, "»") {
		code, _, _ := strings.Cut(part, "«")
		plain.WriteString(code)
	}
	for _, language := range []struct {
		name, unit string
		options    Options
	}{{"js", plain.String(), asDetected}, {"ts", withoutMarks(benchmarkUnit), asTS}} {
		for _, units := range []int{1, 20, 5000} {
			var src []byte
			for i := range units {
				src = append(src, strings.ReplaceAll(language.unit, "Queue", fmt.Sprint("Queue", i))...)
			}
			src = append(src, 0)[:len(src)]
			b.Run(fmt.Sprintf("%s/classes=%d", language.name, units), func(b *testing.B) {
				b.SetBytes(int64(len(src)))
				b.ReportAllocs()
				var parser Parser
				for b.Loop() {
					if _, err := parser.Parse(src, language.options); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
