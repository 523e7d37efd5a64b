package graph

import "sync"

// A queue hands tasks to the workers, and knows when no more can come.
type queue struct {
	mutex   sync.Mutex
	changed sync.Cond
	tasks   []*task
	// unfinished counts the work that may yet add tasks: those that are queued
	// or being loaded, and imports that wait for a plugin.
	unfinished int
}

func newQueue() *queue {
	q := new(queue)
	q.changed.L = &q.mutex
	return q
}

// push adds a task. Whoever pops it calls done after loading it.
func (q *queue) push(t *task) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.tasks = append(q.tasks, t)
	q.unfinished++
	q.changed.Signal()
}

// pop waits for a task. It returns nil when no more can come.
func (q *queue) pop() *task {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	for len(q.tasks) == 0 {
		if q.unfinished == 0 {
			return nil
		}
		q.changed.Wait()
	}
	t := q.tasks[0]
	q.tasks = q.tasks[1:]
	return t
}

func (q *queue) done() {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.unfinished--
	if q.unfinished == 0 {
		q.changed.Broadcast()
	}
}

// background runs work on a goroutine of its own, and keeps the queue open meanwhile.
func (q *queue) background(work func()) {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	q.unfinished++
	go func() {
		defer q.done()
		work()
	}()
}
