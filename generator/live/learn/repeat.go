package learn

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
)

// tryRepeatedCreate sends an object's create a second time. If the server chooses the address, a provider
// cannot look before it creates. It would adopt whatever the server answers with, and later destroy it.
func (l *learner) tryRepeatedCreate(first *specimen) {
	address := live.AddressFields(l.Resource)
	serverNames := slices.ContainsFunc(address, func(f *model.Field) bool { return f.Output })
	if _, answered := first.object.Locate(first.created.Answer); !serverNames || answered == nil {
		return
	}
	again := &specimen{maker: first.maker, config: first.config, aside: true}
	if !l.create(again) {
		return
	}
	differs := func(f *model.Field) bool { return !same(first.object.Attrs[f.Name], again.object.Attrs[f.Name]) }
	if slices.ContainsFunc(address, differs) {
		l.discard(again)
		return
	}
	l.err = cmp.Or(l.err, again.object.Forget())
	finding := l.found(nil, again.created, "a repeated create is answered with the object that exists")
	code := l.Resource.Def.CustomCode
	switch {
	case again.created.Status != first.created.Status:
		l.foundHook(finding, "pre_create", fmt.Sprintf("new_only_if(%d)", first.created.Status))
	case code == nil || code.PreCreate == "":
		finding.Todo = "A create may be answered with an object that exists, and no status shows it. " +
			"Add a pre_create hook that looks for the object first."
	}
}
