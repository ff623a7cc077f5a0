package cloud

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Trial is a value that brings out a quirk, which the field's usual values would not.
type Trial struct {
	Field *model.Field
	// Edit takes a configuration that sets the field. It reports false if the field allows no such value.
	Edit func(m synth.Maker, config synth.Config) (synth.Config, bool)
}

// Trials lists what to try for a resource's quirks.
func (b *Blueprint) Trials(r *model.Resource) (trials []Trial) {
	behaviour := generic.Behaviour(b.productOf(r).quirks[r.Name])
	if r.IAMOnly || len(behaviour) == 0 {
		return nil
	}
	for f := range model.Walk(r.Fields) {
		if path := generic.JSONPath(f); path != "" && synth.Ordinary(r, f) {
			trials = append(trials, fieldTrials(r, f, behaviour.Of(path), behaviour.Whole())...)
		}
	}
	return trials
}

func fieldTrials(r *model.Resource, f *model.Field, own generic.Behaviour, whole generic.Quirk) (trials []Trial) {
	// An order shows only with two items.
	if own.Joined().Reverse {
		longer := func(m synth.Maker, config synth.Config) (synth.Config, bool) { return m.Changed(config, f) }
		trials = append(trials, Trial{f, longer})
	}
	if zero := tellingZero(r, f, own.Joined(), whole); zero != nil {
		withZero := func(m synth.Maker, config synth.Config) (synth.Config, bool) {
			return m.WithValue(config, f, zero), true
		}
		trials = append(trials, Trial{f, withZero})
	}
	if cmp.Or(f.Elem, f.Kind) != mapping.String {
		return trials
	}
	if own.Joined().Case == "lower" {
		trials = append(trials, textTrial(f, withCapital))
	}
	// A fixed name would not be the test's own.
	if synth.Addresses(r, f) {
		return trials
	}
	for _, q := range own {
		for _, sent := range slices.Sorted(maps.Keys(q.Respell)) {
			trials = append(trials, textTrial(f, func(string) string { return sent }))
		}
	}
	return trials
}

// tellingZero returns false or 0 if the server holds that when it is sent, and something else when it is not.
func tellingZero(r *model.Resource, f *model.Field, own, whole generic.Quirk) any {
	filledIn := own.Chosen || !slices.Contains([]string{"", "0", "false"}, fake.AsText(own.Default))
	// Google's APIs leave zeros out of responses.
	holdsZero := cmp.Or(own.OnEmpty, whole.OnEmpty) == "" && r.Product.Def.Provider != api.DefaultProvider
	switch {
	case !filledIn || !holdsZero || synth.Addresses(r, f):
	case f.Kind == mapping.Bool:
		return false
	case f.Kind == mapping.Int && synth.AcceptsNumber(r, f, 0):
		return int64(0)
	}
	return nil
}

// textTrial gives a field, or its one item, a text that is made from the usual one.
func textTrial(f *model.Field, from func(usual string) string) Trial {
	return Trial{f, func(m synth.Maker, config synth.Config) (synth.Config, bool) {
		usual := synth.Get(config, f)
		if items := mapping.Items(usual); len(items) > 0 {
			usual = items[0]
		}
		text := from(mapping.Text(usual))
		allowed := synth.Accepts(m.Resource, f, text) && (len(f.Enum) == 0 || slices.Contains(f.Enum, text))
		return m.WithValue(config, f, text), allowed && text != usual && f.MinItems <= 1
	}}
}

// withCapital puts the last small letter in upper case. The start stays, as it may mark a name as a test's.
func withCapital(text string) string {
	i := strings.LastIndexFunc(text, unicode.IsLower)
	if i < 0 {
		return text
	}
	return text[:i] + strings.ToUpper(text[i:])
}
