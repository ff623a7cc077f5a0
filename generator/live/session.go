// Package live makes, changes and removes objects on a real API, for learn, verify --live and sweep.
//
// A session gives each object a label that starts with the run's random prefix, and writes it to a
// journal before the request that makes it (journal.go). It sends writes only for such objects
// (object.go), makes the parents that they need (parent.go), and removes them all when it is closed
// (remove.go). What a killed run leaves is in its journal, for Sweep.
package live

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// ErrDeclined is for Options.Confirm to return if the user says no.
var ErrDeclined = errors.New("nothing was written to the API")

// Options say where a session works.
type Options struct {
	Project    *api.Project
	Downstream *api.Downstream
	// Confirm is called once for each endpoint, before the first write to it. An error prevents the write.
	Confirm func(endpoint string) error
}

// Session is one run's dealings with a real API. Its methods may be called at the same time.
type Session struct {
	// Prefix starts the label of each of the run's objects.
	Prefix string
	// Provider has the endpoints and credentials, from the provider's own environment variables.
	Provider *lifecycle.Provider

	opts Options
	// model is the session's own, since it puts functions in the tables.
	model     *model.Model
	blueprint *cloud.Blueprint
	journal   *journal

	mu        sync.Mutex
	labels    int
	objects   []*Object
	confirmed map[string]error // by endpoint
	parents   map[parentKey]func() (*Object, error)
}

// Open reads the provider's settings. It sends no request. The caller must close the session.
func Open(ctx context.Context, opts Options) (*Session, error) {
	const randomLength = 6
	s := &Session{
		Prefix: "tf" + strings.ToLower(rand.Text()[:randomLength]),
		opts:   opts, confirmed: map[string]error{}, parents: map[parentKey]func() (*Object, error){},
	}
	s.journal = newJournal(opts.Project.Root, s.Prefix)
	if err := s.Reload(ctx, opts.Project); err != nil {
		return nil, err
	}
	var err error
	s.Provider, err = connect(ctx, opts.Downstream, s.model)
	return s, err
}

// Reload takes the definitions anew, after an edit. It must not be called beside any other method.
func (s *Session) Reload(ctx context.Context, project *api.Project) error {
	d := s.opts.Downstream
	all, diags := model.Resolve(project, d.Version)
	if err := diags.Err(); err != nil {
		return err
	}
	s.opts.Project = project
	s.model = all.Filter(func(p *model.Product) bool { return p.Def.Provider == d.Provider }, nil)
	for r := range s.model.Resources() {
		installBuiltins(r)
	}
	s.blueprint = &cloud.Blueprint{}
	return s.blueprint.Add(ctx, project, d, s.model)
}

// Resource returns the session's own model of a Terraform type, or nil. Its built-in hooks can run.
func (s *Session) Resource(terraformType string) *model.Resource {
	for r := range s.model.Resources() {
		if r.Type == terraformType {
			return r
		}
	}
	return nil
}

// Endpoint returns a product's address, without any password in it.
func (s *Session) Endpoint(p *model.Product) string {
	return rest.Redact(cmp.Or(s.Provider.Endpoints[p.Table.Name], p.Table.BaseURL), nil)
}

// NewLabel returns text that no other object on the server has. No label is the start of another.
func (s *Session) NewLabel() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.labels++
	return fmt.Sprintf("%s%04d", s.Prefix, s.labels)
}

// MayWrite asks the user about a product's endpoint, unless it has done so.
func (s *Session) MayWrite(p *model.Product) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	endpoint := s.Endpoint(p)
	if _, asked := s.confirmed[endpoint]; !asked {
		s.confirmed[endpoint] = s.opts.Confirm(endpoint)
	}
	return s.confirmed[endpoint]
}

// Objects lists the run's objects that may exist, the oldest first.
func (s *Session) Objects() []*Object {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.objects)
}
