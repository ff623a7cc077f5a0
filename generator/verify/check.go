package verify

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/terraform"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// take plans and applies one step of each lane.
func (b *batch) take(ctx context.Context, lanes []*lane, round int) error {
	var names []string
	refresh := false
	for _, l := range lanes {
		if l.at = l.steps[round]; l.at.drifts {
			l.state, refresh = l.first, true
		}
		if !slices.Contains(names, l.at.check) {
			names = append(names, l.at.check)
		}
	}
	b.announce(lanes, strings.Join(names, ", "))
	lanes, actions, err := b.plan(ctx, lanes, fmt.Sprint("-refresh=", refresh))
	if err != nil {
		return err
	}
	saved := b.savedPlan(ctx)
	for _, l := range lanes {
		switch action := actions[l.address()]; {
		case l.at.actions == nil || slices.Contains(l.at.actions, action):
		case action == "" && l.at.drifts:
			b.fail(l, l.field, "a change made on the server plans nothing", "")
		case action == "":
			b.fail(l, l.field, "the configuration has changed, but the plan is empty", "")
		default:
			b.failPlan(l, saved, l.address(), "the plan should be an update in place")
		}
	}
	b.cloud.Requests()
	if err := b.apply(ctx, lanes); err != nil {
		return err
	}
	writes := b.cloud.Writes()
	for _, l := range alive(lanes) {
		if round == 0 {
			l.first = l.state
		}
		if l.at.sends {
			b.checkSent(l, writes)
		}
		if l.hasSecret() && !l.failed {
			b.checkStored(l)
		}
	}
	return saved.err
}

// checkSent looks for a change in the requests. That it is stored is shown by the next plan, unless
// the field is never read; then its value must be in one of them.
func (b *batch) checkSent(l *lane, writes []*fake.Request) {
	var own strings.Builder
	id := mapping.LastSegment(mapping.Text(l.attributes()["id"]))
	for _, req := range writes {
		body, _ := json.Marshal(req.Body) // it came from JSON
		if text := fmt.Sprint(req.Path, req.Query, string(body)); strings.Contains(text, l.label) || strings.Contains(req.Path, "/"+id) {
			own.WriteString(text)
		}
	}
	if own.Len() == 0 {
		b.fail(l, l.field, "the apply succeeded, but no request reached the server", "")
	} else if f := l.field; f != nil && unread(l.Resource, f) && f.API != "" && !l.hooked(f) {
		if value, isText := synth.Get(l.at.config, f).(string); isText && !strings.Contains(own.String(), value) {
			b.fail(l, f, "the new value is in none of the requests", "")
		}
	}
}

var notHeld = regexp.MustCompile(`the server does not hold what was planned for (.+?) of `)

// checkWarnings reports each field that the provider has found to differ on the server after an apply.
// The lane goes on, as its next plan shows what the difference costs.
func (b *batch) checkWarnings(lanes []*lane, warnings []terraform.Error) {
	for _, w := range warnings {
		match, l := notHeld.FindStringSubmatch(w.Message), owner(lanes, w.Address+" "+w.File)
		if match == nil || l == nil {
			continue
		}
		// An example has objects of other types too.
		if !strings.HasPrefix(w.Address, l.Resource.Type+".") {
			b.report(l, nil, w.Address+": "+match[0]+"it", "")
			continue
		}
		for address := range strings.SplitSeq(match[1], ", ") {
			f := model.At(l.Resource.Fields, itemIndex.ReplaceAllString(address, ""))
			b.report(l, f, "after the apply, the server does not hold what was planned", "")
		}
	}
}

func (l *lane) hooked(f *model.Field) bool {
	r := l.Resource
	expands := func(at *model.Field) bool { return r.HookIn(&at.Expand) != nil }
	return r.HookIn(&r.Table.Mapping.Encoder, &r.Table.Mapping.UpdateEncoder) != nil || outwards(f, expands)
}

// attributes returns the lane's object in state.
func (l *lane) attributes() mapping.Object {
	var entry struct {
		Instances []struct{ Attributes mapping.Object }
	}
	if len(l.state) == 0 {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(string(l.state[0])))
	if decoder.UseNumber(); decoder.Decode(&entry) != nil || len(entry.Instances) == 0 {
		return nil
	}
	return entry.Instances[0].Attributes
}

// wantEmpty checks that the lanes plan nothing.
func (b *batch) wantEmpty(ctx context.Context, lanes []*lane, stage, complaint string, args ...string) error {
	if len(lanes) == 0 {
		return nil
	}
	b.announce(lanes, stage)
	lanes, actions, err := b.plan(ctx, lanes, args...)
	saved := b.savedPlan(ctx)
	for _, address := range slices.Sorted(maps.Keys(actions)) {
		b.failPlan(owner(lanes, address), saved, address, complaint)
	}
	if err != nil {
		return err
	}
	return saved.err
}

// destroy deletes the objects. With the state from before, a refresh must then find them gone.
func (b *batch) destroy(ctx context.Context, lanes []*lane) error {
	if len(lanes) == 0 {
		return nil
	}
	before := map[*lane][]json.RawMessage{}
	for _, l := range lanes {
		l.at, before[l] = &step{check: "destroy", hcl: l.at.hcl, pos: l.at.pos}, l.state
	}
	b.announce(lanes, "destroy")
	lanes, _, err := b.plan(ctx, lanes, "-destroy", "-refresh=false")
	if err == nil {
		err = b.apply(ctx, lanes)
	}
	lanes = slices.DeleteFunc(alive(lanes), func(l *lane) bool {
		table := l.Resource.Table
		l.state = before[l]
		return l.last().config == nil || table.Delete.Method == "" || table.ExcludeRead || l.attributes()[table.DeletionPolicy] == "ABANDON"
	})
	if err != nil || len(lanes) == 0 {
		return err
	}
	b.announce(lanes, "gone")
	lanes, actions, err := b.plan(ctx, lanes)
	for _, l := range lanes {
		if actions[l.address()] != "create" {
			b.fail(l, nil, "the object was destroyed, but a refresh still finds it", "")
		}
	}
	return err
}
