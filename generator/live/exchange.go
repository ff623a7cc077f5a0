package live

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Exchange is one request and the API's answer to it.
type Exchange struct {
	// Path follows the product's endpoint.
	Method, Path string
	Body         any

	Status int
	Header http.Header
	// Answer is the response's JSON, or nil if it has none.
	Answer any
	// Refusal is nil if the request succeeded. It shows no credentials.
	Refusal *rest.Error
}

// OK reports whether the request succeeded.
func (x *Exchange) OK() bool { return x.Refusal == nil }

// String gives the request on one line, and the status of its answer.
func (x *Exchange) String() string {
	text := x.Method + " " + x.Path
	if x.Body != nil {
		text += " " + JSON(x.Body)
	}
	if x.Refusal != nil {
		return fmt.Sprintf("%s gave %v", text, x.Refusal)
	}
	return fmt.Sprintf("%s gave %d", text, x.Status)
}

// JSON writes a plain value on one line.
func JSON(v any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v) // plain values always encode
	return strings.TrimSpace(text.String())
}

// send makes one of the object's requests as its provider would, and waits for its operation if it has
// one. The error is for a request that has no answer.
func (o *Object) send(ctx context.Context, to lifecycle.Endpoint, body any, hook lifecycle.StepHook, edit func(*rest.Request)) (*Exchange, error) {
	run := o.run()
	url, err := run.URL(run.Scope(), to.Path)
	if err != nil {
		return nil, err
	}
	req := run.NewRequest(to.Method, url, nil)
	req.Body, req.Once, run.Request = body, to.Method == http.MethodPost, req
	if edit != nil {
		edit(req)
	}
	if hook != nil {
		if err := hook(ctx, run); err != nil {
			return nil, err
		}
	}
	if table := o.Resource.Table; to != table.Read {
		if err := o.checkWrite(ctx, req, to == table.Create); err != nil {
			return nil, err
		}
	}
	response, err := run.Provider.Client.Exchange(ctx, req)
	x := &Exchange{Method: req.Method, Path: o.relative(req.URL), Body: req.Body}
	var refused bool
	if x.Refusal, refused = errors.AsType[*rest.Error](err); err != nil && !refused {
		return nil, err
	}
	x.Status, x.Header, x.Answer = response.Status, response.Header, decodeJSON(response.Body)
	return x, nil
}

// decodeJSON gives nil for a body that is not JSON.
func decodeJSON(body []byte) (v any) {
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.UseNumber()
	_ = decoder.Decode(&v) // it stays nil
	return v
}

// await waits for the operation that a write has answered with. Its result, or its failure, becomes the answer.
func (o *Object) await(ctx context.Context, x *Exchange, waits func(lifecycle.Actions) bool) error {
	operation := o.Resource.Table.Operation
	if !x.OK() || operation == nil || !waits(operation.Actions) {
		return nil
	}
	finished, err := o.run().Await(ctx, mapping.AsObject(x.Answer))
	var failed bool
	if x.Refusal, failed = errors.AsType[*rest.Error](err); err != nil && !failed {
		return fmt.Errorf("%s: %w", x, err)
	}
	x.Answer = finished["response"]
	return nil
}

// relative takes the endpoint off an address.
func (o *Object) relative(url string) string {
	run := o.run()
	base, _ := run.URL(run.Scope(), "") // the whole address could be made
	return strings.TrimPrefix(url, base)
}
