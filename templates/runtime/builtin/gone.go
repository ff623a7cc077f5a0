package builtin

import (
	"errors"
	"net/http"
	"regexp"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// This file has the hooks for an API that says in its own way that an object is gone.

func asNotFound(err error) error {
	return &rest.Error{Status: http.StatusNotFound, Message: err.Error()}
}

// GoneIf takes an error with a status, in whose message a pattern is found, to mean gone. A page that may
// be a proxy's counts only if the pattern asks for some words.
func GoneIf(status int, pattern string) lifecycle.ErrorHook {
	expression := regexp.MustCompile(pattern) // checked when generating
	return func(err error) error {
		e, answered := errors.AsType[*rest.Error](err)
		if !answered || e.Status != status || e.Foreign && expression.MatchString("") {
			return err
		}
		if expression.MatchString(e.Message) {
			return asNotFound(err)
		}
		return err
	}
}

// GoneIfEmpty takes a success with nothing in it to mean gone.
func GoneIfEmpty(err error) error {
	if errors.Is(err, rest.ErrEmpty) {
		return asNotFound(err)
	}
	return err
}

// GoneWhen treats an object as absent while it has a value at a path. The value * stands for any that is set.
func GoneWhen(path, value string) mapping.BodyHook {
	return func(_ *mapping.Scope, body mapping.Object) (mapping.Object, error) {
		held := mapping.Dig(body, path)
		if held != nil && mapping.Text(held) == value || value == "*" && !mapping.IsEmpty(held) {
			return nil, nil
		}
		return body, nil
	}
}
