package verify

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/internal/sample"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
)

// This file has all that depends on the server being real. Terraform and the provider reach it through a
// gateway, which holds the credentials and lets them write only to the run's own objects.

// realAPI is a run's connection to the real API.
type realAPI struct {
	session *live.Session
	gateway *live.Gateway
	// folder holds the workspaces, so that a sweep removes the state that a killed run leaves.
	folder string
}

// liveSuite makes a suite's objects for the real API.
type liveSuite struct {
	session *live.Session
	// samples have blanks in place of names and of the account's details.
	samples []sample.Sample
	// newObject returns a label of the run's, and a maker that also makes the parents which it refers to.
	newObject func() (label string, m synth.Maker)
}

func (r *run) openRealAPI(ctx context.Context) (*realAPI, error) {
	// A resource's parents need not be among those that were chosen.
	project := wholeSession(r.session).Project
	session, err := live.Open(ctx, live.Options{Project: project, Downstream: r.downstream, Confirm: r.Confirm})
	if err != nil {
		return nil, err
	}
	gateway, err := session.StartGateway(live.GatewayOptions{})
	return &realAPI{session: session, gateway: gateway}, err
}

// closeRealAPI removes whatever the run has made and Terraform has not destroyed.
func (r *run) closeRealAPI(ctx context.Context) error {
	if r.real == nil {
		return nil
	}
	r.real.gateway.Close(ctx)
	if left := len(r.real.session.Objects()); left > 0 {
		r.progress("removing the remaining objects (%d)", left)
	}
	return r.real.session.Close(ctx)
}

// workspaces returns the folder that holds the batches' own.
func (r *run) workspaces() string {
	if r.real == nil || r.Work != "" {
		return r.dir
	}
	return r.real.folder
}

// liveCases asks about each endpoint, makes the parents, and lists the test cases of a run on the real API.
func (r *run) liveCases(ctx context.Context, suites []*suite, needed selection) (cases []*testCase, err error) {
	session := r.real.session
	suites = filter(suites, (*suite).runnable)
	for _, s := range suites {
		s.Judge = cloud.Judge{Endpoint: session.Endpoint(s.Resource.Product)}
		if err := session.MayWrite(s.Resource.Product); err != nil {
			return nil, err
		}
	}
	if r.real.folder, err = session.Folder(); err != nil {
		return nil, err
	}
	for _, s := range suites {
		own, err := r.liveCasesOf(ctx, s, needed)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		cases = append(cases, own...)
	}
	return cases, nil
}

func (r *run) liveCasesOf(ctx context.Context, s *suite, needed selection) ([]*testCase, error) {
	session := r.real.session
	if err := s.takeLiveAdvice(session); err != nil {
		return nil, err
	}
	samples, err := sample.ForTests(r.session.Project, s.Resource, r.downstream.Version)
	if err != nil {
		return nil, err
	}
	var parentFailures []func() error
	s.live = &liveSuite{session: session, samples: samples, newObject: func() (string, synth.Maker) {
		label := session.NewLabel()
		r.real.gateway.Expect(label, s.Resource.Type)
		m, failure := session.Maker(ctx, s.guide(), label)
		parentFailures = append(parentFailures, failure)
		return label, m
	}}
	cases, err := r.casesOf(ctx, s, needed)
	if err != nil {
		return nil, err
	}
	for _, failure := range parentFailures {
		if err := failure(); err != nil {
			s.Checks++
			s.Failures = append(s.Failures, &Failure{Pos: s.Resource.Def.Pos, Check: "parents", Message: err.Error()})
			clear(s.changedFields)
			return nil, nil //nolint:nilerr // it is this resource's failure, and the others go on
		}
	}
	cases = filter(cases, (*testCase).isSafe)
	for _, tc := range cases {
		tc.destroys = true // only the provider can run a delete's hooks
	}
	s.Skipped = len(cases) == 0
	s.noteKeptValues()
	return cases, nil
}

// takeLiveAdvice takes the session's guide. The server judges, so what the API's description says against
// the definition is only noted.
func (s *suite) takeLiveAdvice(session *live.Session) error {
	guide, err := session.Guide(s.Resource)
	if err != nil {
		return err
	}
	for f, entry := range guide.Entries {
		// The session has chosen this field to carry the label, so it must never be removed.
		if carriesLabel := entry.Always && !s.advice[f].Always; carriesLabel {
			entry.OneWay = true
		}
		s.advice[f] = entry
	}
	s.described = guide.Described
	for _, problem := range s.described.Problems {
		s.note("the API's description disagrees, at %s: %s", problem.Pos, problem.Message)
	}
	return nil
}

// stepsOf returns an example's steps with a label in their names. The error says why it cannot be run.
func (l *liveSuite) stepsOf(example, label string) ([]sample.Step, error) {
	found := slices.IndexFunc(l.samples, func(s sample.Sample) bool { return s.Name == example })
	steps := slices.Clone(l.samples[found].Steps)
	for i, st := range steps {
		if !strings.Contains(st.HCL, sample.SuffixBlank) {
			return nil, errors.New("its names are fixed; list them under resource_id_vars")
		}
		var err error
		if steps[i].HCL, err = st.Fill(label, os.Getenv); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

// stopsExample ends an example, with a note, if an error is the gateway's refusal of one of its writes.
func (b *batch) stopsExample(tc *testCase, message string) bool {
	_, reason, refused := strings.Cut(message, live.ErrNotOwn.Error())
	if !refused || !tc.example {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	tc.failed = true
	reason, _, _ = strings.Cut(reason, "\n")
	tc.note("the %s is not finished: %v%s", tc.current.check, live.ErrNotOwn, reason)
	return true
}

// isSafe reports whether the test case's object can be told from other people's, and removed. If not,
// it leaves a note.
func (tc *testCase) isSafe() bool {
	if tc.example {
		return true // the gateway decides for each of its objects
	}
	session := tc.live.session
	refusal := session.Refusal(session.Resource(tc.Resource.Type), tc.steps[0].config)
	if refusal == nil {
		return true
	}
	delete(tc.changedFields, tc.field)
	if note := "an object is not made: " + refusal.Error(); !slices.Contains(tc.Notes, note) {
		tc.note("%s", note)
	}
	return false
}

// noteKeptValues names the fields whose removal the definition itself expects to do nothing.
func (s *suite) noteKeptValues() {
	for f := range model.Walk(s.Resource.Fields) {
		if s.changedFields[f] && f.Computed && keepsServerValue(f) && !s.Skipped {
			s.note("removing %s keeps the server's value, as it has default_from_api and no clear_on_removal", f.Path())
		}
	}
}
