package learn

import (
	"maps"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake/generic"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file explains a value that a read does not show where it was sent.

// lookElsewhere reports whether the response has the value in another place, which it then notes: under
// another key, or inside an object that stands for it.
func (p *probe) lookElsewhere(s *specimen, a attempt) bool {
	f := p.field
	if !a.request.OK() || f.Parent != nil || f.ReadFrom != "" || f.NoRead || same(a.got, a.sent) {
		return false
	}
	for _, path := range p.otherPlaces(a) {
		f.ReadFrom = path
		if p.showsNextValue(a) {
			p.found(f, s.read, "a response has it as %s", path).set("read_from", path)
			p.usual = valueIn(p.bare.held, f)
			return true
		}
	}
	f.ReadFrom = ""
	return false
}

// otherPlaces lists the paths at which a read has shown the value that was sent.
func (p *probe) otherPlaces(a attempt) (paths []string) {
	f := p.field
	isSingle := f.Kind < mapping.Bool && mapping.AsObject(a.sent) == nil
	if !isSingle && f.Kind != mapping.List {
		return nil
	}
	for _, inner := range pathsTo(mapping.AsObject(firstOf(a.got)), firstOf(a.sent)) {
		paths = append(paths, f.API+"."+inner)
	}
	if paths == nil && a.got == nil {
		return pathsTo(a.object, a.sent)
	}
	return paths
}

// showsNextValue reports whether another object shows another value where the field is now read from. One
// match may be chance.
func (p *probe) showsNextValue(first attempt) bool {
	s, second := p.createAs(choice{n: first.value.n + 1})
	defer p.discard(s)
	return s != nil && second.request.OK() && !same(second.sent, first.sent) && same(second.got, second.sent)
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
	isHidden := !a.listed || isMask(a.got) || f.Sensitive && isBlank(a.got)
	switch {
	case isHidden || p.authorSays(f, "ignore_read") && isBlank(a.got):
		p.neverReturned(a, failed)
	case f.NoRead:
		// What a read shows does not matter.
	case p.isOutput(a):
		p.found(f, a.request, "only the server sets it").set("output", true)
		p.quirks.set(f, "on_create", generic.Ignored).set(f, "on_update", generic.Ignored).set(f, "chosen", true)
	default:
		p.needsValues(a)
	}
}

// isOutput reports whether the server shows a value of its own because the field cannot be set, and not because
// it was given wrong values.
func (p *probe) isOutput(a attempt) bool {
	f := p.field
	meantToBeSet := f.Required || len(f.Def.Update) > 0 || len(f.Enum) > 0 || f.Def.Immutable || f.Sensitive
	if isBlank(a.got) || f.Kind == mapping.Bool || meantToBeSet {
		return false
	}
	// Many descriptions give requests the whole object, so only a value that is each object's own overrules one.
	_, described := p.guide.Described.Schemas[f]
	return p.varies(f) || a.wasIgnored() && !described
}

func (p *probe) neverReturned(accepted attempt, all []attempt) {
	f := p.field
	if doubt := p.doubtAboutHiding(accepted); doubt != "" && !p.authorSays(f, "ignore_read") {
		p.found(f, accepted.request, "no read shows it, but %s", doubt).Todo =
			"No read shows this where it was sent. Say where it is with read_from, or give " + p.valuesPlace(f) +
				" values that the server keeps. If it is never returned, set ignore_read."
		return
	}
	finding := p.found(f, accepted.request, "no read shows it").set("ignore_read", true)
	if isMask(accepted.got) {
		finding.set("sensitive", true)
		p.quirks.set(f, "masked", accepted.got)
	} else {
		p.quirks.set(f, "never_returned", true)
	}
	// All that can be known of a change is whether the server takes it.
	updates := slices.DeleteFunc(slices.Clone(all), func(a attempt) bool { return a.isCreate })
	if slices.ContainsFunc(updates, func(a attempt) bool { return a.request.OK() }) {
		p.tryClearingUnseen(accepted)
	} else if len(updates) > 0 {
		p.unchanged = updates
	}
}

// doubtAboutHiding says why a value that is not shown may be one that can be read, or gives "".
func (p *probe) doubtAboutHiding(a attempt) string {
	f := p.field
	if isMask(a.got) || f.Sensitive || f.NoRead {
		return ""
	}
	text, _ := firstOf(a.sent).(string)
	isDistinctive := strings.HasPrefix(text, "my-")
	if isDistinctive && live.Mentions(a.object, strings.ToLower(text)) {
		return "the value is elsewhere in the response"
	}
	// Scaffold gives ignore_read to each field that the description's responses lack.
	_, described := p.guide.Described.Schemas[f]
	showsEmptyValues := slices.ContainsFunc(slices.Collect(maps.Values(p.bare.held)), isBlank)
	if described && !f.Def.IgnoreRead && !showsEmptyValues {
		return "the description says that reads have it, so the server may have dropped this value"
	}
	return ""
}
