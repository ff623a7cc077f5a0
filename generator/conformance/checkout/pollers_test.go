//go:build conformance

package checkout

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tfloom/tfloom/generator/discovery"
	"github.com/tfloom/tfloom/generator/model"
	"github.com/tfloom/tfloom/generator/verify/rig"
	"github.com/tfloom/tfloom/templates/runtime/builtin"
	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// Each write that is waited for is looked up in its API's discovery document. The operation that the
// document has it return must be polled at the document's address, for a field that tells when it ends.
func TestOperationsArePolledAsTheirAPIsDescribe(t *testing.T) {
	eachCheckout(t, func(t *testing.T, name, root string) {
		session := open(t, root)
		checked := map[string]int{} // by product
		resources := map[string]bool{}
		for _, d := range session.Downstreams {
			for r := range session.Model(d).Resources() {
				if d.Name == converter || r.Table.Operation == nil {
					continue
				}
				n := checkResource(t, r)
				checked[r.Product.Def.Folder] += n
				resources[r.Type] = resources[r.Type] || n > 0
			}
		}
		var unchecked []string
		for _, product := range slices.Sorted(maps.Keys(checked)) {
			if checked[product] == 0 {
				unchecked = append(unchecked, product)
			}
		}
		waiting := len(resources)
		maps.DeleteFunc(resources, func(_ string, found bool) bool { return !found })
		t.Logf("checked %d of the %d resources with operations, in %d of %d products",
			len(resources), waiting, len(checked)-len(unchecked), len(checked))
		rig.Equal(t, "the products with no write that a document describes", undescribed[name], strings.Join(unchecked, " "))
	})
}

// undescribed lists the products for whose operations the library describes no address.
var undescribed = map[string]string{
	"head": "agenticapplications chronicle cloudidentity cloudsecuritycompliance containerattached dataprocgdc " +
		"edgecontainer edgenetwork firebaseextensions gemini healthcare iam3 licensemanager lustre memorystore " +
		"privilegedaccessmanager storageinsights vectorsearch workloadidentity",
	"7.33": "chronicle cloudidentity cloudsecuritycompliance containerattached dataprocgdc " +
		"edgecontainer edgenetwork firebaseextensions gemini healthcare iam3 lustre memorystore " +
		"privilegedaccessmanager storageinsights vectorsearch workloadidentity",
}

// Magic Modules' waiters for the undescribed products all poll the operation's name until it is done.
func TestUndescribedOperationsArePolledByName(t *testing.T) {
	const operation = "projects/1/locations/eu/operations/op-1"
	eachCheckout(t, func(t *testing.T, name, root string) {
		for r := range open(t, root).Newest().Resources() {
			if r.Table.Operation == nil || !slices.Contains(strings.Fields(undescribed[name]), r.Product.Def.Folder) {
				continue
			}
			got, err := pollAddress(r, mapping.Object{"location": "eu"}, mapping.Object{"name": operation})
			if err != nil {
				t.Errorf("%s: %v", r.File, err)
			}
			rig.Equal(t, r.File, strings.ReplaceAll(r.Table.Product.BaseURL, "{{location}}", "eu")+operation, got)
			rig.Equal(t, r.File, "done", r.Table.Operation.Status.Path)
		}
	})
}

var service = regexp.MustCompile(`^https://(?:www\.googleapis\.com/|[^/]*?)(\w+)(?:\.googleapis\.com)?/`)

// checkResource returns how many of a resource's operations it has checked.
func checkResource(t *testing.T, r *model.Resource) (checked int) {
	status := r.Table.Operation.Status
	for _, d := range describe(t, service.FindStringSubmatch(r.Table.Product.BaseURL)[1]) {
		for _, endpoint := range awaited(r.Table) {
			for _, w := range writesTo(d, r, endpoint) {
				getter, path := d.operationOf(w.method, w.url.Path, "op-1")
				var err error
				switch response := w.method.Response; {
				case getter != nil:
					checked++
					err = errors.Join(checkAddress(r, w, d.newOperation(getter, path), path), checkStatus(status, response))
				case response.At("name") != nil && !leadingPlaceholder.MatchString(endpoint.Path):
					// Whatever has a name is taken for an operation, so it must be able to come finished.
					// Under a parent that was guessed, the method may be another resource's.
					err = checkStatus(status, response)
				}
				if err != nil {
					t.Errorf("%s, after %s: %v", r.File, w.method.ID, err)
				}
			}
		}
	}
	return checked
}

// awaited lists the writes after which a resource waits for an operation.
func awaited(table *lifecycle.Resource) []lifecycle.Endpoint {
	var writes []lifecycle.Endpoint
	actions := table.Operation.Actions
	if actions.Create {
		writes = append(writes, table.Create)
	}
	for _, call := range table.Calls {
		if actions.Update && !call.Sync {
			writes = append(writes, lifecycle.Endpoint{Method: call.Method, Path: call.Path})
		}
	}
	if actions.Delete && table.Delete.Method != "" {
		writes = append(writes, table.Delete)
	}
	return writes
}

