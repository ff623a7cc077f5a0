package learn

import (
	"net/http"
	"time"
)

// This file keeps a server that is slow to show an update from being taken for one that ignores it.

const (
	// patience is how long an update that seems to be ignored is watched.
	patience = 2 * time.Second
	// longPatience is for a server that has said it will do the work later. A provider waits as long.
	longPatience = 20 * time.Second
	pause        = 100 * time.Millisecond
)

// allowForLag follows an update that should have changed the field. If it has not, it waits, once for each
// field. A change that comes late makes every later update wait for its own.
func (p *probe) allowForLag(s *specimen, update *exchange, before any) {
	hasChanged := func() bool { return !sameItems(valueIn(s.held, p.field), before) }
	if hasChanged() {
		p.showsUpdates = true
		return
	}
	// Only a field that a create has set can be found immutable. For others, one prompt update is proof enough.
	if p.hasWaited || p.showsUpdates && !p.atCreate {
		return
	}
	p.hasWaited = true
	limit, start := patience, time.Now()
	if update.Status == http.StatusAccepted {
		limit = longPatience
	}
	if p.lookUntil(s, update, limit, hasChanged) {
		p.showsUpdates = true
		p.lag = max(p.lag, 2*time.Since(start))
	}
}

// lookUntil reads an object again and again, and reports whether something has become true in time.
func (l *learner) lookUntil(s *specimen, write *exchange, limit time.Duration, done func() bool) bool {
	for start := time.Now(); !done(); l.look(s, write) {
		if l.err != nil || time.Since(start) > limit {
			return false
		}
		time.Sleep(pause)
	}
	return true
}
