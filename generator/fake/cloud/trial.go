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

// Trials returns the configurations that bring out a field's quirks, which its usual values would not.
// Each is made from one that sets the field.
func (b *Blueprint) Trials(m synth.Maker, with synth.Config, f *model.Field) (configs []synth.Config) {
	r, path := m.Resource, generic.JSONPath(f)
	behaviour := generic.Behaviour(b.productOf(r).quirks[r.Name])
	own := behaviour.Of(path)
	if path == "" || len(own) == 0 {
		return nil
	}
	// An order shows only with two items.
	if own.Joined().Reverse {
		if longer, ok := m.Changed(with, f); ok {
			configs = append(configs, longer)
		}
	}
	if zero := tellingZero(r, f, own.Joined(), behaviour.Whole()); zero != nil {
		configs = append(configs, m.WithValue(with, f, zero))
	}
	for _, text := range tellingTexts(r, f, own, synth.Get(with, f)) {
		configs = append(configs, m.WithValue(with, f, text))
	}
	return configs
}

// HasQuirks reports whether a quirk names a field.
func (b *Blueprint) HasQuirks(r *model.Resource, f *model.Field) bool {
	path := generic.JSONPath(f)
	return path != "" && len(generic.Behaviour(b.productOf(r).quirks[r.Name]).Of(path)) > 0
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

// tellingTexts lists the texts that the server respells and the field allows.
func tellingTexts(r *model.Resource, f *model.Field, own generic.Behaviour, usual any) (texts []string) {
	if cmp.Or(f.Elem, f.Kind) != mapping.String {
		return nil
	}
	if items := mapping.Items(usual); len(items) > 0 {
		usual = items[0]
	}
	if own.Joined().Case == "lower" {
		texts = append(texts, withCapital(mapping.Text(usual)))
	}
	for _, q := range own {
		// A fixed name would not be the test's own.
		if !synth.Addresses(r, f) {
			texts = append(texts, slices.Sorted(maps.Keys(q.Respell))...)
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool {
		return text == usual || !synth.Accepts(r, f, text) || len(f.Enum) > 0 && !slices.Contains(f.Enum, text)
	})
}

// withCapital puts the last small letter in upper case. The start stays, as it may mark a name as a test's.
func withCapital(text string) string {
	i := strings.LastIndexFunc(text, unicode.IsLower)
	if i < 0 {
		return text
	}
	return text[:i] + strings.ToUpper(text[i:])
}
