package verify

import (
	"archive/zip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file tries write-only twins: x_wo, whose value must reach the server and be kept nowhere, and
// x_wo_version, which says when to send it again.

// firstWithWriteOnly is the first Terraform, and the first OpenTofu, that has write-only attributes.
var firstWithWriteOnly = version.Must(version.NewVersion("1.11"))

// writeOnlyCases has a test case for each write-only twin, or a note if the binary is too old for them.
func (r *run) writeOnlyCases(ctx context.Context, s *suite) ([]*testCase, error) {
	var twins []*model.Field
	for f := range model.Walk(s.Resource.Fields) {
		skipped := selfOrParent(f, func(at *model.Field) bool { return s.advice[at].Skip != "" })
		if f.WriteOnly && f.Settable() && !skipped && s.advice[plainOf(s.Resource, f)].Skip == "" {
			twins = append(twins, f)
		}
	}
	if len(twins) == 0 || !s.runnable() || s.Resource.IAMOnly {
		return nil, nil
	}
	have, err := terraform.Version(ctx, r.binary)
	if err != nil {
		return nil, err
	}
	var cases []*testCase
	for _, twin := range twins {
		if have.Core().LessThan(firstWithWriteOnly) {
			s.note("%s is not tried: write-only attributes need Terraform or OpenTofu %s or later, and this is %s",
				twin.Path(), firstWithWriteOnly.Original(), have)
		} else if tc := s.writeOnlyCase(twin); tc != nil {
			cases = append(cases, tc)
		}
	}
	return cases, nil
}

// plainOf returns the field that a twin stands in for.
func plainOf(r *model.Resource, twin *model.Field) *model.Field {
	return model.At(r.Fields, strings.TrimSuffix(twin.Path(), "_wo"))
}

// writeOnlyCase creates and imports an object with a twin, and then sends a new value with a new version.
func (s *suite) writeOnlyCase(twin *model.Field) *testCase {
	tc, m := s.newCase(twin)
	first, ok := m.With(tc.isolate(m, s.minimalConfig(m)), twin)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", twin.Path())
		return nil
	}
	first = s.withAdvice(m, first, twin)
	tc.create("create write-only", first)
	tc.last().sends, tc.imports, s.changedFields[twin] = true, importable(s.Resource), true

	next, bumped := m.Changed(first, model.At(s.Resource.Fields, twin.Path()+"_version"))
	next, changed := m.Changed(next, twin)
	if !bumped || !changed {
		s.note("%s is not changed: it has only one valid value", twin.Path())
		return tc
	}
	action := "replace"
	if inPlace(s.Resource, first, next) {
		action = "update"
	}
	tc.steps = append(tc.steps, &step{check: "change write-only", config: next, hcl: tc.hcl(next), actions: []string{action}, sends: true})
	return tc
}

func (tc *testCase) hasSecret() bool { return tc.field != nil && tc.field.WriteOnly }

// spellings lists a step's secret as it may be stored. A value that is too short to search for has none.
func (tc *testCase) spellings(st *step) []string {
	const shortest = 8
	secret := mapping.Text(synth.Get(st.config, tc.field))
	if len(secret) < shortest {
		return nil
	}
	quoted, _ := json.Marshal(secret) // text always encodes
	return []string{secret, string(quoted[1 : len(quoted)-1]), base64.StdEncoding.EncodeToString([]byte(secret))}
}

func holdsAny(text string, secrets []string) bool {
	return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(text, secret) })
}

// checkStored fails a test case whose new secret the server has not kept, as when a mask leaves it out.
func (b *batch) checkStored(tc *testCase) {
	secrets := tc.spellings(tc.current)
	if secrets == nil || tc.hooked(tc.field) {
		return
	}
	var stored []byte
	b.server.Edit(func(store fake.Store) { stored, _ = json.Marshal(store) }) // it came from JSON
	if !holdsAny(string(stored), secrets) {
		b.fail(tc, tc.field, "the new value was sent, but the server does not hold it", "")
	}
}

// checkState fails the test cases that have a secret in their state or private state.
func (b *batch) checkState(cases []*testCase) {
	for _, tc := range passing(cases) {
		if !tc.hasSecret() || len(tc.state) == 0 {
			continue
		}
		// A value that cannot be searched for still shows in the field that the server's answer is read into.
		read := !mapping.IsEmpty(synth.Get(tc.attributes(), plainOf(tc.Resource, tc.field)))
		switch secrets := tc.secrets(nil); {
		case read || holdsAny(string(tc.state[0]), secrets):
			b.fail(tc, tc.field, "the write-only value is in the state", "")
		case holdsAny(privateIn(tc.state[0]), secrets):
			b.fail(tc, tc.field, "the write-only value is in the private state", "")
		}
	}
}

// secrets lists the spellings of all the test case's secrets, but for those that other test cases write too.
func (tc *testCase) secrets(others []*testCase) (all []string) {
	for _, st := range tc.steps {
		secrets := tc.spellings(st)
		shared := slices.ContainsFunc(others, func(other *testCase) bool {
			return other.label != tc.label && slices.ContainsFunc(other.steps, func(st *step) bool { return holdsAny(st.hcl, secrets) })
		})
		if !shared {
			all = append(all, secrets...)
		}
	}
	return all
}

// privateIn returns the private state in a state file or in one of its resources, which has it in base64.
func privateIn(state []byte) string {
	type resource struct{ Instances []struct{ Private []byte } }
	var whole struct {
		resource
		Resources []resource
	}
	_ = json.Unmarshal(state, &whole) // what is not a state has no private state
	var private strings.Builder
	for _, r := range append(whole.Resources, whole.resource) {
		for _, instance := range r.Instances {
			private.Write(instance.Private)
		}
	}
	return private.String()
}

// checkPlan fails the test cases that have a secret in the saved plan.
func (b *batch) checkPlan(cases []*testCase) error {
	if !slices.ContainsFunc(cases, (*testCase).hasSecret) {
		return nil
	}
	text, err := planContents(filepath.Join(b.tf.Dir, terraform.PlanFile))
	if err != nil {
		return fmt.Errorf("reading the saved plan: %w", err)
	}
	for _, tc := range cases {
		if tc.hasSecret() && holdsAny(text, tc.secrets(cases)) {
			b.fail(tc, tc.field, "the write-only value is in the saved plan", "")
		}
	}
	return nil
}

// planContents returns a plan file's changes, and its states from before and after the refresh. It leaves
// out the copy of the configuration, where verify itself has written the secret.
func planContents(file string) (string, error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = archive.Close() }() // only read
	var text strings.Builder
	for _, entry := range archive.File {
		if strings.HasPrefix(entry.Name, "tfconfig/") {
			continue
		}
		data, err := fs.ReadFile(archive, entry.Name)
		if err != nil {
			return "", err
		}
		text.Write(data)
		text.WriteString(privateIn(data))
	}
	return text.String(), nil
}
