package learn

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
)

// This file tries fields beside one another, once each has worked alone.

// tryAllTogether makes one object with every field, as verify will. It names each field that keeps the
// server from taking the rest.
func (l *learner) tryAllTogether() {
	var fields []*model.Field
	for _, p := range l.probes {
		f := p.field
		if p.works && !p.hasTodo() && !f.Required && f.Parent == nil && !l.guide.Entries[f].Alone {
			fields = append(fields, f)
		}
	}
	for len(fields) > 1 && l.err == nil {
		shown, lost := l.setTogether(fields)
		if shown.OK() && lost == nil {
			return
		}
		fails := func(some []*model.Field) bool {
			if lost == nil {
				x, _ := l.setTogether(some)
				return !x.OK()
			}
			_, lostNow := l.setTogether(append(slices.Clip(some), lost[0]))
			return slices.Contains(lostNow, lost[0])
		}
		suspects, problem := fields, "refuses it beside"
		if lost != nil {
			suspects, problem = without(fields, lost[0]), "does not keep "+lost[0].Name+" beside it"
		}
		culprits := fewest(suspects, fails)
		if culprits == nil {
			l.found(nil, shown, "the fields all together have failed once, and not again").Todo =
				"The server has not always taken the fields all together. Learn again."
			return
		}
		culprit := culprits[len(culprits)-1]
		if lost == nil {
			problem += " " + cmp.Or(strings.Join(namesOf(without(culprits, culprit)), " and "), "the required fields")
		}
		l.found(culprit, shown, "the server %s", problem).Todo =
			"The server " + problem + ". Say so with conflicts, or give " + l.valuesPlace(culprit) + " the key alone."
		fields = without(fields, culprit)
	}
}

func namesOf(fields []*model.Field) (names []string) {
	for _, f := range fields {
		names = append(names, f.Name)
	}
	return names
}

// setTogether gives one object some fields. It returns the last request, and the fields that a read does not show.
func (l *learner) setTogether(fields []*model.Field) (last *exchange, lost []*model.Field) {
	s := l.plan(nil)
	defer l.discard(s)
	s.aside = true
	var calls []*lifecycle.Call
	for _, f := range fields {
		p := l.probeOf(f)
		if excluded := slices.ContainsFunc(f.Conflicts, func(name string) bool { return s.config[name] != nil }); excluded {
			continue
		}
		s.config, _ = p.with(s, choice{n: p.value.n, whole: p.value.whole})
		if !p.atCreate && !slices.Contains(calls, p.carrier.call) {
			calls = append(calls, p.carrier.call)
		}
	}
	l.create(s)
	last = s.created
	for _, call := range calls {
		if last.OK() && !call.Mask {
			last = l.update(s, call, nil, l.updateBody(s, s.config, call, nil))
		}
	}
	if !last.OK() {
		return last, nil
	}
	for _, f := range fields {
		p := l.probeOf(f)
		wasSent := s.config[f.Name] != nil && (p.atCreate || !p.carrier.call.Mask)
		if wasSent && !p.took(p.outcome(s, last, s.config)) {
			lost = append(lost, f)
		}
	}
	return last, lost
}

// tryBesideFollowers changes a field in an update that also repeats what the server has derived from its old
// value. A provider does so if the call holds all its fields, and the server may then go by the stale ones.
func (p *probe) tryBesideFollowers() {
	f := p.field
	if p.changedBy == nil || f.Parent != nil || f.Kind.Nested() || p.hasTodo() || !p.isSentWhole(p.carrier) {
		return
	}
	followers := p.followers()
	if followers == nil {
		return
	}
	s := p.plan(f)
	defer p.discard(s)
	s.aside = true
	first, _ := p.with(s, p.value)
	if p.atCreate {
		s.config = first
	}
	if !p.create(s) || !p.atCreate && !p.took(p.updateTo(s, first)) {
		return
	}
	next, _ := p.with(s, choice{n: p.value.n + 1})
	defer p.addCompanionsForNow(followers)()
	if a := p.updateTo(s, next); !p.took(a) && p.err == nil {
		others := strings.Join(namesOf(followers), " and ")
		p.found(f, a.request, "an update does not change it beside the server's own %s", others).Todo =
			"The server derives " + others + " from this, and an update that holds both does not change this. Exclude one of them."
	}
}

// isSentWhole reports whether a provider's request holds the unchanged fields too.
func (l *learner) isSentWhole(c *carrier) bool {
	if !c.routed {
		return c.call.Method == http.MethodPut
	}
	why, _ := l.whyWhole(c.call)
	return why != "" || slices.ContainsFunc(l.Resource.Fields, func(f *model.Field) bool {
		return len(f.Update) == 1 && f.Update[0].Call == c.call.Name && f.Update[0].Group == wholeGroup
	})
}

// followers lists the fields of the same call whose values, while unset, have changed with this one's.
func (p *probe) followers() (fields []*model.Field) {
	for _, other := range p.probes {
		f := other.field
		if other == p || f.Parent != nil || !p.carries(p.carrier.call, f) || !f.Computed && !other.hasKey("default_from_api") {
			continue
		}
		follows := func(seen sighting) bool {
			return seen.cause == p.field && !isBlank(seen.value) && !sameItems(seen.value, other.usual)
		}
		if !p.varies(f) && slices.ContainsFunc(p.sightings(f), follows) {
			fields = append(fields, f)
		}
	}
	return fields
}
