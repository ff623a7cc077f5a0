package generic

import (
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/contract"
	"github.com/tfloom/tfloom/generator/internal/discovery"
	"github.com/tfloom/tfloom/generator/model"
)

// shaped gives a successful response the keys and types that the description has for it.
func (x *exchange) shaped(resp *fake.Response) *fake.Response {
	if x.method == nil || x.Unshaped || resp.Status >= http.StatusMultipleChoices {
		return resp
	}
	body := fake.Clone(fake.Object{top: resp.Body})[top]
	if fake.AsObject(body) != nil && x.answersWithArray() {
		body = []any{body}
	}
	return &fake.Response{Status: resp.Status, Header: resp.Header, Body: x.Contract.Shape(x.method.Response, body)}
}

// answersWithArray reports whether the response is described as a bare array.
func (x *exchange) answersWithArray() bool {
	return x.method != nil && x.method.Response != nil && x.method.Response.Type == discovery.Array
}

// shapeAs shapes an object that goes where the description allows anything, as a read would show it.
func (x *exchange) shapeAs(read *discovery.Method, r *model.Resource, object fake.Object) fake.Object {
	if read == nil || x.Unshaped || r.Table.Nested != nil || r.Table.ResponseWrapper != "" {
		return object
	}
	return fake.AsObject(x.Contract.Shape(read.Response, fake.Clone(object)))
}

// wrapper returns the path under which the response holds the object.
func (x *exchange) wrapper(r *model.Resource) string {
	if observed, given := x.behaviour(r).Wrapper(); given {
		return observed
	}
	if x.method == nil {
		return r.Table.ResponseWrapper
	}
	return contract.Wrapper(x.method.Response, r, r.Table.ResponseWrapper)
}

// holdsOne reports whether the description has one object where a nested resource looks for a list.
func (x *exchange) holdsOne(r *model.Resource) bool {
	if x.method == nil || r.Table.Nested.Path == "" {
		return false
	}
	place := x.method.Response.At(r.Table.Nested.Path)
	return place != nil && place.Type == discovery.Object && place.Properties != nil
}

// describesList reports whether the description has a list at a path in a resource's object.
func (x *exchange) describesList(r *model.Resource, path string) bool {
	if x.Contract == nil || x.readMethod(r) == nil {
		return false
	}
	if nested := r.Table.Nested; nested != nil && nested.Path != "" {
		path = nested.Path + "." + path
	}
	place := x.readMethod(r).Response.At(strings.TrimPrefix(x.parentWrapper(r)+"."+path, "."))
	return place != nil && place.Type == discovery.Array
}

// readMethod returns the described method that reads a resource, or nil.
func (a *API) readMethod(r *model.Resource) *discovery.Method {
	if _, known := a.reads[r]; !known {
		a.reads[r] = a.Contract.Review(r).Read
	}
	return a.reads[r]
}
