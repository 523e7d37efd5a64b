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
	if cores.users += count; cores.users == 0 {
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
// leaves idle, until stop is called. It is for work that would be done on demand
// otherwise, so a panic only ends it: the one who needs the result meets that again.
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
