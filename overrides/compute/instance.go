// Package compute holds the hooks of Compute Engine's resources: what is true of one field of one
// API, and so has no YAML key.
package compute

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// CompleteInstance adds what the API demands of a new instance and no attribute says.
func CompleteInstance(s *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	for _, disk := range objects(body["disks"]) {
		if disk["type"] != "SCRATCH" {
			useBootInterface(s.Attrs, disk)
		} else {
			disk["autoDelete"] = true
			disk["initializeParams"] = mapping.Object{"diskType": s.Render("projects/{{project}}/zones/{{zone}}/diskTypes/local-ssd")}
		}
	}
	for _, nic := range objects(body["networkInterfaces"]) {
		completeInterface(nic)
	}
	account := mapping.First(body["serviceAccounts"])
	if completeAccount(account); len(account) == 0 {
		delete(body, "serviceAccounts")
	}
	return body, nil
}

// PrepareInsert settles the names in a create that only the API can resolve.
func PrepareInsert(ctx context.Context, run *lifecycle.Run) error {
	if err := findImage(ctx, run); err != nil {
		return err
	}
	return findSubnetworks(ctx, run)
}

// AfterInsert lets the server fill unset fields. State leaves the boot disk's interface empty unless
// it was written, or HashiCorp's provider would plan to remove it.
func AfterInsert(_ context.Context, run *lifecycle.Run) error {
	run.KeepAdditions = true
	if disk := mapping.First(run.Attrs["boot_disk"]); disk != nil && disk["interface"] == nil {
		disk["interface"] = ""
	}
	return nil
}

// EmptyIfAbsent reads a value that the server leaves out as empty, and not as its default.
func EmptyIfAbsent(_ *mapping.Scope, v any) (any, error) { return mapping.Text(v), nil }

// ReadWhole asks the beta API for all of an instance. By default it leaves out partner metadata,
// which a PUT that is made from the answer would then wipe.
func ReadWhole(_ context.Context, run *lifecycle.Run) error {
	if strings.HasSuffix(run.Resource.Product.BaseURL, "/beta/") {
		run.Request.AddQuery("view", "FULL")
	}
	return nil
}

// TrimPut takes initializeParams out of a PUT: a read may show them, and the API refuses them for a
// disk that exists. Features that were removed are left out, so that no empty block comes back.
func TrimPut(_ context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	for _, disk := range objects(body["disks"]) {
		delete(disk, "initializeParams")
	}
	if mapping.IsEmpty(body["advancedMachineFeatures"]) {
		delete(body, "advancedMachineFeatures")
	}
	return nil
}

// unlessDone drops the request about to be sent if the instance, as it is now, shows no need for it.
func unlessDone(ctx context.Context, run *lifecycle.Run, done func(current mapping.Object) bool) error {
	req := run.Request
	current, err := run.Fetch(ctx)
	run.Request = req
	if err == nil && done(current) {
		run.Request = nil
	}
	return err
}

// AddPolicy drops the request if the instance has the policy already.
func AddPolicy(ctx context.Context, run *lifecycle.Run) error {
	return unlessDone(ctx, run, hasPolicy(run))
}

// RemovePolicy drops the request if the instance has lost the policy already.
func RemovePolicy(ctx context.Context, run *lifecycle.Run) error {
	has := hasPolicy(run)
	return unlessDone(ctx, run, func(current mapping.Object) bool { return !has(current) })
}

// hasPolicy returns a test for any of the resource policies in the request about to be sent.
func hasPolicy(run *lifecycle.Run) func(mapping.Object) bool {
	sent := mapping.Texts(mapping.AsObject(run.Request.Body)["resourcePolicies"])
	return func(current mapping.Object) bool {
		return slices.ContainsFunc(mapping.Items(current["resourcePolicies"]), func(held any) bool {
			return slices.ContainsFunc(sent, func(policy string) bool { return samePlace(policy, held) })
		})
	}
}

// ClearHostErrorTimeout sends a null for a timeout that was removed: left out, the API keeps it.
func ClearHostErrorTimeout(_ context.Context, run *lifecycle.Run) error {
	const key = "hostErrorTimeoutSeconds"
	if body := mapping.AsObject(run.Request.Body); body[key] == nil && !mapping.IsEmpty(mapping.Dig(run.Prior, "scheduling.host_error_timeout_seconds")) {
		body[key] = nil
	}
	return nil
}

// CompleteAccount names the default account in a request that has only scopes.
func CompleteAccount(_ context.Context, run *lifecycle.Run) error {
	completeAccount(mapping.AsObject(run.Request.Body))
	return nil
}

func completeAccount(account mapping.Object) {
	if account["email"] == nil && account["scopes"] != nil {
		account["email"] = "default"
	}
}

// SameAccount takes "default" for the address of a project's Compute Engine account.
func SameAccount(_ *mapping.Scope, state, config any) bool {
	return config == "default" && strings.HasSuffix(mapping.Text(state), "-compute@developer.gserviceaccount.com")
}

var keyExtras = regexp.MustCompile(`^(https:)?//[^/]+/(v1/)?|/cryptoKeyVersions/[^/]+$`)

// KeyName gives a Cloud KMS key's path, without a host and without the version that the server adds.
func KeyName(v string) string { return keyExtras.ReplaceAllString(v, "") }

// KeyNames is KeyName for requests and responses.
func KeyNames(_ *mapping.Scope, v any) (any, error) {
	if v == nil {
		return nil, nil
	}
	return KeyName(mapping.Text(v)), nil
}

func objects(list any) []mapping.Object {
	var out []mapping.Object
	for _, item := range mapping.Items(list) {
		if object := mapping.AsObject(item); object != nil {
			out = append(out, object)
		}
	}
	return out
}
