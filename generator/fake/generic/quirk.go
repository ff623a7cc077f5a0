package generic

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"regexp"

	"github.com/tfloom/tfloom/api"
)

// Quirks say what a server does of its own accord, by resource name.
type Quirks map[string][]*Quirk

// What a server does with a value in a request.
const (
	// Kept leaves the stored value as it is.
	Kept = "kept"
	// Cleared makes the field as if it had never been set.
	Cleared = "cleared"
	// Ignored accepts the request and does not store the value.
	Ignored = "ignored"
	// Refused fails the request.
	Refused = "refused"
)

// NoWrapper is the Wrapper of a resource whose responses are the object itself.
const NoWrapper = "."

// Quirk is what a server does with one value, or with a whole resource if it has no Field. It speaks of
// the API's JSON, and never of attributes.
type Quirk struct {
	api.Source
	// Field is a dotted path, which goes into every item of a list.
	Field string `key:"field"`
	// WhenSet is a path from the top that must hold something.
	WhenSet string `key:"when_set"`

	// These say what a write does. Omitted, OnNull and OnEmpty are about updates.
	Required bool   `key:"required"`
	Chosen   bool   `key:"chosen"`
	OnCreate string `key:"on_create" enum:"ignored"`
	OnUpdate string `key:"on_update" enum:"ignored,refused"`
	Omitted  string `key:"omitted" enum:"kept,cleared"`
	OnNull   string `key:"on_null" enum:"kept,cleared,refused"`
	OnEmpty  string `key:"on_empty" enum:"kept,cleared,refused"`
	Merges   bool   `key:"merges"`

	// These change the value in responses.
	Default       any               `key:"default"`
	AddItems      []any             `key:"add_items"`
	AddKeys       map[string]any    `key:"add_keys"`
	Reverse       bool              `key:"reverse"`
	Case          string            `key:"case" enum:"upper,lower"`
	Prefix        string            `key:"prefix"`
	Respell       map[string]string `key:"respell"`
	Replace       *Replace          `key:"replace"`
	NeverReturned bool              `key:"never_returned"`
	OnlyInCreate  bool              `key:"only_in_create"`
	Masked        string            `key:"masked"`

	// These are for a whole resource.
	Wrapper string `key:"wrapper"`
	Gone    *Gone  `key:"gone"`
}

// Replace rewrites each match of a regular expression in a text. With may hold ${1} for a group.
type Replace struct {
	api.Source
	Pattern string `key:"pattern,required"`
	With    string `key:"with"`
}

// Gone is how a server shows that an object is not there: by an error, or by a value in the object.
type Gone struct {
	api.Source
	Status  int    `key:"status"`
	Message string `key:"message"`

	Field string `key:"field"`
	// Value is text, even where the field holds a Boolean or a number.
	Value string `key:"value"`
}

// Check reports a quirk that cannot be applied, or that does nothing.
func (q Quirk) Check() error {
	if q.Field == "" {
		return q.checkWhole()
	}
	if q.Replace != nil {
		if _, err := regexp.Compile(q.Replace.Pattern); err != nil {
			return fmt.Errorf("replace: %w", err)
		}
	}
	switch {
	case q.Wrapper != "" || q.Gone != nil:
		return errors.New("wrapper and gone are about the whole resource, so they go in a quirk with no field")
	case reflect.DeepEqual(q, Quirk{Source: q.Source, Field: q.Field, WhenSet: q.WhenSet}):
		return errors.New("a quirk needs a key that says what the server does with the field, such as default")
	}
	return nil
}

func (q Quirk) checkWhole() error {
	whole := Quirk{
		Source: q.Source, OnUpdate: q.OnUpdate, Omitted: q.Omitted, OnNull: q.OnNull, OnEmpty: q.OnEmpty,
		Wrapper: q.Wrapper, Gone: q.Gone,
	}
	switch {
	case !reflect.DeepEqual(q, whole) || reflect.DeepEqual(q, Quirk{Source: q.Source}):
		return errors.New("a quirk needs a field, unless it has only on_update, omitted, on_null, on_empty, wrapper and gone")
	case q.Gone != nil:
		return q.Gone.check()
	}
	return nil
}

func (g *Gone) check() error {
	byError, byValue := g.Status != 0 || g.Message != "", g.Field != "" || g.Value != ""
	const lastStatus = 599
	switch {
	case byError == byValue:
		return errors.New("gone needs either a status, or a field and its value")
	case byError && (g.Status < http.StatusBadRequest || g.Status > lastStatus):
		return errors.New("the status of gone must be that of an error, from 400 to 599")
	case byValue && (g.Field == "" || g.Value == ""):
		return errors.New("gone needs both a field and its value")
	}
	return nil
}
