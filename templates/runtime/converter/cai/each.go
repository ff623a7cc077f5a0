package cai

import (
	"cmp"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Each calls work for 0 to n-1 on every core. It returns the error with the lowest index, so that
// the same input always gives the same message.
func Each(n int, work func(i int) error) error {
	// One item is too little work for a goroutine of its own, so each takes a share of them.
	const sharesPerCore = 16
	cores := runtime.GOMAXPROCS(0)
	share := n/(cores*sharesPerCore) + 1
	errs := make([]error, n)
	var workers errgroup.Group
	workers.SetLimit(cores)
	for start := 0; start < n; start += share {
		workers.Go(func() error {
			for i := start; i < min(start+share, n); i++ {
				errs[i] = work(i)
			}
			return nil
		})
	}
	_ = workers.Wait() // the errors are in errs
	return cmp.Or(errs...)
}
