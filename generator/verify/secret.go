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

// secretLanes has a lane for each write-only twin, or a note if the binary is too old for them.
func (r *run) secretLanes(ctx context.Context, s *subject) ([]*lane, error) {
	var twins []*model.Field
	for f := range model.Walk(s.Resource.Fields) {
		skipped := outwards(f, func(at *model.Field) bool { return s.advice[at].Skip != "" })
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
	var lanes []*lane
	for _, twin := range twins {
		if have.Core().LessThan(firstWithWriteOnly) {
			s.note("%s is not tried: write-only attributes need Terraform or OpenTofu %s or later, and this is %s",
				twin.Path(), firstWithWriteOnly.Original(), have)
		} else if l := s.secretLane(twin); l != nil {
			lanes = append(lanes, l)
		}
	}
	return lanes, nil
}

// plainOf returns the field that a twin stands in for.
func plainOf(r *model.Resource, twin *model.Field) *model.Field {
	return model.At(r.Fields, strings.TrimSuffix(twin.Path(), "_wo"))
}

// secretLane creates and imports an object with a twin, and then sends a new value with a new version.
func (s *subject) secretLane(twin *model.Field) *lane {
	l, m := s.newLane(twin)
	first, ok := m.With(l.setApart(m, s.least(m)), twin)
	if !ok {
		s.note("%s is not tried: no configuration that sets it meets the constraints", twin.Path())
		return nil
	}
	first = s.advised(m, first, twin)
	l.create("create write-only", first)
	l.last().sends, l.imports, s.touched[twin] = true, importable(s.Resource), true

	next, bumped := m.Changed(first, model.At(s.Resource.Fields, twin.Path()+"_version"))
	next, changed := m.Changed(next, twin)
	if !bumped || !changed {
		s.note("%s is not changed: it has only one valid value", twin.Path())
		return l
	}
	action := "replace"
	if inPlace(s.Resource, first, next) {
		action = "update"
	}
	l.steps = append(l.steps, &step{check: "change write-only", config: next, hcl: l.hcl(next), actions: []string{action}, sends: true})
	return l
}

func (l *lane) hasSecret() bool { return l.field != nil && l.field.WriteOnly }

// spellings lists a step's secret as it may be stored. A value that is too short to search for has none.
func (l *lane) spellings(st *step) []string {
	const shortest = 8
	secret := mapping.Text(synth.Get(st.config, l.field))
	if len(secret) < shortest {
		return nil
	}
	quoted, _ := json.Marshal(secret) // text always encodes
	return []string{secret, string(quoted[1 : len(quoted)-1]), base64.StdEncoding.EncodeToString([]byte(secret))}
}

func holdsAny(text string, secrets []string) bool {
	return slices.ContainsFunc(secrets, func(secret string) bool { return strings.Contains(text, secret) })
}

// checkStored fails a lane whose new secret the server has not kept, as when a mask leaves it out.
func (b *batch) checkStored(l *lane) {
	secrets := l.spellings(l.at)
	if secrets == nil || l.hooked(l.field) {
		return
	}
	var stored []byte
	b.cloud.Edit(func(store fake.Store) { stored, _ = json.Marshal(store) }) // it came from JSON
	if !holdsAny(string(stored), secrets) {
		b.fail(l, l.field, "the new value was sent, but the server does not hold it", "")
	}
}

// checkState fails the lanes that have a secret in their state or private state.
func (b *batch) checkState(lanes []*lane) {
	for _, l := range alive(lanes) {
		if !l.hasSecret() || len(l.state) == 0 {
			continue
		}
		// A value that cannot be searched for still shows in the field that the server's answer is read into.
		read := !mapping.IsEmpty(synth.Get(l.attributes(), plainOf(l.Resource, l.field)))
		switch secrets := l.secrets(nil); {
		case read || holdsAny(string(l.state[0]), secrets):
			b.fail(l, l.field, "the write-only value is in the state", "")
		case holdsAny(privateIn(l.state[0]), secrets):
			b.fail(l, l.field, "the write-only value is in the private state", "")
		}
	}
}

// secrets lists the spellings of all the lane's secrets, but for those that other lanes write too.
func (l *lane) secrets(others []*lane) (all []string) {
	for _, st := range l.steps {
		secrets := l.spellings(st)
		shared := slices.ContainsFunc(others, func(other *lane) bool {
			return other.label != l.label && slices.ContainsFunc(other.steps, func(st *step) bool { return holdsAny(st.hcl, secrets) })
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

// checkPlan fails the lanes that have a secret in the saved plan.
func (b *batch) checkPlan(lanes []*lane) error {
	if !slices.ContainsFunc(lanes, (*lane).hasSecret) {
		return nil
	}
	text, err := planContents(filepath.Join(b.tf.Dir, terraform.PlanFile))
	if err != nil {
		return fmt.Errorf("reading the saved plan: %w", err)
	}
	for _, l := range lanes {
		if l.hasSecret() && holdsAny(text, l.secrets(lanes)) {
			b.fail(l, l.field, "the write-only value is in the saved plan", "")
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
