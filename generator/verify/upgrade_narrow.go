package verify

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
)

// No user has an object that the base could not create. So when the base fails on a made-up
// configuration, the rehearsal looks for the fields that cause that, and goes on without them.

// narrow takes those fields out of a failed test case and names them. It reports false, and the failure
// stands, if the case is not made up or the base fails even without all that is optional.
func (b *batch) narrow(ctx context.Context, tc *testCase) (bool, error) {
	first := tc.steps[0]
	if first.config == nil {
		return false, nil
	}
	olds, err := b.suites(b.Base)
	if err != nil {
		return false, err
	}
	old := olds[slices.IndexFunc(olds, func(s *suite) bool { return s.Resource.Type == tc.Resource.Type })]
	n := &narrowing{batch: b, old: old, maker: old.guide().Maker(tc.label), whole: first.config}
	optional := n.beyond(old.guide().Minimal(n.maker), old.Resource.Fields)
	if len(optional) == 0 || !n.tryWithout(ctx, optional) {
		return false, n.err
	}
	n.restoreSome(ctx, optional)

	config := n.without(n.omitted)
	var names []string
	for f := range model.Walk(old.Resource.Fields) {
		if slices.Contains(n.omitted, f) && synth.Get(config, f) == nil {
			names = append(names, f.Path())
		}
	}
	if n.err != nil || len(names) == 0 {
		return false, n.err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	tc.Failures = slices.DeleteFunc(tc.Failures, func(f *Failure) bool { return f.Check == first.check })
	tc.note("%s leaves out %s, with which the base cannot create the object", first.check, strings.Join(names, ", "))
	first.config, first.hcl, tc.failed = config, n.testCase(config).steps[0].hcl, false
	return true, nil
}

// narrowing is a search for the most of a configuration that the base can create.
type narrowing struct {
	batch *batch
	old   *suite
	maker synth.Maker
	whole synth.Config
	// omitted has the fields that the last successful try left out.
	omitted []*model.Field
	// err is set if Terraform could not be run, and ends the search.
	err error
}

// beyond lists the outermost fields that the whole configuration sets, and another does not.
func (n *narrowing) beyond(other synth.Config, fields []*model.Field) (more []*model.Field) {
	for _, f := range fields {
		if synth.Get(other, f) != nil {
			more = append(more, n.beyond(other, f.Children)...)
		} else if synth.Get(n.whole, f) != nil {
			more = append(more, f)
		}
	}
	return more
}

// restoreSome puts back what it can of omitted fields that fail together: by halves, or else the
// parts of a block.
func (n *narrowing) restoreSome(ctx context.Context, fields []*model.Field) {
	if len(fields) == 1 {
		parts := n.beyond(nil, fields[0].Children)
		if len(parts) > 0 && n.tryWithout(ctx, append(n.omittedBut(fields), parts...)) {
			n.restoreSome(ctx, parts)
		}
		return
	}
	middle := len(fields) / 2
	for _, half := range [][]*model.Field{fields[:middle], fields[middle:]} {
		if n.err == nil && !n.tryWithout(ctx, n.omittedBut(half)) {
			n.restoreSome(ctx, half)
		}
	}
}

func (n *narrowing) omittedBut(restored []*model.Field) []*model.Field {
	return slices.DeleteFunc(slices.Clone(n.omitted), func(f *model.Field) bool { return slices.Contains(restored, f) })
}

func (n *narrowing) without(fields []*model.Field) synth.Config {
	config := n.whole
	for _, f := range fields {
		if less, ok := n.maker.Without(config, f); ok {
			config = less
		}
	}
	return n.old.guide().Apply(n.maker, config, nil)
}

// testCase creates a configuration. It reports to the base's suite, whose failures are not shown.
func (n *narrowing) testCase(config synth.Config) *testCase {
	tc := &testCase{suite: n.old, label: n.maker.Label}
	tc.create("a try with fewer fields", config)
	return tc
}

// tryWithout reports whether the base creates the object without some fields, on an empty server.
func (n *narrowing) tryWithout(ctx context.Context, fields []*model.Field) bool {
	tc := n.testCase(n.without(fields))
	if n.err == nil {
		n.err = n.batch.createApart(ctx, tc)
	}
	if n.err != nil || tc.failed {
		return false
	}
	n.omitted = fields
	return true
}

// createApart has the base create one object, in a workspace and on a server of its own.
func (b *batch) createApart(ctx context.Context, tc *testCase) error {
	apart := &batch{run: b.run, name: b.name, cases: []*testCase{tc}}
	dir := filepath.Join(b.tf.Dir, "try")
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if err := apart.startFake(dir); err != nil {
		return err
	}
	defer apart.server.Close()
	apart.tf.Providers = b.oldProviders
	return apart.applyStep(ctx, apart.cases, 0)
}
