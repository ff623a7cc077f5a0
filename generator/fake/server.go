// Package fake serves stand-ins for cloud APIs on loopback. It shares no code with the runtime, so
// that the two cannot agree on a mistake.
//
// This package has the server, with its routing, store, log of requests and injected faults, and the
// functions that read and edit JSON. Each API's behaviour is in a package below it.
package fake

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
)

// Request is one call that the server received.
type Request struct {
	Method string
	// API is the name that the API is mounted under, and Path what follows it, without the first
	// slash and still escaped: v1/projects/demo/...
	API, Path string
	Query     url.Values
	Header    http.Header
	// Body is nil if the body is missing or is a JSON array. List then has the array.
	Body Object
	List []any
	// Origin is the server's own address, for links in responses.
	Origin string
}

// JSON returns the body, whether it is an object or an array, or nil if there is none.
func (r *Request) JSON() any {
	switch {
	case r.List != nil:
		return r.List
	case r.Body != nil:
		return r.Body
	}
	return nil
}

// Response is an answer. A Status of 0 closes the connection without one.
type Response struct {
	Status int
	Header http.Header
	Body   any
}

// OK answers 200.
func OK(body any) *Response { return &Response{Status: http.StatusOK, Body: body} }

// Error answers in Google's error format.
func Error(status int, reason, message string) *Response {
	return &Response{Status: status, Body: Object{"error": Object{
		"code": status, "message": message, "errors": []any{Object{"domain": "global", "reason": reason, "message": message}},
	}}}
}

// API answers requests. It is called with the store locked.
type API interface {
	Serve(store Store, req *Request) *Response
}

// Store has every object of every API. A key is the API's name and the object's path without a
// version, as in container/projects/demo/locations/us-central1-a/clusters/c1.
type Store map[string]Object

// Interceptor sees a request first. It may answer, or call next and change the answer.
type Interceptor func(req *Request, next func() *Response) *Response

// Server routes /NAME/... to the API mounted under NAME.
type Server struct {
	mu           sync.Mutex
	apis         map[string]API
	store        Store
	log          []*Request
	forgetful    bool
	interceptors []*Interceptor
}

// NewServer returns a server with no APIs.
func NewServer() *Server { return &Server{apis: map[string]API{}, store: Store{}} }

// Mount serves an API under a name.
func (s *Server) Mount(name string, api API) { s.Edit(func(Store) { s.apis[name] = api }) }

// Edit reads or changes the store, or an API's settings, between requests.
func (s *Server) Edit(edit func(Store)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit(s.store)
}

// Get returns a copy of a stored object, or nil.
func (s *Server) Get(key string) (object Object) {
	s.Edit(func(store Store) { object = Clone(store[key]) })
	return object
}

// Intercept adds an interceptor, and returns the function that removes it.
func (s *Server) Intercept(interceptor Interceptor) (remove func()) {
	s.Edit(func(Store) { s.interceptors = append(s.interceptors, &interceptor) })
	return func() {
		s.Edit(func(Store) {
			s.interceptors = slices.DeleteFunc(s.interceptors, func(other *Interceptor) bool { return other == &interceptor })
		})
	}
}

// Requests returns the requests since the last call, and forgets them.
func (s *Server) Requests() (log []*Request) {
	s.Edit(func(Store) { log, s.log = s.log, nil })
	return log
}

// KeepNoLog stops the recording of requests, for a server that runs for long.
func (s *Server) KeepNoLog() { s.Edit(func(Store) { s.forgetful = true }) }

// Writes is Requests without the GETs.
func (s *Server) Writes() []*Request {
	return slices.DeleteFunc(s.Requests(), func(r *Request) bool { return r.Method == http.MethodGet })
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	req := &Request{Method: r.Method, Query: r.URL.Query(), Header: r.Header, Origin: "http://" + r.Host}
	req.API, req.Path, _ = strings.Cut(strings.TrimPrefix(r.URL.EscapedPath(), "/"), "/")
	const largestBody = 32 << 20
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestBody))
	if data = bytes.TrimSpace(data); err == nil && bytes.HasPrefix(data, []byte("[")) {
		err = decode(data, &req.List)
	} else if err == nil && len(data) > 0 {
		err = decode(data, &req.Body)
	}
	resp := Error(http.StatusBadRequest, "parseError", "the body is not a JSON object or array")
	s.Edit(func(Store) {
		if err == nil && !s.forgetful {
			logged := *req
			logged.Body, logged.List = Clone(req.Body), AsList(Clone(Object{"list": req.List})["list"])
			s.log = append(s.log, &logged)
		}
		if err == nil {
			resp = s.answer(req, s.interceptors)
		}
		data, err = json.Marshal(resp.Body)
	})
	if resp.Status == 0 || err != nil {
		panic(http.ErrAbortHandler)
	}
	for name, values := range resp.Header {
		w.Header()[name] = values
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(resp.Status)
	_, _ = w.Write(data) // the client may have gone
}

func (s *Server) answer(req *Request, interceptors []*Interceptor) *Response {
	if len(interceptors) > 0 {
		return (*interceptors[0])(req, func() *Response { return s.answer(req, interceptors[1:]) })
	}
	if api := s.apis[req.API]; api != nil {
		return api.Serve(s.store, req)
	}
	return Error(http.StatusNotImplemented, "unknownAPI", "no API is served under /"+req.API)
}
