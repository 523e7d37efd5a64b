package parallel

import (
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines of [Each] that work beside the one which every build has.
var helpers = struct {
	*sync.Cond
	count int
}{Cond: sync.NewCond(new(sync.Mutex))}

func addHelpers(count int) {
	helpers.L.Lock()
	defer helpers.L.Unlock()
	helpers.count += count
	if count < 0 {
		helpers.Broadcast()
	}
}

// waitForCore waits until the helpers leave the nth core idle. Core 0 never is.
func waitForCore(n int) {
	helpers.L.Lock()
	defer helpers.L.Unlock()
	for helpers.count >= n {
		helpers.Wait()
	}
}

// WhenIdle calls do for each i below count, on the cores that serial work
// leaves idle, until stop is called. It only does ahead of time what is done on
// demand otherwise, so it swallows a panic: the later call panics again, where that is reported.
func WhenIdle(count int, do func(i int)) (stop func()) {
	var next atomic.Int64
	for core := 1; core < Workers(); core++ {
		go func() {
			defer func() { _ = recover() }()
			for {
				waitForCore(core)
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				do(i)
			}
		}()
	}
	return func() { next.Store(int64(count)) }
}
