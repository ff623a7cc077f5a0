package learn

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// findBase finds the smallest object that the server makes, and leaves it as the bare one.
func (l *learner) findBase() {
	first, made := l.createWith(nil)
	if made {
		l.bare = first
		l.confirmRequired()
		return
	}
	refusal := first.created
	if l.err != nil {
		return
	}
	if slices.Contains([]int{http.StatusUnauthorized, http.StatusNotFound, http.StatusMethodNotAllowed}, refusal.Status) {
		l.err = l.unreachable(refusal)
		return
	}
	enough := l.findEnough(refusal)
	if enough == nil {
		l.err = l.refusedBase(refusal, first.config)
		return
	}
	for _, f := range slices.Clone(enough) {
		if fewer := without(enough, f); l.accepts(fewer) {
			enough = fewer
		}
	}
	for _, f := range enough {
		l.requireOrAlternative(f, without(enough, f), refusal)
	}
	l.needed = enough
	l.bare, made = l.createWith(nil)
	if !made && l.err == nil {
		l.err = l.refusedBase(l.bare.created, l.bare.config)
	}
}

// unreachable is the error for a create that has failed before its body was looked at.
func (l *learner) unreachable(refusal *exchange) error {
	r := l.Resource
	advice := "Check the endpoint, the credentials and the definition's addresses"
	for _, name := range mapping.Placeholders(r.Table.Create.Path) {
		f := model.Named(r.Fields, name)
		if f == nil || f.Field == r.Table.OwnName() || refusal.Status != http.StatusNotFound {
			continue
		}
		if l.guide.Entries[f].Values == nil && !l.session.RefersToParent(r, f) {
			advice += fmt.Sprintf(".\nThe %s is made up. If it must exist, give %s values", name, l.valuesPlace(f))
		}
	}
	return fmt.Errorf("%s: %s\n%s", r.Def.Pos, refusal, advice)
}

func (l *learner) createWith(fields []*model.Field) (*specimen, bool) {
	s := l.plan(nil)
	for _, f := range fields {
		s.config, _ = s.maker.With(s.config, f)
	}
	s.config = l.guide.Apply(s.maker, s.config, nil)
	return s, l.create(s)
}

// accepts reports whether the server makes an object with some optional fields.
func (l *learner) accepts(fields []*model.Field) bool {
	s, made := l.createWith(fields)
	l.discard(s)
	return made
}

func without(fields []*model.Field, f *model.Field) []*model.Field {
	return slices.DeleteFunc(slices.Clone(fields), func(other *model.Field) bool { return other == f })
}

// optionalFields lists the top-level fields that a create may hold or not.
func (l *learner) optionalFields() []*model.Field {
	return slices.DeleteFunc(slices.Clone(l.Resource.Fields), func(f *model.Field) bool {
		return f.Required || isUpdateOnly(f) || !l.shouldTry(f)
	})
}

// findEnough returns optional fields with which the server makes an object, or nil. It tries those that
// the refusals name, then all of them, and then each alone.
func (l *learner) findEnough(refusal *live.Exchange) []*model.Field {
	optional := l.optionalFields()
	var named []*model.Field
	for {
		more := slices.DeleteFunc(namedIn(refusal, optional), func(f *model.Field) bool { return slices.Contains(named, f) })
		if len(more) == 0 {
			break
		}
		named = append(named, more...)
		s, made := l.createWith(named)
		l.discard(s)
		if made || l.err != nil {
			return named
		}
		refusal = s.created
	}
	if len(optional) > 1 && l.accepts(optional) {
		return optional
	}
	for _, f := range optional {
		if l.accepts([]*model.Field{f}) {
			return []*model.Field{f}
		}
	}
	return nil
}

// namedIn returns the fields that a refusal mentions, in any case.
func namedIn(refusal *live.Exchange, fields []*model.Field) []*model.Field {
	plain := func(text string) string { return strings.ToLower(strings.NewReplacer("_", "", "-", "").Replace(text)) }
	// An answer may repeat the whole request, so only the message counts.
	message := plain(refusal.Refusal.Message)
	return slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !strings.Contains(message, plain(f.Name)) })
}

// requireOrAlternative says that a field is required, unless another will do in its place.
func (l *learner) requireOrAlternative(f *model.Field, others []*model.Field, refusal *live.Exchange) {
	group := []string{f.Name}
	for _, other := range l.optionalFields() {
		if other != f && !slices.Contains(others, other) && l.accepts(append(slices.Clip(others), other)) {
			group = append(group, other.Name)
		}
	}
	if len(group) > 1 {
		l.found(f, refusal, "a create needs one of %s", strings.Join(group, ", ")).set("at_least_one_of", group)
		return
	}
	l.found(f, refusal, "a create needs it").set("required", true)
	l.quirks.set(f, "required", true)
	f.Required = true
}

// confirmRequired tries a create without each required field, so that the fake refuses what the server does.
func (l *learner) confirmRequired() {
	for _, f := range l.Resource.Fields {
		if !f.Required || isUpdateOnly(f) || !l.shouldTry(f) {
			continue
		}
		s := l.plan(f)
		delete(s.config, f.Name)
		if !l.session.MayMake(l.Resource, s.config) {
			continue // only this field shows that the object is ours
		}
		if !l.create(s) && l.err == nil {
			l.quirks.set(f, "required", true)
		}
		l.discard(s)
	}
}

// refusedBase is the error for a server that takes none of the made-up objects.
func (l *learner) refusedBase(refusal *live.Exchange, config synth.Config) error {
	if l.err != nil {
		return l.err
	}
	sent := slices.DeleteFunc(slices.Clone(l.Resource.Fields), func(f *model.Field) bool { return config[f.Name] == nil })
	suspects := namedIn(refusal, slices.Concat(sent, l.optionalFields()))
	if len(suspects) == 0 {
		suspects = sent
	}
	var example strings.Builder
	for _, f := range suspects {
		fmt.Fprintf(&example, "\n    %s: {values: [...]}", f.Name)
	}
	return fmt.Errorf("the server refuses the made-up values:\n  %s\nGive it values that it takes in products/%s/fake/%s.yaml:\n  %s:%s",
		refusal, l.Resource.Product.Def.Folder, api.ValuesFile, l.Resource.Name, example.String())
}
