package learn

import (
	"slices"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file explains a value that a read does not show where it was sent.

// lookElsewhere reports whether the response has the value in another place, which it then notes: under
// another key, or inside an object that stands for it.
func (p *probe) lookElsewhere(s *specimen, a attempt) bool {
	f := p.field
	if !a.request.OK() || f.Parent != nil || f.ReadFrom != "" || f.Kind >= mapping.Bool {
		return false
	}
	var path string
	isDistinctive := len(mapping.Text(a.sent)) > len("my-name") && !p.session.RefersToParent(p.Resource, f)
	if inner := pathTo(mapping.AsObject(a.got), a.sent); inner != "" && mapping.AsObject(a.sent) == nil {
		path = f.API + "." + inner
	} else if !a.listed && isDistinctive {
		path = pathTo(s.held, a.sent)
	}
	if path == "" || f.NoRead {
		return false
	}
	p.found(f, s.read, "a response has it as %s", path).set("read_from", path)
	f.ReadFrom, p.usual = path, mapping.Dig(p.bare.held, path)
	return true
}

// judgeFailure explains a field of which no read has shown a value.
func (p *probe) judgeFailure(failed []attempt) {
	f := p.field
	i := slices.IndexFunc(failed, func(a attempt) bool { return a.request.OK() })
	if i < 0 {
		if len(failed) > 0 {
			p.needsValues(failed[0])
		}
		return
	}
	a := failed[i]
	// A server may drop text that it does not know, but has no such reason to show null for a number or a flag.
	isNullNumber := a.got == nil && f.Kind > mapping.String && f.Kind < mapping.Map
	isHidden := !a.listed || isNullNumber || isMask(a.got) || f.Sensitive && isBlank(a.got)
	isServersOwn := !isBlank(a.got) && (a.wasIgnored() || p.varies(f)) && f.Kind != mapping.Bool
	// A field that the API's description or the definition says can be set may only have been given wrong values.
	_, described := p.guide.Described.Schemas[f]
	saidToBeSet := described || f.Required || len(f.Def.Update) > 0 || len(f.Enum) > 0
	switch {
	case isHidden:
		p.neverReturned(a, failed)
	case f.NoRead:
		// What a read shows does not matter.
	case isServersOwn && !saidToBeSet:
		p.found(f, a.request, "only the server sets it").set("output", true)
		p.quirks.set(f, "on_create", "ignored").set(f, "on_update", "ignored").set(f, "chosen", true)
	default:
		p.needsValues(a)
	}
}

func (p *probe) neverReturned(accepted attempt, all []attempt) {
	f := p.field
	finding := p.found(f, accepted.request, "no read shows it").set("ignore_read", true)
	if isMask(accepted.got) {
		finding.set("sensitive", true)
		p.quirks.set(f, "masked", accepted.got)
	} else {
		p.quirks.set(f, "never_returned", true)
	}
	// All that can be known of a change is whether the server takes it.
	updates := slices.DeleteFunc(slices.Clone(all), func(a attempt) bool { return a.isCreate })
	mayWork := func(a attempt) bool {
		return a.request.OK() || !rest.IsRefusal(a.request.Refusal) || rest.IsNotFound(a.request.Refusal)
	}
	if len(updates) > 0 && !slices.ContainsFunc(updates, mayWork) {
		p.cannotChange(updates[0].request)
	}
}
