package rest

import (
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"time"
)

// Error is a failure that the API reported, in a response or in an operation.
type Error struct {
	// Status is the HTTP status, or 0 for an operation's failure.
	Status int
	// Reasons are the API's own names and codes for the error.
	Reasons []string
	Message string
	// Foreign marks a response that is not in the API's own form, such as a proxy's page. It says
	// nothing about the object, or about whether the API has acted.
	Foreign bool
	// RetryAfter is how long the server has asked to be left alone.
	RetryAfter time.Duration
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return e.Message
	}
	text := fmt.Sprintf("error %d", e.Status)
	if len(e.Reasons) > 0 {
		text += " (" + strings.Join(e.Reasons, ", ") + ")"
	}
	if e.Foreign {
		text += ", not in the API's own form and perhaps from a proxy"
	}
	return text + ": " + e.Message
}

// Has reports whether the error has one of these reasons, in any case and with or without underscores.
func (e *Error) Has(reasons ...string) bool {
	return slices.ContainsFunc(e.Reasons, func(have string) bool {
		return slices.ContainsFunc(reasons, func(want string) bool {
			return strings.EqualFold(strings.ReplaceAll(have, "_", ""), strings.ReplaceAll(want, "_", ""))
		})
	})
}

// Status returns the HTTP status of an API error, or 0.
func Status(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status
	}
	return 0
}

// IsRefusal reports whether the API itself has turned a request down, with a status from 400 to 499.
func IsRefusal(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && !e.Foreign && e.Status/100 == 4 && e.Status != http.StatusRequestTimeout
}

// IsNotFound reports whether the API itself has answered 404.
func IsNotFound(err error) bool { return IsRefusal(err) && Status(err) == http.StatusNotFound }

// unsent is a failure before anything has left this machine.
type unsent struct{ error }

func (u unsent) Unwrap() error { return u.error }

// MayHaveLanded reports whether the server may have acted on a request that failed.
func MayHaveLanded(err error) bool {
	_, neverSent := errors.AsType[unsent](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	network, _ := errors.AsType[*net.OpError](err)
	neverConnected := network != nil && (network.Op == "dial" || network.Op == "proxyconnect")
	return !neverSent && !untrusted && !neverConnected && !IsRefusal(err)
}

// RetryHook picks errors to retry, or never to retry.
type RetryHook func(err *Error) bool

// Rule matches errors. Every part that is set must match.
type Rule struct {
	Status  int
	Reason  string
	Message string // a regular expression
}

// Matches reports whether the rule covers an error.
func (r Rule) Matches(e *Error) bool {
	found, _ := regexp.MatchString(r.Message, e.Message) // checked when generating
	return found && r.Status == e.Status && (r.Reason == "" || e.Has(r.Reason))
}

// IsNetwork reports whether a request failed on its way, without an answer from the API.
func IsNetwork(err error) bool {
	_, isNet := errors.AsType[*net.OpError](err)
	return isNet || interrupted(err)
}

// interrupted reports whether a connection broke, so that the server may have seen the request.
// A refused connection or an unknown host is a mistake in the settings, and is not retried.
func interrupted(err error) bool {
	if e, ok := errors.AsType[net.Error](err); ok && e.Timeout() {
		return true
	}
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, syscall.ECONNRESET) || errors.Is(err, syscall.EPIPE)
}
