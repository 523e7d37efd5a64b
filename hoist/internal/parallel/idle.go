package parallel

import (
	"sync"
	"sync/atomic"
)

// cores tells idle work whether [Each] has the cores busy.
var cores = struct {
	*sync.Cond
	users int
}{Cond: sync.NewCond(new(sync.Mutex))}

func addUsers(count int) {
	cores.L.Lock()
	defer cores.L.Unlock()
	cores.users += count
	if cores.users == 0 {
		cores.Broadcast()
	}
}

func waitForIdleCores() {
	cores.L.Lock()
	defer cores.L.Unlock()
	for cores.users > 0 {
		cores.Wait()
	}
}

// WhenIdle calls do for each i below count, on the cores that serial work
// leaves idle, until stop is called. It only does ahead of time what is done on
// demand otherwise, so it swallows a panic: the later call panics again, where that is reported.
func WhenIdle(count int, do func(i int)) (stop func()) {
	var next atomic.Int64
	for range Workers() - 1 {
		go func() {
			defer func() { _ = recover() }()
			for {
				waitForIdleCores()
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
