package against

import (
	"context"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/verify/plugin"
)

// side is one provider in one case, with its own server and state.
type side struct {
	// name is "ours" or "theirs".
	name     string
	provider *plugin.Provider
	server   *fake.Server
	// objects has the state, by address. handed has the same objects as the other provider has read them.
	objects, handed map[string]*plugin.Object
	values          values
	// refreshes has the method and address of each request that a refresh has made.
	refreshes map[string]bool

	// These hold what the latest stage gave.
	config   plugin.Config
	plan     *plugin.Plan
	requests []*request
	err      error
}

func (w *worker) newSide(name string, provider *plugin.Provider) *side {
	return &side{
		name: name, provider: provider, server: w.Blueprint.NewServer(),
		objects: map[string]*plugin.Object{}, handed: map[string]*plugin.Object{},
		values: values{}, refreshes: map[string]bool{},
	}
}

// evaluate works out an item's configuration for a provider, from this side's values.
func (s *side) evaluate(provider *plugin.Provider, it *item) (plugin.Config, error) {
	v, err := provider.Of(it.Type).Decode(it.body, s.values.scope())
	return plugin.Config{Value: v, Ignored: it.ignored}, err
}

func (s *side) store(it *item, o *plugin.Object) {
	s.objects[it.address] = o
	if o != nil {
		s.values[it.address] = o.Value
	}
}

func (s *side) planItem(ctx context.Context, it *item) (err error) {
	s.plan, err = s.provider.Plan(ctx, it.Type, s.objects[it.address], s.config)
	return err
}

func (s *side) apply(ctx context.Context, it *item) error {
	o, err := s.provider.Apply(ctx, it.Type, s.plan)
	s.store(it, o)
	delete(s.handed, it.address)
	return err
}

func (s *side) refresh(ctx context.Context, it *item) error {
	o, err := s.provider.Refresh(ctx, it.Type, s.objects[it.address])
	s.store(it, o)
	return err
}

// planHanded has the other provider plan an item from this side's state.
func (s *side) planHanded(ctx context.Context, other *plugin.Provider, it *item) (*plugin.Plan, error) {
	config, err := s.evaluate(other, it)
	if err != nil {
		return nil, err
	}
	return other.Plan(ctx, it.Type, s.handed[it.address], config)
}

// handOver has the other provider open and refresh an object of this side's.
func (s *side) handOver(ctx context.Context, other *plugin.Provider, it *item) error {
	o, err := other.Open(ctx, it.Type, s.objects[it.address])
	if err == nil {
		o, err = other.Refresh(ctx, it.Type, o)
	}
	s.handed[it.address] = o
	return err
}
