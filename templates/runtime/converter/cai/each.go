package cai

import (
	"cmp"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls work for 0 to n-1 on every core, and returns the error with the lowest index.
func Each(n int, work func(i int) error) error {
	errs := make([]error, n)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				errs[i] = work(i)
			}
		})
	}
	workers.Wait()
	return cmp.Or(errs...)
}
