// Package recorded reads HTTP traffic that was recorded against Google Cloud, and plays it back.
// It knows Config Connector's logs and go-vcr's cassettes.
package recorded

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tfloom/tfloom/generator/fake"
)

// Exchange is one request and its response.
type Exchange struct {
	Method string
	// API is the first label of the host, as in container. Path is what follows the version.
	API, Version, Path string
	Query              url.Values
	// Request and Response are nil where the body is not a JSON object.
	Request  fake.Object
	Status   int
	Response fake.Object
}

// Key is the exchange's object in a fake.Store.
func (e Exchange) Key() string { return e.API + "/" + e.Path }

// The values that a log's placeholders are given. Any other becomes its own name in lower case.
const (
	Project       = "demo"
	ProjectNumber = "123456789012"
)

var (
	placeholder = regexp.MustCompile(`\$\{\w+\}`)
	filled      = map[string]string{"${projectId}": Project, "${projectNumber}": ProjectNumber, "${uniqueId}": "x1"}
	statusLine  = regexp.MustCompile(`(?m)^(\d{3}) .*$`)
	versioned   = regexp.MustCompile(`^(?:.*?/)??(v\d\w*|beta|alpha)/(.*)$`)
)

// Read returns the exchanges of a .log or .yaml file, in order.
func Read(file string) (exchanges []Exchange, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if filepath.Ext(file) == ".yaml" {
		exchanges, err = readCassette(data)
	} else {
		exchanges, err = readLog(string(data))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return exchanges, nil
}

func readLog(text string) (exchanges []Exchange, err error) {
	text = placeholder.ReplaceAllStringFunc(text, func(name string) string {
		if value, ok := filled[name]; ok {
			return value
		}
		return strings.ToLower(strings.Trim(name, "${}"))
	})
	for entry := range strings.SplitSeq(text, "\n---\n") {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		line, _, _ := strings.Cut(entry, "\n")
		method, address, _ := strings.Cut(line, " ")
		at := statusLine.FindStringSubmatchIndex(entry)
		if at == nil {
			return nil, fmt.Errorf("%s has no response", line)
		}
		status, _ := strconv.Atoi(entry[at[2]:at[3]]) // three digits
		_, request, _ := strings.Cut(entry[:at[0]], "\n\n")
		_, response, _ := strings.Cut(entry[at[1]:], "\n\n")
		e, err := newExchange(method, address, request, status, response)
		if err != nil {
			return nil, err
		}
		exchanges = append(exchanges, e)
	}
	return exchanges, nil
}

func readCassette(data []byte) (exchanges []Exchange, err error) {
	var cassette struct {
		Interactions []struct {
			Request  struct{ Method, URL, Body string }
			Response struct {
				Code int
				Body string
			}
		}
	}
	if err := yaml.Unmarshal(data, &cassette); err != nil {
		return nil, err
	}
	for _, i := range cassette.Interactions {
		e, err := newExchange(i.Request.Method, i.Request.URL, i.Request.Body, i.Response.Code, i.Response.Body)
		if err != nil {
			return nil, err
		}
		exchanges = append(exchanges, e)
	}
	return exchanges, nil
}

func newExchange(method, address, request string, status int, response string) (Exchange, error) {
	u, err := url.Parse(address)
	if err != nil {
		return Exchange{}, err
	}
	e := Exchange{Method: method, Query: u.Query(), Status: status}
	e.API, _, _ = strings.Cut(u.Host, ".")
	e.Version, e.Path = split(u.Path)
	if e.Request, err = parseBody(request); err == nil {
		e.Response, err = parseBody(response)
	}
	if err != nil {
		return e, fmt.Errorf("%s %s: %w", method, address, err)
	}
	return e, nil
}

func split(path string) (version, rest string) {
	if match := versioned.FindStringSubmatch(path); match != nil {
		return match[1], match[2]
	}
	return "", strings.TrimPrefix(path, "/")
}

func parseBody(text string) (fake.Object, error) {
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return nil, nil
	}
	return fake.Decode([]byte(text))
}

// Player is an API that answers each GET with the stored object of that key, in any version, and
// refuses writes. Mount it under the name of each API, and Load the store.
type Player struct{}

// Serve answers a request.
func (Player) Serve(store fake.Store, req *fake.Request) *fake.Response {
	_, path := split(req.Path)
	if req.Method != http.MethodGet {
		return fake.Error(http.StatusMethodNotAllowed, "readOnly", "a recording takes no "+req.Method)
	}
	if object := store[req.API+"/"+path]; object != nil {
		return fake.OK(object)
	}
	return fake.Error(http.StatusNotFound, "notFound", "the recording has no "+path)
}

// Load stores the last successful read of each object among the exchanges.
func Load(store fake.Store, exchanges []Exchange) {
	for _, e := range exchanges {
		if e.Method == http.MethodGet && e.Status == http.StatusOK {
			store[e.Key()] = e.Response
		}
	}
}
