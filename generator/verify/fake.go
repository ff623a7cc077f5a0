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
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/token"
)

// This file has all that depends on the server being a fake: starting it, looking inside it, and relying
// on its habits. What depends on its being real is in live.go.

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
	b.useWorkspace(dir, append(server.Env(), "HTTPS_PROXY="+server.Address, "HTTP_PROXY="+server.Address))
	return nil
}

// fakeWrites returns the address and body of each write since the last call.
func (b *batch) fakeWrites() (writes []string) {
	for _, req := range b.server.Writes() {
		body, _ := json.Marshal(req.JSON()) // it came from JSON
		writes = append(writes, fmt.Sprint("/", req.Path, " ", req.Query, " ", string(body)))
	}
	return writes
}

// fakeProvider returns settings with which verify itself can read the fake.
func (b *batch) fakeProvider() *lifecycle.Provider {
	settings := &mapping.Settings{Values: map[string]string{"project": cloud.Project, "region": cloud.Region, "zone": cloud.Zone}}
	return &lifecycle.Provider{Client: &rest.Client{Vendor: &token.API{}}, Settings: settings, Endpoints: b.server.Endpoints()}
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
	if tc.live != nil || f == nil || !f.Settable() || !synth.Addresses(tc.Resource, f) {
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
