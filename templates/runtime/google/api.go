package google

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/rest"
	"github.com/tfloom/tfloom/templates/runtime/sdk"
)

// API authorises requests to Google's APIs and reads their errors.
type API struct {
	Token  func(context.Context) (string, error)
	Reason string
	// ChargeProject charges quota to BillingProject, or else to the request's own project.
	ChargeProject  bool
	BillingProject string
}

// Authorize adds the token and Google's standard headers and parameters.
func (a *API) Authorize(ctx context.Context, out *http.Request, req *rest.Request, _ []byte) ([]string, error) {
	token, err := a.Token(ctx)
	if err != nil {
		return nil, err
	}
	out.Header.Set("Authorization", "Bearer "+token)
	sdk.ExtendUserAgent(ctx, out, os.Getenv("GOOGLE_TERRAFORM_USERAGENT_EXTENSION"))
	if project := cmp.Or(a.BillingProject, req.Settings["project"]); a.ChargeProject && project != "" {
		out.Header.Set("X-Goog-User-Project", project)
	}
	if a.Reason != "" {
		out.Header.Set("X-Goog-Request-Reason", a.Reason)
	}
	if out.URL.RawQuery != "" {
		out.URL.RawQuery += "&"
	}
	out.URL.RawQuery += "alt=json"
	return []string{token}, nil
}

// Explain reads Google's error body. Its front end answers a wrong address with a page.
func (*API) Explain(_ *http.Response, body []byte) *rest.Error {
	type cause struct {
		Reason          string
		FieldViolations []struct{ Field, Description string }
	}
	var parsed struct {
		Error *struct {
			Message, Status string
			Errors, Details []cause
		}
	}
	_ = json.Unmarshal(body, &parsed) // a part that has another type is passed over
	if parsed.Error == nil || parsed.Error.Message+parsed.Error.Status == "" && parsed.Error.Errors == nil {
		return &rest.Error{Foreign: true}
	}
	e := &rest.Error{Message: parsed.Error.Message}
	for _, c := range slices.Concat(parsed.Error.Errors, parsed.Error.Details, []cause{{Reason: parsed.Error.Status}}) {
		if c.Reason != "" && !e.Has(c.Reason) {
			e.Reasons = append(e.Reasons, c.Reason)
		}
		for _, violation := range c.FieldViolations {
			if !strings.Contains(e.Message, violation.Description) {
				e.Message += " " + violation.Field + ": " + violation.Description
			}
		}
	}
	return e
}

var perMinuteQuota = regexp.MustCompile(`(?i)quota.*per minute`)

// Transient reports whether an error passes by itself.
func (*API) Transient(e *rest.Error) bool {
	switch e.Status {
	case http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable:
		return true
	case http.StatusConflict:
		return e.Has("operationInProgress")
	case http.StatusBadRequest:
		return e.Has("resourceNotReady")
	case http.StatusForbidden:
		return e.Has("CONCURRENT_OPERATIONS_QUOTA_EXCEEDED") || perMinuteQuota.MatchString(e.Message)
	}
	return false
}
