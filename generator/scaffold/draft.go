package scaffold

import (
	"cmp"
	"maps"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// resourceDraft is a definition under construction.
type resourceDraft struct {
	// typeName is the Terraform type, if it is not to be derived.
	typeName string
	*Collection
	drafter
	name string
	// underProduct is what the API's address has beyond the product's.
	underProduct string
	// google is true if the API follows Google's conventions.
	google bool

	views views
	// answer is the object as a create returns it, or nil if it returns none.
	answer *discovery.Schema

	def                           entry
	parameters, pathFields, calls []entry
	// taken has the attribute names in use.
	taken map[string]bool
	// tied has the dotted keys that are in the object's path, and editOnly those that only an update takes.
	tied, editOnly map[string]bool

	bindings []binding
	selfLink string
	// ownPlaceholder ends the object's path. It is "" for a singleton.
	ownPlaceholder string
}

func (d *resourceDraft) draft(source Source) {
	requestWrapper, created := unwrap(d.create.Request, d.object)
	d.views = views{read: d.object, create: created}
	d.noteFaults()
	d.def.set("name", d.name).set("description", cmp.Or(strings.TrimSpace(d.object.Description), "A "+d.name+"."))
	d.def.set("legacy_name", d.typeName)
	d.compareWithGA(source)
	d.noteCreate()
	d.readAnswer()

	d.addresses()
	d.addEditOnly()
	d.def.set("request_wrapper", requestWrapper).set("response_wrapper", d.responseWrapper).set("send_zeros", true)
	updatable := d.updates()
	d.waits()
	takesToken := func(m *discovery.Method) bool { return m == nil || m.Query["requestId"] != nil }
	if takesToken(d.create) && takesToken(d.update) && takesToken(d.remove) {
		d.def.set("idempotency_token", "?requestId")
	}

	for key := range d.tied {
		d.views.read, d.views.create = without(d.views.read, key), without(d.views.create, key)
	}
	others := d.fields(d.def, d.views, place{top: true, kind: d.name, taken: d.taken}, d.inBody())
	properties := append(d.pathFields, others...)
	for _, e := range properties {
		updatable(e)
	}
	d.checkRequired(properties)
	if len(d.calls) > 0 {
		d.def.set("update_calls", d.calls)
	}
	if len(d.parameters) > 0 {
		d.def.set("parameters", d.parameters)
	}
	d.def.set("properties", properties)
}

// inBody leaves out the outputs that only repeat the path.
func (d *resourceDraft) inBody() func(key string) bool {
	inPath := maps.Clone(d.taken)
	return func(key string) bool {
		sent := d.views.property(key).create
		return !inPath[api.Snake(key)] || sent != nil && !sent.ReadOnly
	}
}

func (d *resourceDraft) noteFaults() {
	for _, m := range []*discovery.Method{d.read, d.create, d.update} {
		if m != nil {
			d.fault = cmp.Or(d.fault, m.Fault, cmp.Or(m.Request, d.object).Fault)
		}
	}
	d.fault = cmp.Or(d.fault, cmp.Or(d.read.Response, d.object).Fault, d.object.Fault, d.views.create.Fault)
}

func (d *resourceDraft) compareWithGA(source Source) {
	if source.Beta == nil {
		return
	}
	ga := d.sameIn(source.GA)
	if ga == nil {
		d.def.set("min_version", "beta")
		return
	}
	d.views.ga = &discovery.Schema{Properties: map[string]*discovery.Schema{}}
	for _, m := range []*discovery.Method{ga.update, ga.create} {
		if m != nil && (m == ga.create || !d.google) {
			_, body := unwrap(m.Request, ga.object)
			maps.Copy(d.views.ga.Properties, body.Properties)
		}
	}
	maps.Copy(d.views.ga.Properties, ga.object.Properties)
}

// noteCreate says where the choice of the create is a guess.
func (d *resourceDraft) noteCreate() {
	if d.create == d.update && d.create.Verb == http.MethodPut && !d.create.Creates && !d.isSingleton() {
		d.def.todo("The API has no POST for this collection. Check that its PUT makes an object, and does not only update one.")
	}
	var others []string
	for _, m := range d.otherCreates {
		if !m.Deprecated {
			others = append(others, m.Verb+" /"+m.Path)
		}
	}
	if len(others) > 0 {
		d.def.todo("The API also seems to make this with %s. --create picks another.", strings.Join(others, ", "))
	}
}

// readAnswer finds the object in the answer to a create. A secret that only this answer has becomes an output.
func (d *resourceDraft) readAnswer() {
	if d.answer = d.create.Response; d.responseWrapper != "" {
		d.answer = d.answer.At(d.responseWrapper)
	}
	if !hasFields(d.answer) {
		d.answer = nil
		return
	}
	read := *d.object
	read.Properties = maps.Clone(d.object.Properties)
	for key, s := range d.answer.Properties {
		if d.views.property(key).schema() == nil && hasFields(&read) && isSecret(key, s, d.name) && !d.google {
			read.Properties[key] = s
			d.views.read = &read
		}
	}
}
