package compute

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// Links are stored in their v1 form. They name Google's host, as the real ones do whatever the endpoint.
const (
	linkBase     = "https://www.googleapis.com/compute/v1/"
	betaLinkBase = "https://www.googleapis.com/compute/beta/"
)

var (
	linkPrefix = regexp.MustCompile(`^https://(www|compute)\.googleapis\.com/compute/[^/]+/|^/`)
	memberPath = regexp.MustCompile(`^projects/[^/]+/(?:global|(?:zones|regions)/[^/]+)/([^/]+)/(?:family/)?[^/]+$`)
)

// betaLinks rewrites the links in a response.
func betaLinks(value any) any {
	switch v := value.(type) {
	case string:
		if path, ok := strings.CutPrefix(v, linkBase); ok {
			return betaLinkBase + path
		}
	case []any:
		for i := range v {
			v[i] = betaLinks(v[i])
		}
	case fake.Object:
		for name := range v {
			v[name] = betaLinks(v[name])
		}
	}
	return value
}

// resolve returns the full link for a URL or a partial path into a collection, or "" if it is neither.
func (c *call) resolve(collection, reference string) string {
	path := linkPrefix.ReplaceAllString(reference, "")
	if !strings.HasPrefix(path, "projects/") {
		path = "projects/" + c.project + "/" + path
	}
	if parts := memberPath.FindStringSubmatch(path); parts == nil || parts[1] != collection {
		return ""
	}
	return linkBase + path
}

// link replaces a reference, or each in a list, with its full link. A bare name is refused.
func (c *call) link(object fake.Object, name, collection string) *fake.Response {
	references, isList := object[name].([]any)
	if !isList && fake.Text(object, name) != "" {
		references = []any{object[name]}
	}
	for i, reference := range references {
		if references[i] = c.resolve(collection, fmt.Sprint(reference)); references[i] == "" {
			return invalid("resource."+name, reference, "The URL is malformed.")
		}
		if !isList {
			object[name] = references[i]
		}
	}
	return nil
}

func (c *call) zoneLink() string { return linkBase + "projects/" + c.project + "/zones/" + c.zone }

func regionOf(zone string) string { return zone[:max(0, strings.LastIndex(zone, "-"))] }

func pathOf(link string) string { return strings.TrimPrefix(link, linkBase) }

func projectOf(link string) string {
	project, _, _ := strings.Cut(strings.TrimPrefix(pathOf(link), "projects/"), "/")
	return project
}
