package hoist

import (
	"math"
	"runtime"
	"runtime/metrics"
)

// release lets go of the modules' trees once their text is written for the last time.
// Lowering and minifying need about as much memory again, and can then take theirs.
func (s *sealed) release() {
	size := 0
	for i := range s.Modules {
		if m := &s.Modules[i]; m.HasText() {
			size += len(m.File.Text)
			m.Release()
		}
	}
	s.live.Release()
	if size > worthCollecting && isCollectorOff() {
		runtime.GC()
	}
}

// worthCollecting is the size of sources from which a collection costs less than the page faults that it saves.
const worthCollecting = 2 << 20

// isCollectorOff reports that nothing else will free memory, as in a one-shot build by the command.
func isCollectorOff() bool {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64() == math.MaxUint64
}
