package cloud

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/generator/fake/generic"
)

// Refusal starts the message of an error for a request that the API's description rules out.
const Refusal = "the API description refuses this request: "

// served is one product's API.
type served struct {
	*product
	generic *generic.API
	// written is the hand-written fake of the product's host, or nil.
	written fake.API
}

// newAPI starts a product's fake. A plain one answers as the recordings do, where it would otherwise test
// a definition with an answer that another provider may never settle on.
func (p *product) newAPI(plain bool) fake.API {
	s, rest := &served{product: p}, *p.Product
	if known := handWritten(p.host); known != nil {
		s.written = known.start(plain)
		rest.Resources = slices.DeleteFunc(slices.Clone(rest.Resources), known.serves)
	}
	s.generic = generic.New(&rest, p.prefix, p.quirks)
	s.generic.Policies, s.generic.Contract = p.Resources, p.contract
	s.generic.PlainErrors = p.plainErrors
	// In a comparison, a description that the product does not name would only stop both providers.
	s.generic.Unshaped = plain && p.contract != nil && p.contract.Found
	return s
}

func (s *served) Serve(store fake.Store, req *fake.Request) *fake.Response {
	// A hook may call another version, or an address that is not the product's.
	path, own := strings.CutPrefix(req.Path, s.prefix)
	described := own && s.contract != nil && !s.generic.Unshaped
	if described && !s.generic.IsPoll(req) {
		query := maps.Clone(req.Query)
		query.Del(generic.LinkParameter)
		if violation := s.contract.Request(req.Method, path, query, req.JSON()); violation != nil {
			return s.generic.Error(http.StatusBadRequest, "badRequest", Refusal+violation.Error())
		}
	}
	resp := s.generic.Serve(store, req)
	if resp.Status != http.StatusNotFound || s.written == nil {
		return resp
	}
	// A written fake takes it that whatever a request names exists. If a definition can make such an
	// object, a read before its create or after its delete must not find it.
	if s.generic.Knows(req) && store[req.API+"/"+path] == nil {
		return resp
	}
	if req.List != nil {
		return s.generic.Error(http.StatusBadRequest, "parseError", "the body is not a JSON object")
	}
	resp = s.written.Serve(store, req)
	if !described || resp.Status != http.StatusOK {
		return resp
	}
	if method := s.contract.Method(req.Method, path); method != nil {
		body := fake.Child(fake.Clone(fake.Object{"body": resp.Body}), "body")
		if violation := s.contract.Response(method, body); violation != nil {
			return s.generic.Error(http.StatusBadRequest, "badResponse",
				"the hand-written fake's answer to "+method.ID+" is not in the API description, which may be older: "+violation.Error())
		}
	}
	return resp
}
