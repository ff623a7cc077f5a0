package lifecycle

import (
	"context"
	"fmt"
	"math"
	"sync"

	"golang.org/x/sync/semaphore"
)

// locks are named read-write locks whose waits end with the context.
type locks struct{ byName sync.Map }

const (
	shared    = 1
	exclusive = math.MaxInt32
)

func (l *locks) acquire(ctx context.Context, name string, weight int64) (release func(), err error) {
	entry, _ := l.byName.LoadOrStore(name, semaphore.NewWeighted(exclusive))
	lock := entry.(*semaphore.Weighted)
	if err := lock.Acquire(ctx, weight); err != nil {
		return nil, fmt.Errorf("waiting for other changes to %s: %w", name, err)
	}
	return func() { lock.Release(weight) }, nil
}

// Lock takes a named lock for the caller alone.
func (p *Provider) Lock(ctx context.Context, name string) (release func(), err error) {
	return p.locks.acquire(ctx, name, exclusive)
}

// claimName makes two resources that want one name take turns, so that the second sees the first's
// object. It is taken before the resource's own locks.
func (r *Run) claimName(ctx context.Context) (release func(), err error) {
	return r.Provider.Lock(ctx, "the object "+r.key())
}

// locked runs a write under the resource's locks: the shared one first, then its own.
func (r *Run) locked(ctx context.Context, write func(context.Context) error) error {
	for _, lock := range []struct {
		template string
		weight   int64
	}{{r.Resource.SharedMutex, shared}, {r.Resource.Mutex, exclusive}} {
		if lock.template == "" {
			continue
		}
		release, err := r.Provider.locks.acquire(ctx, r.Scope().Render(lock.template), lock.weight)
		if err != nil {
			return err
		}
		defer release()
	}
	defer r.Provider.collections.Clear()
	return write(ctx)
}
