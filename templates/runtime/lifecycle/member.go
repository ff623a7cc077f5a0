package lifecycle

import (
	"cmp"
	"context"
	"strings"
	"sync"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

const (
	// readsBeforeListing keeps a small configuration from listing a large collection.
	readsBeforeListing = 10
	listingLife        = 30 * time.Second
)

// collection remembers one listing, and how many members have been read without it.
type collection struct {
	mu      sync.Mutex
	reads   int
	listed  time.Time
	members map[string]mapping.Object
}

// ReadMember sends a GET for COLLECTION/NAME. A refresh of many members of one collection lists it
// once instead. A member that the listing lacks, or a listing that fails, falls back on the GET.
func (r *Run) ReadMember(ctx context.Context, req *rest.Request) (mapping.Object, error) {
	name := mapping.LastSegment(req.URL)
	if !r.Refreshing || strings.Contains(req.URL, "?") {
		return r.Provider.Client.Do(ctx, req)
	}
	list := *req
	list.URL = strings.TrimSuffix(req.URL, "/"+name)
	entry, _ := r.Provider.collections.LoadOrStore(list.URL, &collection{})
	c := entry.(*collection)

	c.mu.Lock()
	c.reads++
	if c.reads > readsBeforeListing && time.Since(c.listed) > listingLife {
		c.members = r.members(ctx, list)
		c.listed = time.Now()
	}
	member := c.members[name]
	c.mu.Unlock()
	if len(member) == 0 {
		return r.Provider.Client.Do(ctx, req)
	}
	return mapping.Copy(member), nil
}

// members lists a collection by name, as far as it can.
func (r *Run) members(ctx context.Context, list rest.Request) map[string]mapping.Object {
	const enoughPages = 10
	list.Abort = []rest.RetryHook{func(*rest.Error) bool { return true }}
	nameKey := "name"
	if f := r.Resource.OwnName(); r.Resource.ListReads && f != nil {
		nameKey = cmp.Or(f.ReadPath(), nameKey)
	}
	read := r.listPage(func(p *page) []any { return r.pageItems(&Listing{Key: mapping.LastSegment(list.URL)}, p) })
	members, pages := map[string]mapping.Object{}, 0
	for p, err := range r.walk(ctx, &list, read) {
		if err != nil {
			break
		}
		for _, item := range p.items {
			members[mapping.LastSegment(mapping.Text(mapping.Dig(item, nameKey)))] = mapping.AsObject(item)
		}
		pages++
		if pages == enoughPages {
			break
		}
	}
	return members
}
