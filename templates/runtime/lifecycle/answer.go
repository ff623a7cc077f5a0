package lifecycle

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file finds the object, and its name, in what a write has answered.

// sendWrite sends a create, an update or a delete, whose answer need not be an object. Plain text could
// be a proxy's, so it is taken only if a read will show whether the write has had its effect.
func (r *Run) sendWrite(ctx context.Context, req *rest.Request) (mapping.Object, error) {
	req.AnyJSON, req.AnyText = true, !r.Resource.ExcludeRead
	return r.Provider.Client.Do(ctx, req)
}

// answered returns the object in a write's answer, or nil. Some APIs wrap it only in reads.
func (r *Run) answered(response mapping.Object) mapping.Object {
	if object := r.unwrap(response); object != nil || len(response) == 0 {
		return object
	}
	unnamed := r.unknownAddressFields()
	givesName := len(unnamed) > 0 && !slices.ContainsFunc(unnamed, func(f *mapping.Field) bool { return !f.In(response) })
	if givesName || r.checkObject(response) == nil {
		return response
	}
	return nil
}

// acceptAnswer takes the answer to a create that has no operation. What the server has chosen of the
// address is in the object, or else in the Location header, or else in an object one level down.
func (c *creation) acceptAnswer(response mapping.Object) error {
	object, serverNames := c.answered(response), !c.addressable()
	if err := c.identify(object); err != nil {
		return err
	}
	c.locate(c.Reply.Header.Get("Location"))
	if !c.addressable() {
		if inner := c.innerObject(response); inner != nil {
			object = inner
		}
	}
	if c.NewStatus != 0 && c.Reply.Status != c.NewStatus {
		return c.refuseExisting(object)
	}
	return c.accept(object, serverNames)
}

// refuseExisting fails a create that the API has answered with an object from before.
func (c *creation) refuseExisting(object mapping.Object) error {
	_ = c.identify(object) // without a name, the message shows where one belongs
	id := c.importID()
	c.Attrs, c.sent = mapping.Copy(c.planned), false
	return fmt.Errorf("the API answered %d and not %d, so the object exists already; import it as %s", c.Reply.Status, c.NewStatus, id)
}

// innerObject returns the one object that has what was sent, among the values in an answer or as the only
// item of an array.
func (c *creation) innerObject(response mapping.Object) mapping.Object {
	candidates := slices.Collect(maps.Values(response))
	if len(response) == 0 {
		whole, _ := rest.Decode(fmt.Appendf(nil, `{"": %s}`, c.Reply.Body)) // the body may be anything
		candidates = []any{whole[""]}
	}
	var found []mapping.Object
	for _, v := range candidates {
		if items := mapping.Items(v); len(items) == 1 {
			v = items[0]
		}
		if object := mapping.AsObject(v); object != nil && c.lookalike(mapping.Copy(object)) != "" {
			found = append(found, object)
		}
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// locate takes the parts of the address that are still not known from a Location header.
func (r *Run) locate(header string) {
	res, unnamed := r.Resource, r.unknownAddressFields()
	location, err := url.Parse(header)
	if header == "" || err != nil || len(unnamed) == 0 {
		return
	}
	member := "/" + mapping.Piece{Name: unnamed[0].Name}.String()
	collection := strings.TrimSuffix(pathPart(res.Create.Path), "/")
	for _, template := range []string{res.Read.Path, res.Delete.Path, res.Mapping.ID, collection + member} {
		texts := matchLocation(template, location)
		found := false
		for _, f := range unnamed {
			if v, err := mapping.Scalar(f.Kind, texts[f.Name]); err == nil && texts[f.Name] != "" {
				r.Attrs[f.Name], found = v, true
			}
		}
		if found {
			return
		}
	}
}

// matchLocation gives the value of each placeholder in an address, or nil if the two do not match. They are
// compared from the end, since the server may have another host or prefix, or give only the last segments.
func matchLocation(template string, location *url.URL) map[string]string {
	path, query, _ := strings.Cut(template, "?")
	wanted := strings.Split(strings.Trim(path, "/"), "/")
	given := strings.Split(strings.Trim(location.EscapedPath(), "/"), "/")
	given = slices.DeleteFunc(given, func(segment string) bool { return segment == "." || segment == ".." })
	values, hasFixedText := map[string]string{}, false
	for i := 1; i <= min(len(wanted), len(given)); i++ {
		segment := wanted[len(wanted)-i]
		parts, ok := mapping.Parse(segment, given[len(given)-i])
		if !ok {
			return nil
		}
		hasFixedText = hasFixedText || len(parts) == 0
		for name, text := range parts {
			values[name], _ = url.PathUnescape(text) // the location has been parsed
		}
	}
	// A whole path that shares no word with the address, such as /login, is about something else.
	if strings.HasPrefix(location.Path, "/") && !hasFixedText {
		return nil
	}
	for parameter := range strings.SplitSeq(query, "&") {
		if key, value, _ := strings.Cut(parameter, "="); lastPlaceholder(value) != "" {
			values[lastPlaceholder(value)] = location.Query().Get(key)
		}
	}
	return values
}
