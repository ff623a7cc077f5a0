//go:build conformance

package checkout

import (
	"net/http"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/tfloom/tfloom/generator/discovery"
	"github.com/tfloom/tfloom/generator/verify/fake"
	"github.com/tfloom/tfloom/generator/verify/rig"
)

// library gives the folder of Google's Go clients, which holds a discovery document for each API.
var library = sync.OnceValues(func() ([]byte, error) {
	const module = "google.golang.org/api"
	if out, err := exec.Command("go", "mod", "download", module).CombinedOutput(); err != nil {
		return out, err
	}
	return exec.Command("go", "list", "-m", "-f", "{{.Dir}}", module).Output()
})

// A description is the discovery document of one version of an API.
type description struct {
	*discovery.API
	// basePath is the path of BaseURL, such as /compute/v1/.
	basePath string
}

var descriptions = map[string][]description{}

// describe returns every version of a service, such as compute.
func describe(t *testing.T, service string) []description {
	t.Helper()
	if known, ok := descriptions[service]; ok {
		return known
	}
	dir, err := library()
	if err != nil {
		t.Fatalf("%v: %s", err, dir)
	}
	files, err := filepath.Glob(filepath.Join(strings.TrimSpace(string(dir)), service, "*", "*-api.json"))
	rig.Must(t, err)
	var versions []description
	for _, file := range files {
		document, err := discovery.LoadFile(file)
		rig.Must(t, err)
		base, err := url.Parse(document.BaseURL)
		rig.Must(t, err)
		versions = append(versions, description{document, base.Path})
	}
	descriptions[service] = versions
	return versions
}

// operationOf finds where the operation is that a write to a path returns: the method that reads it, and
// its path. That is the one beside the object, or else the one nearest to it. getter is nil if the
// write returns something else.
func (d description) operationOf(write *discovery.Method, path, id string) (getter *discovery.Method, at string) {
	best := 0
	for _, m := range d.Methods {
		parent, last, _ := strings.Cut(d.basePath+m.Path, "/operations/")
		isGetter := m.Verb == http.MethodGet && last != "" && discovery.Placeholder.FindString(last) == last
		if !isGetter || write.Response.At("name") == nil || m.Response.Name != write.Response.Name {
			continue
		}
		filled, shared, open := follow(parent, path)
		// Parameters that the write's path does not fill count against a method.
		if rank := 1000 + shared - 100*open; rank > best {
			getter, at, best = m, filled+"/operations/"+id, rank
		}
	}
	return getter, at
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
	upToVersion = regexp.MustCompile(`^/(\w+/)*?(v\d\w*|alpha|beta)/`)
	upToPlace   = regexp.MustCompile(`^.*/(region|zone)s/[^/]+`)
)

// newOperation returns the operation at a path, with the fields that say where it is.
func (d description) newOperation(getter *discovery.Method, path string) fake.Object {
	fields := getter.Response.Properties
	link := "https://www.googleapis.com" + path
	operation := fake.Object{"name": fake.LastSegment(path)}
	switch {
	case d.Name == "storage":
		// Cloud Storage names an operation by its bucket, in a form that is not its path.
		operation["name"] = "projects/_/buckets/" + strings.TrimPrefix(path, d.basePath+"b/")
	case fields["done"] != nil:
		// A google.longrunning.Operation is named by its path.
		operation["name"] = upToVersion.ReplaceAllString(path, "")
	}
	if fields["selfLink"] != nil {
		operation["selfLink"] = link
	}
	if place := upToPlace.FindStringSubmatch(link); place != nil && fields[place[1]] != nil {
		operation[place[1]] = place[0]
	}
	return operation
}
