package contract

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/discovery"
)

// Operation is what a write answers with while its work goes on, taken from the description alone.
type Operation struct {
	Schema *discovery.Schema
	// Getter is the method that polls the operation. It is nil if the description leaves that out.
	Getter *discovery.Method
	// Path is where the operation is, from the host's root.
	Path string
	// Status is the key that tells how far the work is, and Done its value once the work has succeeded.
	Status string
	Done   any

	running string
	// fields name the operation and say where it is.
	fields map[string]any
}

// Running returns the operation before its work has ended.
func (op *Operation) Running() map[string]any { return op.with(op.running) }

// Finished returns the operation after its work has succeeded.
func (op *Operation) Finished() map[string]any { return op.with(op.Done) }

func (op *Operation) with(status any) map[string]any {
	fields := maps.Clone(op.fields)
	if status != "" {
		fields[op.Status] = status
	}
	return fields
}

// Operation returns the operation with an id that a write to a path answers with, or nil if the answer
// is something else. read is the method that reads the written object, and may be nil.
func (c *Contract) Operation(write, read *discovery.Method, path, id string) *Operation {
	op := &Operation{Schema: write.Response}
	// An object may have a status of its own.
	if op.Schema == nil || read != nil && sameSchema(read.Response, op.Schema) || !op.findStatus() {
		return nil
	}
	path = "/" + strings.TrimPrefix(c.BasePath, "/") + path
	op.Getter, op.Path = c.getter(op.Schema, path, id)
	if op.Getter == nil && !strings.HasSuffix(op.Schema.Name, "Operation") {
		return nil
	}
	if op.Getter == nil {
		op.Path = placeOf.FindString(path) + "/operations/" + id
	}
	op.fields = c.naming(op, id)
	return op
}

// AnswersAtOnce reports whether a write's described answer is the object itself, or has nothing in it.
// read is as for Operation.
func (c *Contract) AnswersAtOnce(write, read *discovery.Method) bool {
	if c.API.Google && write.Response.At("name") == nil {
		return true // each of Google's operations has a name
	}
	empty := write.Response.Type == discovery.Object && len(write.Response.Properties) == 0 && write.Response.Values == nil
	return empty || read != nil && sameSchema(write.Response, read.Response)
}

func sameSchema(a, b *discovery.Schema) bool {
	return a != nil && b != nil && (a == b || a.Name != "" && a.Name == b.Name)
}

// A description lists an operation's statuses without saying what they mean, so they go by their words.
var (
	succeeded = regexp.MustCompile(`(?i)^(done|succeeded|success|successful|completed?|finished)$`)
	failed    = regexp.MustCompile(`(?i)^(failed|failure|error|errored)$`)
	underWay  = regexp.MustCompile(`(?i)^(running|pending|in.?progress|queued|processing|started)$`)
)

// findStatus looks for a flag named done, or else for a status that can say that the work has succeeded.
func (op *Operation) findStatus() bool {
	if flag := op.Schema.Properties["done"]; flag != nil && flag.Type == discovery.Boolean {
		op.Status, op.Done = "done", true
		return true
	}
	for _, key := range []string{"status", "state"} {
		field := op.Schema.Properties[key]
		if field == nil || !slices.ContainsFunc(field.Enum, succeeded.MatchString) {
			continue
		}
		op.Status, op.Done = key, field.Enum[slices.IndexFunc(field.Enum, succeeded.MatchString)]
		op.running = UnderWay(field)
		return true
	}
	return false
}

// UnderWay returns a status's value for work that goes on, or nothing. status may be nil.
func UnderWay(status *discovery.Schema) string {
	if status == nil || !slices.ContainsFunc(status.Enum, underWay.MatchString) {
		return ""
	}
	return status.Enum[slices.IndexFunc(status.Enum, underWay.MatchString)]
}

// getter finds the method that reads an operation, and the operation's path. Of several, it takes the
// one beside the written object, or else the nearest.
func (c *Contract) getter(operation *discovery.Schema, written, id string) (getter *discovery.Method, path string) {
	best, base := 0, "/"+c.API.BasePath()
	for _, m := range c.API.Methods {
		if m.Verb != http.MethodGet || !sameSchema(m.Response, operation) {
			continue
		}
		parts := itemOf.FindStringSubmatch(base + m.Path)
		if parts == nil {
			continue
		}
		parent, shared, open := follow(parts[1], written)
		// Parameters that the write's path does not fill count against a method.
		if rank := 1000 + shared - 100*open; rank > best {
			getter, path, best = m, parent+parts[2]+id, rank
		}
	}
	return getter, path
}

// follow fills a template from a path, for as long as the two agree. It counts the segments that
// agree, and the parameters after them, which it gives a made-up value.
func follow(template, path string) (filled string, shared, open int) {
	segments, given := strings.Split(template, "/"), strings.Split(path, "/")
	for i, segment := range segments {
		isParameter := strings.HasPrefix(segment, "{")
		switch {
		case shared == i && i < len(given) && (isParameter || segment == given[i]):
			segments[i], _, _ = strings.Cut(given[i], ":")
			shared++
		case isParameter:
			segments[i] = "other"
			open++
		}
	}
	return strings.Join(segments, "/"), shared, open
}

var (
	// itemOf takes the path of one item apart into its parent, its collection and its parameter's name.
	itemOf      = regexp.MustCompile(`^(.*)(/[^/{}]+/)\{\+?([^{}]+)\}$`)
	upToVersion = regexp.MustCompile(`^/(\w+/)*?(v\d\w*|alpha|beta)/`)
	placeOf     = regexp.MustCompile(`^/[^/]+(/(projects|organizations|folders)/[^/:]+(/locations/[^/:]+)?)?`)
	upToPlace   = regexp.MustCompile(`^.*/(region|zone)s/[^/]+`)
)

// naming returns the fields that name an operation and say where it is.
func (c *Contract) naming(op *Operation, id string) map[string]any {
	has := op.Schema.Properties
	keys := []string{"id", "name"}
	if op.Getter != nil {
		keys = slices.Insert(keys, 0, itemOf.FindStringSubmatch("/" + op.Getter.Path)[3])
	}
	if c.API.Google {
		keys = []string{"name"}
	}
	fields := map[string]any{}
	if i := slices.IndexFunc(keys, func(key string) bool { return has[key] != nil }); i >= 0 {
		fields[keys[i]] = id
	}
	if !c.API.Google {
		return fields
	}
	_, bucket, _ := strings.Cut(op.Path, "/b/")
	switch {
	case c.API.Name == "storage":
		// Cloud Storage names an operation by its bucket, in a form that is not its path.
		fields["name"] = "projects/_/buckets/" + bucket
	case has["done"] != nil:
		// A google.longrunning.Operation is named by its path.
		fields["name"] = upToVersion.ReplaceAllString(op.Path, "")
	}
	link := "https://www.googleapis.com" + op.Path
	if has["selfLink"] != nil {
		fields["selfLink"] = link
	}
	if place := upToPlace.FindStringSubmatch(link); place != nil && has[place[1]] != nil {
		fields[place[1]] = place[0]
	}
	return fields
}
