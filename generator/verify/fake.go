package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/cloud"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file has all that depends on the server being a fake: starting it, looking inside it, and relying
// on its habits. The other checks see the server only through Terraform.

// prepareFake reads what the run's fakes are made from, and records what will judge each suite.
func (r *run) prepareFake(ctx context.Context, needed selection, suites []*suite) error {
	r.blueprint = &cloud.Blueprint{}
	if err := r.blueprint.Add(ctx, needed.session.Project, r.downstream, needed.model); err != nil {
		return err
	}
	for _, s := range suites {
		s.Judge = r.blueprint.Judge(s.Resource)
	}
	return nil
}

// startFake starts an empty fake, and points a workspace at it.
func (b *batch) startFake(dir string) error {
	server, err := b.blueprint.Start(0)
	if err != nil {
		return err
	}
	b.server = server
	// A request for any other host goes to the fake, which refuses it.
	env := append(server.Env(), "HTTPS_PROXY="+server.Address, "HTTP_PROXY="+server.Address)
	b.tf = &terraform.Workspace{Binary: b.binary, Dir: dir, Providers: b.providers, Namespace: b.downstream.Namespace, Env: env}
	return nil
}

// applyAndInspectFake applies the saved plan, and then checks what the fake was sent and what it holds.
func (b *batch) applyAndInspectFake(ctx context.Context, cases []*testCase) error {
	b.server.Requests() // reading the log empties it
	if err := b.apply(ctx, cases); err != nil {
		return err
	}
	writes := b.server.Writes()
	for _, tc := range passing(cases) {
		if tc.current.sends {
			b.checkSent(tc, writes)
		}
		if tc.isWriteOnly() && !tc.failed {
			b.checkSecretStored(tc)
		}
	}
	return nil
}

// checkSent fails a test case whose change made no request. The next plan shows that the right value
// was stored, except for a field that is never read, whose value is therefore looked for here.
func (b *batch) checkSent(tc *testCase, writes []*fake.Request) {
	requests := tc.ownRequests(writes)
	if requests == "" {
		b.fail(tc, tc.field, "the apply succeeded, but no request reached the server", "")
		return
	}
	f := tc.field
	if f == nil || f.API == "" || !neverRead(tc.Resource, f) || sentThroughHook(tc.Resource, f) {
		return
	}
	value, isText := synth.Get(tc.current.config, f).(string)
	if isText && !strings.Contains(requests, value) {
		b.fail(tc, f, "the new value is in none of the requests", "")
	}
}

// ownRequests returns, as one text, the requests that name the test case's label or its object's id.
func (tc *testCase) ownRequests(requests []*fake.Request) string {
	var own strings.Builder
	id := mapping.LastSegment(mapping.Text(tc.attributes()["id"]))
	for _, req := range requests {
		body, _ := json.Marshal(req.JSON()) // it came from JSON
		text := fmt.Sprint(req.Path, req.Query, string(body))
		if containsAny(text, append(tc.chosenIDs(), tc.label)) || strings.Contains(req.Path, "/"+id) {
			own.WriteString(text)
		}
	}
	return own.String()
}

// chosenIDs returns the values of the outputs by which an update may name the test case's object.
func (tc *testCase) chosenIDs() (ids []string) {
	for _, call := range tc.Resource.Table.Calls {
		for _, name := range mapping.Placeholders(fmt.Sprint(call.Path, call.Body)) {
			f, id := model.Named(tc.Resource.Fields, name), mapping.Text(tc.attributes()[name])
			if f != nil && f.Output && id != "" {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// checkSecretStored fails a test case whose new write-only value the server has not kept, as when a
// mask leaves it out.
func (b *batch) checkSecretStored(tc *testCase) {
	secrets := tc.secretSpellings(tc.current)
	if secrets == nil || sentThroughHook(tc.Resource, tc.field) {
		return
	}
	var stored []byte
	b.server.Edit(func(store fake.Store) { stored, _ = json.Marshal(store) }) // it came from JSON
	if !containsAny(string(stored), secrets) {
		b.fail(tc, tc.field, "the new value was sent, but the server does not hold it", "")
	}
}

var refusedPath = regexp.MustCompile(regexp.QuoteMeta(cloud.Refusal) + `([\w.]+): `)

// fieldRefusedByFake returns the field that an error names as not fitting the API's description, or nil.
func fieldRefusedByFake(r *model.Resource, message string) *model.Field {
	match := refusedPath.FindStringSubmatch(message)
	if match == nil {
		return nil
	}
	return model.AtJSON(r.Fields, strings.TrimPrefix(match[1], r.Table.RequestWrapper+"."))
}

// inOwnProject puts an object in a project that is named after its test case. In a fake, every project exists.
func (tc *testCase) inOwnProject(m synth.Maker, config synth.Config) synth.Config {
	f := model.Named(tc.Resource.Fields, "project")
	if f == nil || !f.Settable() || !synth.Addresses(tc.Resource, f) {
		return config
	}
	if holdsPath := tc.described.Paths[f.Name] != ""; holdsPath {
		return config
	}
	return m.WithValue(config, f, tc.label)
}

// withoutFakeProject drops the fake's default project from a message. With labels dropped too, it then
// reads the same as one about an object in a project of its own.
func withoutFakeProject(message string) string {
	return strings.ReplaceAll(message, "projects/"+cloud.Project+"/", "projects//")
}
