package learn

import (
	"net/url"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// This file keeps what reads have shown in the fields that no request had set.

// sighting is what a read showed in a field that the object had never been given.
type sighting struct {
	value any
	// cause is the field that the object was made to try, or nil.
	cause *model.Field
	// write is the request before the read.
	write    *exchange
	isCreate bool
}

// snapshot is an object as a read has shown it.
type snapshot struct {
	sighting
	held  mapping.Object
	given []*model.Field
}

func (l *learner) noteSnapshot(s *specimen, write *exchange) {
	if s.aside {
		return
	}
	seen := sighting{cause: s.cause, write: write, isCreate: write == s.created}
	l.snapshots = append(l.snapshots, snapshot{seen, s.held, slices.Clone(s.given)})
}

func (l *learner) sightings(f *model.Field) (all []sighting) {
	for _, shot := range l.snapshots {
		blockWasGiven := f.Parent == nil || slices.Contains(shot.given, f.Parent)
		if f.API != "" && f.Settable() && blockWasGiven && !slices.Contains(shot.given, f) {
			shot.value = valueIn(shot.held, f)
			all = append(all, shot.sighting)
		}
	}
	return all
}

// varies reports whether the server gives the field another value in each new object, or one that would be
// another on another server.
func (l *learner) varies(f *model.Field) bool {
	var first *sighting
	for _, seen := range l.sightings(f) {
		mayFollowCause := seen.cause != nil && f.Parent == nil
		if !seen.isCreate || mayFollowCause {
			continue
		}
		if first == nil {
			first = &seen
		}
		isNoConstant := !isBlank(seen.value) && (f.Sensitive || l.isOfThisServer(seen.value))
		differs := f.Parent == nil && !sameItems(seen.value, first.value)
		if isNoConstant || differs {
			return true
		}
	}
	return false
}

// sameItems is same, but for the order of a list.
func sameItems(a, b any) bool {
	return same(a, b) || len(mapping.Items(a)) == len(mapping.Items(b)) && isReordered(a, b)
}

// isOfThisServer reports whether a value tells of this run, this moment, this server or this login. Such a
// value would be wrong elsewhere, and may be a secret, so it goes in no file.
func (l *learner) isOfThisServer(v any) bool {
	marks := []string{l.session.Prefix}
	if endpoint, err := url.Parse(l.session.Endpoint(l.Resource.Product)); err == nil {
		marks = append(marks, endpoint.Hostname())
	}
	for _, variable := range os.Environ() {
		const shortest = 4
		name, value, _ := strings.Cut(variable, "=")
		if strings.HasPrefix(name, strings.ToUpper(l.Resource.Product.Def.Provider)+"_") && len(value) >= shortest {
			marks = append(marks, value)
		}
	}
	found := false
	mapping.Leaves(v, func(leaf any) {
		text, _ := leaf.(string)
		when, err := time.Parse(time.RFC3339, text)
		isNow := err == nil && time.Since(when).Abs() < 48*time.Hour
		found = found || isNow || uuid.Validate(text) == nil || slices.ContainsFunc(marks, func(mark string) bool {
			return mark != "" && strings.Contains(strings.ToLower(text), strings.ToLower(mark))
		})
	})
	return found
}

// fitForFile returns a value of the server's, or a stand-in if it must not be written down.
func (l *learner) fitForFile(f *model.Field, v any) any {
	if f.Sensitive || l.isOfThisServer(v) {
		return "chosen-by-the-server"
	}
	return v
}
