package learn

import (
	"fmt"

	"github.com/tfloom/tfloom/api"
	"github.com/tfloom/tfloom/generator/live"
	"github.com/tfloom/tfloom/generator/model"
)

// This file has what the trials report.

// Finding is one thing that the server was seen to do.
type Finding struct {
	// Field is nil for a finding about the whole resource.
	Field *model.Field
	Text  string
	// Request is the one that showed it.
	Request *live.Exchange
	// Keys say it in the definition.
	Keys []Key
	// Edits are what Write has done to the definition for it, such as "+ immutable: true".
	Edits []string
	// Todo says what a person must do, if learning could not settle the matter. It is the same in every run.
	Todo string
}

// Key is a key to write in the mapping of a resource, a field, a call or a route.
type Key struct {
	In    *api.Source
	Name  string
	Value any
}

func (k Key) String() string { return k.Name + ": " + flow(k.Value) }

// found adds a finding.
func (l *learner) found(f *model.Field, request *live.Exchange, format string, args ...any) *Finding {
	finding := &Finding{Field: f, Request: request, Text: fmt.Sprintf(format, args...)}
	l.Findings = append(l.Findings, finding)
	return finding
}

// set adds a key of the finding's field.
func (f *Finding) set(name string, value any) *Finding {
	return f.setIn(&f.Field.Def.Source, name, value)
}

func (f *Finding) setIn(source *api.Source, name string, value any) *Finding {
	f.Keys = append(f.Keys, Key{source, name, value})
	return f
}

// authorSays reports whether a field has a key that neither learn nor scaffold has guessed. That settles a doubt.
func (l *learner) authorSays(f *model.Field, key string) bool {
	return f.Def.Mentions(key) && !l.definition.isLearnt(&f.Def.Source, key)
}

// valuesPlace says where a field's values go.
func (l *learner) valuesPlace(f *model.Field) string {
	return fmt.Sprintf("%s.%s in products/%s/fake/values.yaml", l.Resource.Name, f.Path(), l.Resource.Product.Def.Folder)
}

func (l *learner) foundOfResource(finding *Finding, key string, value any) {
	finding.setIn(&l.Resource.Def.Source, key, value)
}
