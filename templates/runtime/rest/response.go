package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// LargestResponse limits the bytes of a response, once it is decompressed.
const LargestResponse = 32 << 20

// ErrEmpty is in the error for a success that should hold something, and has no body, null or [].
var ErrEmpty = errors.New("empty")

var emptyArray = regexp.MustCompile(`^\[\s*]$`)

// Response is what a server has answered.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
}

// received is a response, with the secrets that no message about it may show.
type received struct {
	*Response
	secrets []string
}

// read takes in a response. A status other than a success also gives an error.
func (c *Client) read(req *Request, resp *http.Response, secrets []string) (received, error) {
	data, err := io.ReadAll(io.LimitReader(resp.Body, LargestResponse+1))
	if err != nil {
		return received{}, fmt.Errorf("reading the response to %s: %w", req, err)
	}
	if len(data) > LargestResponse {
		return received{}, fmt.Errorf("the response to %s is larger than %d MiB", req, LargestResponse>>20)
	}
	got := received{&Response{Status: resp.StatusCode, Header: resp.Header, Body: data}, secrets}
	if req.OnReply != nil {
		req.OnReply(got.Response)
	}
	if resp.StatusCode/100 != 2 {
		return got, c.failure(resp, data, secrets)
	}
	return got, nil
}

// object reads the body of a success.
func (got received) object(req *Request) (map[string]any, error) {
	data := bytes.TrimSpace(got.Body)
	if len(data) == 0 || string(data) == "null" {
		if req.WantBody {
			return nil, fmt.Errorf("the response to %s is %w", req, ErrEmpty)
		}
		return map[string]any{}, nil
	}
	if data[0] == '[' && req.ListKey != "" {
		data = fmt.Appendf(nil, "{%q: %s}", req.ListKey, data)
	}
	if got.onlyAcknowledges(req, data) {
		return map[string]any{}, nil
	}
	object, err := Decode(data)
	if err != nil && emptyArray.Match(data) {
		err = fmt.Errorf("%w: it is %w", err, ErrEmpty)
	}
	if err != nil {
		return nil, fmt.Errorf("the response to %s is %w", req, err)
	}
	if onlyError(object) {
		return nil, fmt.Errorf("the response to %s has the status %d, but holds an error: %s", req, got.Status, Redact(Words(data), got.secrets))
	}
	return object, nil
}

// onlyAcknowledges reports whether a body that is not an object is a yes that the request accepts.
func (got received) onlyAcknowledges(req *Request, data []byte) bool {
	var value any
	if json.Unmarshal(data, &value) != nil {
		isStatus := strings.EqualFold(string(data), http.StatusText(got.Status)) || strings.EqualFold(string(data), "OK")
		return req.AnyJSON && isStatus || req.AnyText && !bytes.ContainsAny(data[:1], `<{["`)
	}
	switch value := value.(type) {
	case map[string]any:
		return false
	case []any:
		return req.AnyJSON && !slices.ContainsFunc(value, func(item any) bool {
			object, _ := item.(map[string]any)
			return onlyError(object)
		})
	}
	return req.AnyJSON && value != false
}

func (c *Client) failure(resp *http.Response, body []byte, secrets []string) *Error {
	e := c.Vendor.Explain(resp, body)
	e.Status, e.RetryAfter = resp.StatusCode, retryAfter(resp.Header)
	e.Message = Redact(cmp.Or(e.Message, Words(body), http.StatusText(e.Status)), secrets)
	if moved, err := resp.Location(); err == nil && e.Status/100 == 3 {
		e.Message += "; it points to " + Redact(moved.EscapedPath(), secrets) // the query may hold a key
	}
	for i, reason := range e.Reasons {
		e.Reasons[i] = Redact(reason, secrets)
	}
	return e
}

// onlyError reports whether a body holds an error and nothing else. An object or an operation that
// has failed has more in it, such as its name or its status.
func onlyError(object map[string]any) bool {
	return len(object) == 1 && (object["error"] != nil || object["errors"] != nil) && !isBlank(object["error"], object["errors"])
}

func isBlank(values ...any) bool {
	for _, v := range values {
		switch text, _ := json.Marshal(v); string(text) {
		case "null", "false", "0", `""`, "[]", "{}":
		default:
			return false
		}
	}
	return true
}

// retryAfter reads the header of that name, which holds seconds or a date.
func retryAfter(header http.Header) time.Duration {
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return time.Duration(seconds) * time.Second
	}
	when, err := http.ParseTime(text)
	if err != nil {
		return 0
	}
	// The server's clock may differ from ours.
	if now, err := http.ParseTime(header.Get("Date")); err == nil {
		return when.Sub(now)
	}
	return time.Until(when)
}

// Decode reads one JSON object without rounding its numbers.
func Decode(data []byte) (map[string]any, error) {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		// As text, so that JSON which is cut off is not taken for a broken connection.
		return nil, errors.New("not JSON: " + err.Error())
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("not JSON: more follows its end")
	}
	object, ok := value.(map[string]any)
	if !ok {
		return nil, errors.New("not a JSON object")
	}
	return object, nil
}