// A write is a request that a resource with these attributes sends.
type write struct {
	attrs  mapping.Object
	url    *url.URL
	method *discovery.Method
}

var leadingPlaceholder = regexp.MustCompile(`^\{\{(\w+)\}\}(/.+)$`)

// writesTo returns the described requests that an endpoint can be. Its path may start with a whole
// parent, as in {{parent}}/things, and then each parent that the API has gives one.
func writesTo(d description, r *model.Resource, endpoint lifecycle.Endpoint) []write {
	path, _, _ := strings.Cut(endpoint.Path, "?")
	path = strings.TrimSuffix(path, "/")
	template := r.Table.Product.BaseURL + path
	attrs := mapping.Object{}
	for _, name := range mapping.Placeholders(template) {
		attrs[name] = "my-" + strings.ReplaceAll(name, "_", "-")
	}
	choices := []mapping.Object{attrs}
	if lead := leadingPlaceholder.FindStringSubmatch(path); lead != nil {
		for _, parent := range parentsOf(d, strings.Count(lead[2], "/")) {
			choice := maps.Clone(attrs)
			choice[lead[1]] = parent
			choices = append(choices, choice)
		}
	}
	var writes []write
	for _, attrs := range choices {
		address, err := url.Parse(r.Table.Mapping.Scope(nil, attrs).Render(template))
		if err != nil {
			continue
		}
		if method := d.Find(endpoint.Method, address.Path); method != nil {
			writes = append(writes, write{attrs, address, method})
		}
	}
	return writes
}

// parentsOf returns the API's paths without their version and their last segments.
func parentsOf(d description, without int) []string {
	parents := map[string]bool{}
	for _, m := range d.Methods {
		path := upToVersion.ReplaceAllString(d.basePath+m.Path, "")
		segments := strings.Split(discovery.Placeholder.ReplaceAllString(path, "x"), "/")
		if len(segments) > without {
			parents[strings.Join(segments[:len(segments)-without], "/")] = true
		}
	}
	return slices.Sorted(maps.Keys(parents))
}

var (
	location = regexp.MustCompile(`/locations/([^/]+)/`)
	domain   = regexp.MustCompile(`\w+\.googleapis\.com`)
)

// checkAddress accepts the write's host, or that of the operation's location.
func checkAddress(r *model.Resource, w write, operation mapping.Object, path string) error {
	got, err := pollAddress(r, w.attrs, operation)
	if err != nil {
		return err
	}
	got, _, _ = strings.Cut(got, "?")
	want := "https://" + w.url.Host + path
	if got == want {
		return nil
	}
	if place := location.FindStringSubmatch(path); place != nil && got == "https://"+place[1]+"-"+domain.FindString(want)+path {
		return nil
	}
	return fmt.Errorf("%s is polled, and the operation is at %s", got, want)
}

func pollAddress(r *model.Resource, attrs, operation mapping.Object) (string, error) {
	run := &lifecycle.Run{Provider: &lifecycle.Provider{}, Resource: r.Table, Attrs: attrs}
	i := slices.IndexFunc(r.Hooks, func(h *model.Hook) bool { return h.Slot == "Poller" })
	if i < 0 {
		op := r.Table.Operation
		return run.URL(run.Scope().With(mapping.Object{"op_id": operation[op.ID]}), op.Path)
	}
	switch hook := r.Hooks[i]; hook.Builtin {
	case "ComputeOperation":
		return builtin.ComputeOperation(run, operation)
	case "LocatedOperation":
		return builtin.LocatedOperation(run, operation)
	case "PrefixedOperation":
		return builtin.PrefixedOperation(hook.Args[0].(string))(run, operation)
	case "BucketOperation":
		return builtin.BucketOperation(run, operation)
	default:
		return "", fmt.Errorf("the poller %s is not built in", hook.Ref)
	}
}

func checkStatus(status lifecycle.Status, operation *discovery.Schema) error {
	field := operation.At(status.Path)
	if field == nil {
		return fmt.Errorf("the wait is for %s, which %s does not have", status.Path, operation.Name)
	}
	want := []string{"true"}
	if field.Type != discovery.Boolean {
		// Every other value that these APIs list is a stage on the way.
		want = slices.DeleteFunc(slices.Clone(field.Enum), func(value string) bool { return value != "DONE" })
	}
	if len(want) == 0 || !slices.Equal(status.Done, want) {
		return fmt.Errorf("the wait is for %s to be %v, and it ends as %v", status.Path, status.Done, want)
	}
	if !slices.Contains(status.Errors, "error") || operation.At("error") == nil {
		return fmt.Errorf("a failure is looked for at %v", status.Errors)
	}
	return nil
}
