package against

import (
	"bytes"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/fake"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// request is one that a provider made.
type request struct {
	method string
	// address is the real host and the path.
	address string
	// query has a text for each parameter, or a list if it is repeated.
	query mapping.Object
	// body is JSON, or else the text. It is an empty object if there is none.
	body any

	rawQuery string
	rawBody  []byte
}

func newRequest(method, address, rawQuery string, body []byte) *request {
	r := &request{
		method: method, address: plainAddress(address), query: mapping.Object{}, body: mapping.Object{},
		rawQuery: rawQuery, rawBody: body,
	}
	query, _ := url.ParseQuery(rawQuery) // a server passes over a pair that it cannot read too
	for name, texts := range query {
		if isFormatParameter(name, texts[0]) {
			continue
		}
		r.query[name] = texts[0]
		if len(texts) > 1 {
			r.query[name] = anyItems(texts)
		}
	}
	if object, err := fake.Decode(body); err == nil && object != nil {
		r.body = object
	} else if err != nil && len(bytes.TrimSpace(body)) > 0 {
		r.body = string(body)
	}
	return r
}

func anyItems(texts []string) (items []any) {
	for _, text := range texts {
		items = append(items, text)
	}
	return items
}

// plainAddress unescapes all but the slashes and percent signs in a path, since a server reads it so.
func plainAddress(address string) string {
	segments := strings.Split(address, "/")
	for i, segment := range segments {
		if text, err := url.PathUnescape(segment); err == nil {
			segments[i] = strings.NewReplacer("%", "%25", "/", "%2F").Replace(text)
		}
	}
	return strings.Join(segments, "/")
}

// target is the method and the address.
func (r *request) target() string { return r.method + " " + r.address }

func (r *request) String() string {
	text := r.target()
	if len(r.query) > 0 {
		text += " with the query " + show(r.query)
	}
	if !mapping.IsEmpty(r.body) {
		text += " " + show(r.body)
	}
	return text
}

// noteRefreshes remembers what the latest stage, a refresh, has asked for.
func (t *trial) noteRefreshes() {
	for _, s := range t.sides() {
		for _, r := range t.steadyRequests(s, s.requests) {
			s.refreshes[r.target()] = true
		}
	}
}

// split sorts requests into reads and writes. Some APIs are read with a POST.
func (t *trial) split(s *side, requests []*request) (reads, writes []*request) {
	for _, r := range t.steadyRequests(s, requests) {
		if r.method == http.MethodGet || t.bothRefreshWith(r) {
			reads = append(reads, r)
		} else {
			writes = append(writes, r)
		}
	}
	return reads, writes
}

func (t *trial) bothRefreshWith(r *request) bool {
	return t.ours.refreshes[r.target()] && t.theirs.refreshes[r.target()]
}

// compareRequests compares the writes one by one, and the reads whatever their order and number.
func (t *trial) compareRequests(ours, theirs []*request) {
	ourReads, ourWrites := t.split(t.ours, ours)
	theirReads, theirWrites := t.split(t.theirs, theirs)
	if t.ours.err != nil && t.theirs.err != nil && len(ourWrites) == 0 {
		return // ours has seen from a read that the write would be refused
	}
	sameWrites := t.compareWrites(ourWrites, theirWrites)
	// Other writes start other operations, and a failure cuts the reads short.
	if sameWrites && t.ours.err == nil && t.theirs.err == nil {
		t.compareReads(ourReads, theirReads)
	}
}

// compareWrites reports whether both sent the same methods to the same addresses, in the same order.
func (t *trial) compareWrites(ours, theirs []*request) bool {
	if slices.EqualFunc(ours, theirs, func(a, b *request) bool { return a.target() == b.target() }) {
		for i := range ours {
			t.compareContent(ours[i], theirs[i])
		}
		return true
	}
	t.differ(InRequest, nil, "the writes", fmt.Sprintf("ours sends %s, theirs %s", listed(ours), listed(theirs)))
	return false
}

func listed(requests []*request) string {
	if len(requests) == 0 {
		return "none"
	}
	texts := make([]string, len(requests))
	for i, r := range requests {
		texts[i] = r.String()
	}
	return strings.Join(texts, " then ")
}

func (t *trial) compareReads(ours, theirs []*request) {
	for _, r := range ours {
		i := slices.IndexFunc(theirs, func(other *request) bool { return other.target() == r.target() })
		matched := slices.ContainsFunc(theirs, func(other *request) bool { return other.String() == r.String() })
		if i >= 0 && !matched {
			t.compareContent(r, theirs[i])
		} else if i < 0 && !t.bothRefreshWith(r) {
			t.differ(InRequest, nil, "a read that only ours makes", r.String())
		}
	}
	for _, r := range theirs {
		made := slices.ContainsFunc(ours, func(other *request) bool { return other.target() == r.target() })
		if !made && !t.bothRefreshWith(r) {
			t.differ(InRequest, nil, "a read that only theirs makes", r.String())
		}
	}
}

// contentMismatches compares the queries and bodies of two requests. It gives the part that each is in.
func contentMismatches(ours, theirs *request, same sameness) map[string][]mismatch {
	found := map[string][]mismatch{
		"query": mismatches(nil, ours.query, theirs.query, same),
		"body":  mismatches(nil, ours.body, theirs.body, same),
	}
	maps.DeleteFunc(found, func(_ string, list []mismatch) bool { return len(list) == 0 })
	return found
}

// compareContent compares two requests to one address.
func (t *trial) compareContent(ours, theirs *request) {
	found := contentMismatches(ours, theirs, t.sameOrMore(ours))
	for _, part := range slices.Sorted(maps.Keys(found)) {
		for _, m := range found[part] {
			subject := fmt.Sprintf("the %s of %s", part, ours.method)
			if len(m.path) > 0 {
				subject = strings.Join(m.path, ".") + " in " + subject
			}
			if len(m.path) == 0 || !isMask(m.path[len(m.path)-1]) {
				t.differ(InRequest, t.kind.fieldInJSON(m.path), subject, m.detail())
				continue
			}
			for _, path := range inOneMask(m) {
				t.differ(InRequest, t.kind.fieldInJSON(strings.Split(path, ".")), subject, m.detail())
			}
		}
	}
}

func isMask(name string) bool { return name == "updateMask" || name == "update_mask" }

// inOneMask lists the paths that only one of two masks names, as JSON spells them.
func inOneMask(m mismatch) (paths []string) {
	ours, theirs := maskPaths(m.ours), maskPaths(m.theirs)
	for _, path := range slices.Concat(ours, theirs) {
		if slices.Contains(ours, path) != slices.Contains(theirs, path) {
			steps := strings.Split(path, ".")
			for i, step := range steps {
				if strings.Contains(step, "_") {
					steps[i] = api.Camel(step)
				}
			}
			paths = append(paths, strings.Join(steps, "."))
		}
	}
	return paths
}

func maskPaths(mask any) []string {
	if mask == (missing{}) {
		return nil
	}
	return strings.Split(fake.AsText(mask), ",")
}
