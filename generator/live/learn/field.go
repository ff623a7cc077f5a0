package learn

import (
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/synth"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

type exchange = live.Exchange

// probe holds the trials of one field.
type probe struct {
	*learner
	field *model.Field
	// carrier is nil if no update can be tried.
	carrier *carrier
	// usual is what the bare object holds.
	usual any

	// works is true if a read has shown a value that was sent, and atCreate if a create has set one.
	works, atCreate bool
	// changedBy is an update that has changed the field, and fixed the finding that none can.
	changedBy *exchange
	fixed     *Finding
	// blankedBy is an update that has cleared the field by leaving it out.
	blankedBy *exchange
	// refusedAlone is an update of only this field that has not worked.
	refusedAlone *exchange
	// clearing says how the field can be unset. It is nil if that was not tried.
	clearing *clearing
}

// choice picks one of a field's made-up values.
type choice struct {
	n int
	// capitals shows whether the server keeps the case of text.
	capitals bool
	// whole sets all that is in a block.
	whole bool
}

// choices are tried in order, until the server takes one.
var choices = []choice{{capitals: true}, {n: 0}, {whole: true}, {n: 1}, {n: 2}}

// attempt is what became of one value.
type attempt struct {
	request   *exchange
	sent, got any
	isCreate  bool
	// before is what the field held until then, and listed whether the response has its key at all.
	before any
	listed bool
	value  choice
}

func (l *learner) tryField(f *model.Field) {
	p := &probe{learner: l, field: f, carrier: l.carrierOf(f), usual: mapping.Dig(l.bare.held, readPath(f))}
	l.probes = append(l.probes, p)
	if f.Parent != nil {
		p.seeUnsetInBlock()
	}
	s, value, failed := p.establish()
	if s == nil {
		if l.err == nil {
			p.judgeFailure(failed)
		}
		return
	}
	defer l.discard(s)
	p.works = true
	if _, underOwnKey := s.held[f.API]; f.ReadFrom != "" && f.Parent == nil && !underOwnKey {
		p.quirks.keep(f.API, "never_returned", true)
	}
	// verify starts with the first value, so one that works only later is not enough.
	if i := slices.IndexFunc(failed, func(a attempt) bool { return a.value == choice{} }); i >= 0 && !value.whole {
		p.needsValues(failed[i])
	}
	if f.Kind != mapping.Block {
		p.tryChange(s, value)
	}
	p.tryOrder()
	p.tryRemovingEntry()
	if f.Kind == mapping.Block && !p.atCreate || f.Kind != mapping.Block && p.changedBy != nil {
		p.tryAlone(value)
	}
	if p.carrier != nil && p.fixed == nil && !f.Required {
		p.tryClearing(value)
	}
}

// seeUnsetInBlock finds the usual value of a field in a block that is written without it. That need not be
// what it has in a block that the server has made.
func (p *probe) seeUnsetInBlock() {
	f, block := p.field, p.probeOf(p.field.Parent)
	for _, sibling := range without(f.Parent.Children, f) {
		if len(p.sightings(f)) > 0 || !sibling.Settable() || f.Required {
			continue
		}
		s := p.plan(sibling)
		config, _ := s.maker.With(s.config, sibling)
		config, _ = s.maker.Without(config, f)
		if block.atCreate {
			s.config = config
		}
		if p.create(s) && !block.atCreate {
			block.updateTo(s, config)
		}
		p.discard(s)
	}
	if seen := p.sightings(f); len(seen) > 0 {
		p.usual = seen[0].value
	}
}

// with returns a specimen's configuration with the field set. It reports false if there is no such value, or
// if it is the one that the server would choose anyway.
func (p *probe) with(s *specimen, c choice) (synth.Config, bool) {
	m, f := s.maker, p.field
	config, ok := m.WithNth(s.config, f, c.n)
	if c.capitals {
		text, _ := synth.Get(config, f).(string)
		isMadeUp := strings.HasPrefix(text, "my-") || strings.HasPrefix(text, m.Label)
		ok = ok && isMadeUp && !strings.Contains(text, "@") && !p.session.RefersToParent(p.Resource, f) && synth.Accepts(p.Resource, f, capitalised(text))
		config = m.WithValue(config, f, capitalised(text))
	}
	if c.whole {
		all := synth.Get(m.Full(), f)
		ok = ok && f.Kind.Nested() && all != nil
		config = m.WithValue(config, f, all)
	}
	config = p.guide.Apply(m, config, f)
	return config, ok && (f.Required || f.Kind == mapping.Block || !same(p.sent(config), p.usual))
}

// capitalised adds capital letters to text, and leaves its label as it is.
func capitalised(text string) string { return text + "Xy" }

func (p *probe) sent(config synth.Config) any { return mapping.Dig(p.body(config), sendPath(p.field)) }

func (p *probe) outcome(s *specimen, request *exchange, config synth.Config) attempt {
	holder, key := holderOf(s.held, readPath(p.field))
	got, listed := holder[key]
	return attempt{request: request, isCreate: request == s.created, sent: p.sent(config), got: got, listed: listed}
}

// took reports whether the server now holds the value, perhaps in its own spelling, which it then notes.
func (p *probe) took(a attempt) bool {
	if !a.request.OK() {
		return false
	}
	if p.field.Kind.Nested() {
		// What becomes of each value in a block is for that field's own trial.
		return !isBlank(a.got) && (isBlank(p.usual) || !same(a.got, p.usual) || holds(a.got, a.sent))
	}
	return same(a.got, a.sent) || p.noteSpelling(p.field, a.request, a.sent, a.got)
}

// createAs makes an object with a value. It gives nil if there is no such value.
func (p *probe) createAs(c choice) (*specimen, attempt) {
	s := p.plan(p.field)
	config, ok := p.with(s, c)
	if !ok {
		return nil, attempt{}
	}
	s.config = config
	p.create(s)
	a := p.outcome(s, s.created, config)
	a.before, a.value = p.usual, c
	return s, a
}

// updateTo sends a value to an object.
func (p *probe) updateTo(s *specimen, config synth.Config) attempt {
	before := mapping.Dig(s.held, readPath(p.field))
	p.noteGiven(s, p.body(config)) // the call may have its own keys
	x := p.update(s, p.carrier.call, p.field, p.updateBody(s, config, p.carrier.call, p.field))
	if x.OK() {
		s.config = config
	}
	a := p.outcome(s, x, config)
	a.before = before
	return a
}

// establish returns an object that holds a value of the field, set by its create or else by an update. If there
// is none, it returns what became of each value.
func (p *probe) establish() (s *specimen, value choice, failed []attempt) {
	createSends := !isUpdateOnly(p.field)
	if createSends {
		s, value, failed = p.setByCreate()
	}
	if s == nil && slices.ContainsFunc(failed, attempt.wasIgnored) && p.findSwitches() {
		s, value, failed = p.setByCreate()
	}
	if s != nil {
		p.atCreate = true
		return s, value, failed
	}
	if p.carrier == nil || p.field.Required || p.err != nil {
		return nil, choice{}, failed
	}
	s, c, inUpdates := p.setByUpdate()
	if s == nil {
		return nil, choice{}, append(failed, inUpdates...)
	}
	if createSends && (p.field.Parent == nil || p.probeOf(p.field.Parent).atCreate) && len(failed) > 0 {
		p.onlyUpdateSets(failed[0])
	}
	return s, c, inUpdates
}

// wasIgnored reports whether the server has accepted a value and shown what it did before.
func (a attempt) wasIgnored() bool { return a.request.OK() && sameItems(a.got, a.before) }

func (p *probe) setByCreate() (s *specimen, value choice, failed []attempt) {
	for _, c := range choices {
		s, a := p.createAs(c)
		if s == nil {
			continue
		}
		if p.lookElsewhere(s, a) || p.took(a) {
			return s, c, failed
		}
		failed = append(failed, a)
		p.discard(s)
	}
	return nil, choice{}, failed
}

// findSwitches looks for the Booleans beside the field that must be true for it to have any effect.
func (p *probe) findSwitches() bool {
	f := p.field
	if f.Parent != nil || f.NoRead || f.Required {
		return false
	}
	switches := slices.DeleteFunc(without(p.optionalFields(), f), func(other *model.Field) bool {
		return other.Kind != mapping.Bool || mapping.Dig(p.bare.held, readPath(other)) == true
	})
	var shown *exchange
	works := func(on []*model.Field) bool {
		s := p.plan(f)
		defer p.discard(s)
		s.aside = true
		s.config, _ = p.with(s, choice{})
		for _, other := range on {
			s.config[other.Name] = true
		}
		if !p.create(s) || same(p.sent(s.config), p.usual) || !p.took(p.outcome(s, s.created, s.config)) {
			return false
		}
		shown = s.created
		return true
	}
	var names []string
	for _, other := range fewest(switches, works) {
		names = append(names, other.Name)
	}
	if names != nil {
		p.found(f, shown, "it has no effect without %s", strings.Join(names, " and ")).set("required_with", names)
		f.RequiredWith = append(f.RequiredWith, names...)
	}
	return names != nil
}

// setByUpdate makes an object without the field, and then sends it.
func (p *probe) setByUpdate() (s *specimen, value choice, failed []attempt) {
	s = p.plan(p.field)
	if !p.create(s) {
		return nil, choice{}, nil
	}
	var ignored []choice
	for _, c := range choices {
		config, ok := p.with(s, c)
		if !ok {
			continue
		}
		a := p.updateTo(s, config)
		a.value = c
		if p.took(a) {
			p.changedBy = a.request
			return s, c, failed
		}
		failed = append(failed, a)
		if a.request.OK() {
			ignored = append(ignored, c)
		}
	}
	p.discard(s)
	if len(ignored) > 0 && !p.field.NoRead && p.findCompanions(ignored[len(ignored)-1]) {
		return p.setByUpdate()
	}
	return nil, choice{}, failed
}

// findCompanions looks for the fields without which the server passes over this one in an update.
func (p *probe) findCompanions(c choice) bool {
	var shown *exchange
	works := func(fields []*model.Field) bool {
		before := p.companions
		p.companions = append(slices.Clip(before), fields...)
		defer func() { p.companions = before }()
		s := p.plan(p.field)
		defer p.discard(s)
		if !p.create(s) {
			return false
		}
		s.aside = true
		config, _ := p.with(s, c)
		a := p.updateTo(s, config)
		if !p.took(a) {
			return false
		}
		shown = a.request
		return true
	}
	found := fewest(without(p.possibleCompanions(p.bare, p.carrier.call), top(p.field)), works)
	for _, f := range found {
		p.addCompanion(f, shown, "an update changes "+p.field.Path()+" only if it holds this too")
	}
	return found != nil
}

func (p *probe) onlyUpdateSets(atCreate attempt) {
	f := top(p.field)
	finding := p.found(p.field, atCreate.request, "a create does not set it, and an update does")
	if len(f.Def.Update) > 0 {
		finding.setIn(&f.Def.Update[0].Source, "after_create", true)
		if !atCreate.request.OK() && p.carrier.routed {
			finding.setIn(&f.Def.Source, "ignore_write", true)
		}
	} else {
		finding.setIn(&f.Def.Source, "update", ordered{{"call", p.carrier.call.Name}, {"after_create", true}})
	}
	p.quirks.set(p.field, "on_create", "ignored")
}

// tryChange takes an object that holds one value to another.
func (p *probe) tryChange(s *specimen, held choice) {
	if p.carrier == nil || p.changedBy != nil {
		return
	}
	var failed []attempt
	for n := held.n + 1; n <= held.n+2 && !p.guide.Entries[p.field].Fixed; n++ {
		config, _ := p.with(s, choice{n: n})
		if config[top(p.field).Name] == nil || same(p.sent(config), mapping.Dig(s.held, readPath(p.field))) {
			continue
		}
		a := p.updateTo(s, config)
		if p.took(a) {
			p.changedBy = a.request
			return
		}
		// A value that a create does not take either shows nothing about updates.
		other, atCreate := p.createAs(choice{n: n})
		if other != nil && !isUpdateOnly(p.field) && !p.took(atCreate) {
			p.needsValues(atCreate)
		} else {
			failed = append(failed, a)
		}
		p.discard(other)
	}
	if !p.field.Required {
		other, _, fromUnset := p.setByUpdate()
		p.discard(other)
		failed = append(failed, fromUnset...)
	}
	if p.changedBy != nil || len(failed) == 0 {
		return
	}
	// Only a field that stays as it was is called immutable, since that makes an edit destroy the object.
	hadEffect := func(a attempt) bool { return a.request.OK() && !a.wasIgnored() }
	if i := slices.IndexFunc(failed, hadEffect); i >= 0 {
		p.needsValues(failed[i])
	} else {
		p.cannotChange(failed[0].request)
	}
}

func (p *probe) hasTodo() bool {
	return slices.ContainsFunc(p.Findings, func(f *Finding) bool { return f.Field == p.field && f.Todo != "" })
}

// needsValues leaves a TODO, once, for a made-up value that the server has not taken as it was.
func (p *probe) needsValues(a attempt) {
	f := p.field
	if p.hasTodo() {
		return
	}
	place := p.valuesPlace(f)
	switch {
	case !a.request.OK():
		p.found(f, a.request, "the server refuses %s", show(a.sent)).Todo = "The server refuses the values that were tried. Give " + place + " values that it takes."
	case a.wasIgnored():
		p.found(f, a.request, "the server accepts %s, and goes on showing %s", show(a.sent), show(a.got)).Todo =
			"The server accepts the values that were tried, and does not keep them. Give " + place + " values, or with, or skip."
	default:
		p.found(f, a.request, "%s comes back as %s", show(a.sent), show(a.got)).Todo =
			"The server returns another value than it is sent. Give " + place + " values as the server spells them, " +
				"or say when two are equal with diff_suppress_func."
	}
}

func (p *probe) cannotChange(update *exchange) {
	how := "ignored"
	if !update.OK() {
		how = "refused"
	}
	p.fixed = p.found(p.field, update, "it cannot change: an update is %s", how).set("immutable", true)
	p.quirks.set(p.field, "on_update", how)
}

// tryAlone sends a named call with only this field, as the provider does for a field that has no group.
func (p *probe) tryAlone(value choice) {
	tried := func(other *probe) bool { return other.refusedAlone != nil && other.carrier.call == p.carrier.call }
	if p.carrier == nil || !p.carrier.routed || p.field.Parent != nil || slices.ContainsFunc(p.probes, tried) || len(p.companions) > 0 {
		return
	}
	s := p.plan(p.field)
	defer p.discard(s)
	config, _ := p.with(s, value)
	body, alone := p.updateBodyBefore(s, config), mapping.Object{}
	mapping.Put(alone, p.carrier.place, mapping.Dig(body, p.carrier.place))
	if len(body) == len(alone) || !p.create(s) {
		return // the other trials have sent it alone already
	}
	p.noteGiven(s, p.body(config))
	if x := p.update(s, p.carrier.call, p.field, alone); !p.took(p.outcome(s, x, config)) && p.err == nil {
		p.refusedAlone = x
	}
}

// updateBodyBefore is updateBody for an object that is yet to be made.
func (p *probe) updateBodyBefore(s *specimen, config synth.Config) mapping.Object {
	return p.updateBody(&specimen{object: &live.Object{Attrs: s.config}}, config, p.carrier.call, p.field)
}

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

// tryOrder sends a list of several items in two orders.
func (p *probe) tryOrder() {
	f := p.field
	if f.Kind != mapping.List && f.Kind != mapping.Blocks || p.guide.Entries[f].Fixed {
		return
	}
	for _, backwards := range []bool{false, true} {
		s := p.plan(f)
		config, _ := p.with(s, choice{})
		for range 2 {
			config, _ = s.maker.Changed(config, f)
		}
		items := mapping.Items(synth.Get(config, f))
		if len(items) < 2 {
			return
		}
		// The first order is neither sorted nor its reverse.
		items[0], items[1] = items[1], items[0]
		if backwards {
			slices.Reverse(items)
		}
		if p.atCreate {
			s.config = config
		}
		if !p.create(s) {
			return
		}
		a := p.outcome(s, s.created, config)
		if !p.atCreate {
			a = p.updateTo(s, config)
		}
		p.discard(s)
		if a.request.OK() && isReordered(a.got, a.sent) {
			finding := p.found(f, a.request, "the server has its own order: %s", show(a.got))
			if !f.Set && len(f.KeyedBy) == 0 {
				finding.set("unordered_list", true)
			}
			p.quirks.set(f, "reverse", true)
			return
		}
	}
}

// isReordered reports whether a list has all the items that were sent, but not in their order.
func isReordered(got, sent any) bool {
	var places []int
	for _, item := range mapping.Items(sent) {
		places = append(places, slices.IndexFunc(mapping.Items(got), func(other any) bool { return holds(other, item) }))
	}
	return !slices.Contains(places, -1) && !slices.IsSorted(places)
}
