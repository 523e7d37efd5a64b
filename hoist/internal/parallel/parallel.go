// Package parallel spreads independent work over the cores.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers returns how many goroutines share the work.
func Workers() int { return runtime.GOMAXPROCS(0) }

// Each calls do for each i below count, and waits for them all. Calls that
// overlap have different workers below [Workers], which can index scratch
// space. A panic in a call is raised again in the caller's goroutine.
func Each(count int, do func(worker, i int)) {
	switch {
	case count == 1:
		do(0, 0)
	case count > 1:
		spread(count, min(Workers(), count), do)
	}
}

func spread(count, workers int, do func(worker, i int)) {
	var (
		next, working atomic.Int64
		failure       atomic.Pointer[any]
		group         sync.WaitGroup
	)
	work := func(worker int) {
		defer func() {
			if value := recover(); value != nil {
				failure.CompareAndSwap(nil, &value)
			}
			if working.Add(-1) > 0 { // The last one hands its core back to the caller.
				addHelpers(-1)
			}
		}()
		for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
			do(worker, i)
		}
	}
	addHelpers(workers - 1)
	working.Store(int64(workers))
	for worker := 1; worker < workers; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
	if value := failure.Load(); value != nil {
		panic(*value)
	}
}

// All runs jobs side by side, as [Each] does.
func All(jobs ...func()) { Each(len(jobs), func(_, i int) { jobs[i]() }) }
