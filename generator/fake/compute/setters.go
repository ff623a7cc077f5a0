package compute

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"

	"github.com/tfloom/tfloom/generator/fake"
)

var instanceMethods = map[string]handler{
	"PUT":    replaceInstance,
	"DELETE": deleteInstance,

	"POST stop":                   askingAboutSSDs(moveTo(terminated, running, suspended)),
	"POST suspend":                askingAboutSSDs(moveTo(suspended, running)),
	"POST resume":                 moveTo(running, suspended),
	"POST start":                  start,
	"POST startWithEncryptionKey": start,

	"POST setLabels":              setLabels,
	"POST setTags":                setItems("tags"),
	"POST setMetadata":            setItems("metadata"),
	"POST setDeletionProtection":  setDeletionProtection,
	"POST setScheduling":          setScheduling,
	"POST addResourcePolicies":    changePolicies(true),
	"POST removeResourcePolicies": changePolicies(false),

	"POST setMachineType":                whenStopped(setField("machineType")),
	"POST setMinCpuPlatform":             whenStopped(setField("minCpuPlatform")),
	"POST setServiceAccount":             whenStopped(setServiceAccount),
	"PATCH updateShieldedInstanceConfig": whenStopped(patch("shieldedInstanceConfig")),
	"PATCH updateDisplayDevice":          whenStopped(patch("displayDevice")),

	"POST attachDisk":        attachDisk,
	"POST detachDisk":        detachDisk,
	"POST setDiskAutoDelete": setDiskAutoDelete,

	"PATCH updateNetworkInterface": onInterface(updateInterface),
	"POST addAccessConfig":         onInterface(addAccessConfig),
	"POST updateAccessConfig":      onInterface(updateAccessConfig),
	"POST deleteAccessConfig":      onInterface(deleteAccessConfig),
	"POST setSecurityPolicy":       setSecurityPolicy,
}

// moveTo changes the status from one of some others. Asking for the present one does nothing.
func moveTo(status string, from ...string) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		if vm["status"] != status && !slices.Contains(from, fake.Text(vm, "status")) {
			return fake.Error(http.StatusBadRequest, "badRequest", fmt.Sprintf("The instance '%s' is %s.", c.path, vm["status"]))
		}
		vm["status"] = status
		return nil
	}
}

// askingAboutSSDs wants discardLocalSsd for an instance that has any, as the descriptions of
// instances.stop and instances.suspend say.
func askingAboutSSDs(handle handler) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		if len(scratchDisks(vm)) > 0 && !c.Query.Has("discardLocalSsd") {
			return invalid("discardLocalSsd", "", "It is required for an instance with local SSDs.")
		}
		return handle(c, vm)
	}
}

// start needs the key of each disk that the customer encrypted.
func start(c *call, vm fake.Object) *fake.Response {
	given := map[string]any{}
	for _, disk := range fake.Children(c.Body, "disks") {
		given[c.resolve("disks", fake.Text(disk, "source"))] = conceal(fake.Child(disk, "diskEncryptionKey"))["sha256"]
	}
	for _, disk := range fake.Children(vm, "disks") {
		if want := fake.Child(disk, "diskEncryptionKey")["sha256"]; want != nil && given[fake.Text(disk, "source")] != want {
			return fake.Error(http.StatusBadRequest, "resourceIsEncryptedWithCustomerEncryptionKey", "The key of '"+fake.Text(disk, "source")+"' was not given.")
		}
	}
	return moveTo(running, terminated)(c, vm)
}

func whenStopped(handle handler) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		if vm["status"] != terminated {
			return stillRunning(c)
		}
		return handle(c, vm)
	}
}

func setField(name string) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		if vm[name] = c.Body[name]; fake.Text(vm, name) == "" {
			return invalid(name, "", "The field is required.")
		}
		return c.settle(vm)
	}
}

// patch changes the keys that the request holds, and keeps the others.
func patch(name string) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		maps.Copy(fake.Ensure(vm, name), c.Body)
		return c.settle(vm)
	}
}

func setLabels(c *call, vm fake.Object) *fake.Response {
	refusal := checkFingerprint("label", fake.Text(c.Body, "labelFingerprint"), vm["labels"])
	vm["labels"] = c.Body["labels"]
	return cmp.Or(refusal, c.settle(vm))
}

func setItems(name string) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		refusal := checkFingerprint(name, fake.Text(c.Body, "fingerprint"), fake.Child(vm, name)["items"])
		vm[name] = fake.Object{"items": c.Body["items"]}
		return cmp.Or(refusal, c.settle(vm))
	}
}

// flag reads a Boolean from the query.
func (c *call) flag(name string) (bool, *fake.Response) {
	value, err := strconv.ParseBool(c.Query.Get(name))
	if err != nil {
		return false, invalid(name, c.Query.Get(name), "It must be true or false.")
	}
	return value, nil
}

func setDeletionProtection(c *call, vm fake.Object) (refusal *fake.Response) {
	if vm["deletionProtection"] = true; c.Query.Has("deletionProtection") {
		vm["deletionProtection"], refusal = c.flag("deletionProtection")
	}
	return refusal
}

// setScheduling replaces the whole object, but for the host error timeout, which only a null clears.
// Placement changes only on a stopped instance, and so does minNodeCpus (the guide to overcommitting CPUs).
func setScheduling(c *call, vm fake.Object) *fake.Response {
	old := fake.Child(vm, "scheduling")
	if _, named := c.Body["hostErrorTimeoutSeconds"]; !named {
		copyKeys(c.Body, old, "hostErrorTimeoutSeconds")
	}
	vm["scheduling"] = c.Body
	refusal := c.settle(vm)
	for _, name := range []string{"nodeAffinities", "minNodeCpus", "maxRunDuration", "terminationTime", "preemptible", "provisioningModel"} {
		if !reflect.DeepEqual(old[name], c.Body[name]) && vm["status"] != terminated {
			return stillRunning(c)
		}
	}
	return refusal
}

// setServiceAccount takes the account away when the request names none.
func setServiceAccount(c *call, vm fake.Object) *fake.Response {
	if delete(vm, "serviceAccounts"); fake.Text(c.Body, "email") != "" {
		vm["serviceAccounts"] = []any{c.Body}
	} else if len(fake.Items(c.Body, "scopes")) > 0 {
		return invalid("email", "", "Scopes need a service account.")
	}
	return c.settle(vm)
}

func changePolicies(add bool) handler {
	return func(c *call, vm fake.Object) *fake.Response {
		const name = "resourcePolicies"
		refusal := c.link(c.Body, name, name)
		for _, policy := range fake.Items(c.Body, name) {
			if slices.Contains(fake.Items(vm, name), policy) == add {
				return invalid(name, policy, "A policy is added once, and removed only after that.")
			} else if add {
				vm[name] = append(fake.Items(vm, name), policy)
			} else {
				put(vm, name, slices.DeleteFunc(fake.Items(vm, name), func(other any) bool { return other == policy }))
			}
		}
		return refusal
	}
}
