package tfplan2cai

import (
	"strconv"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/templates/runtime/converter/cai"
)

// source loads the resources of a plan, in any order and from any goroutine.
type source struct {
	registry  cai.Registry
	unchanged bool
	blocks    map[string]written
	changes   map[string]*change
	secrets   *secrets

	mu sync.Mutex
	// targets has copies of the resources that others refer to, by address.
	targets map[string]*resource
}

// finder returns the resource at an address, with its names, or nil.
type finder func(address string) *resource

func newSource(registry cai.Registry, doc *document, opts *Options) *source {
	s := &source{
		registry: registry, unchanged: opts.ConvertUnchanged, secrets: findSecrets(doc),
		changes: map[string]*change{}, targets: map[string]*resource{},
	}
	for i := range doc.Changes {
		if c := &doc.Changes[i]; c.current() {
			s.changes[c.Address] = c
		}
	}
	s.configure(doc, opts)
	doc.text = nil
	for i := range doc.Changes {
		s.hideKeys(&doc.Changes[i], i)
	}
	return s
}

// hideKeys puts a placeholder in place of each instance key that holds a secret, as for_each accepts
// an unmarked copy of one. It is made from the change's number, so it says nothing of the key.
func (s *source) hideKeys(c *change, number int) {
	if !s.secrets.foundIn(c.Address) {
		return
	}
	c.Address = instanceKey.ReplaceAllStringFunc(c.Address, func(key string) string {
		if !strings.HasPrefix(key, `["`) || !s.secrets.foundIn(key) {
			return key
		}
		c.hasHiddenKey = true
		return `["` + cai.Placeholder(strconv.Itoa(number), "key") + `"]`
	})
}

// blockOf returns the configuration of a change's resource.
func (s *source) blockOf(c *change) written {
	if config, found := s.blocks[withoutKeys(c.Address)]; found {
		return config
	}
	return s.blocks[""]
}

// load reads a resource's change, and names the resource if it is to be converted.
func (s *source) load(r *resource, find finder) error {
	err := s.read(r)
	if r.def != nil {
		r.locate(find)
	}
	return err
}

// target is the finder for a resource that is being converted.
func (s *source) target(address string) *resource {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.lockedTarget(address)
}

func (s *source) lockedTarget(address string) *resource {
	if _, seen := s.targets[address]; !seen && s.changes[address] != nil {
		s.targets[address] = nil // a cycle of references ends here
		// An error is reported when the resource's own turn comes.
		if r := (&resource{change: s.changes[address]}); s.load(r, s.lockedTarget) == nil && r.def != nil && !r.deleted {
			s.targets[address], r.scope = r, nil
		}
	}
	return s.targets[address]
}
