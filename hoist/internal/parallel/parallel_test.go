package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// withWorkers makes a test independent of the machine's cores.
func withWorkers(t *testing.T, count int) {
	previous := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(previous) })
}

func TestEachCallsOnceAndSharesNoWorker(t *testing.T) {
	withWorkers(t, 4)
	calls := make([]atomic.Int32, 1000)
	busy := make([]atomic.Bool, Workers())
	Each(len(calls), func(worker, i int) {
		if busy[worker].Swap(true) {
			t.Errorf("two calls overlap on worker %d", worker)
		}
		calls[i].Add(1)
		runtime.Gosched()
		busy[worker].Store(false)
	})
	for i := range calls {
		if count := calls[i].Load(); count != 1 {
			t.Errorf("item %d was done %d times", i, count)
		}
	}
}

func TestEachRaisesAPanicInTheCaller(t *testing.T) {
	withWorkers(t, 4)
	defer func() {
		if got := recover(); got != "broken" {
			t.Errorf("recovered %v, want the call's own panic", got)
		}
	}()
	Each(100, func(_, i int) {
		if i == 57 {
			panic("broken")
		}
	})
}

func TestWhenIdleWaitsForEach(t *testing.T) {
	withWorkers(t, 2)
	const items = 50
	var (
		busy    atomic.Bool
		pending sync.WaitGroup
	)
	pending.Add(items)
	ended := make(chan struct{})
	All(func() { <-ended }, func() {
		defer close(ended)
		busy.Store(true)
		WhenIdle(items, func(i int) {
			if busy.Load() {
				t.Errorf("item %d ran while the cores were in use", i)
			}
			pending.Done()
		})
		for range 100 {
			runtime.Gosched()
		}
		busy.Store(false)
	})
	pending.Wait()
}

func TestWhenIdleTakesTheCoreOfAJobThatHasEnded(t *testing.T) {
	withWorkers(t, 2)
	ran := make(chan int)
	All(func() {}, func() {
		WhenIdle(1, func(i int) { ran <- i })
		select {
		case <-ran:
		case <-time.After(time.Minute):
			t.Error("the idle work waited for the other job")
		}
	})
}
