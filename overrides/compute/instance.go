// Package compute holds the hooks of Compute Engine's resources: what is true of one field of one
// API, and so has no YAML key.
package compute

import (
	"context"
	"regexp"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// CompleteInstance adds what the API demands of a new instance and no attribute says.
func CompleteInstance(s *mapping.Scope, body mapping.Object) (mapping.Object, error) {
	for _, disk := range objects(body["disks"]) {
		if disk["type"] == "SCRATCH" {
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

// ChooseStart picks the way to get an instance running: none, resume, or start, with the keys of
// the disks that need them.
func ChooseStart(ctx context.Context, run *lifecycle.Run) error {
	req, s := run.Request, run.Scope()
	current, err := run.Fetch(ctx)
	if err != nil {
		return err
	}
	method := "/start"
	switch run.Request = req; current["status"] {
	case "RUNNING":
		run.Request = nil
	case "SUSPENDED":
		method = "/resume"
	default:
		planned, err := s.Body(mapping.Fields{s.Fields.Named("boot_disk"), s.Fields.Named("attached_disk")}, mapping.ForCall)
		if err != nil {
			return err
		}
		var locked []any
		for _, disk := range objects(planned["disks"]) {
			if key := mapping.AsObject(disk["diskEncryptionKey"]); key["rawKey"] != nil || key["rsaEncryptedKey"] != nil {
				locked = append(locked, mapping.Object{"source": disk["source"], "diskEncryptionKey": key})
			}
		}
		if locked != nil {
			method, req.Body = "/startWithEncryptionKey", mapping.Object{"disks": locked}
		}
	}
	req.URL = strings.Replace(req.URL, "/start?", method+"?", 1)
	return nil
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

// ZeroIsUnset leaves out a 0, for numbers that the API counts from 1.
func ZeroIsUnset(_ *mapping.Scope, v any) (any, error) {
	if mapping.IsEmpty(v) {
		return nil, nil
	}
	return v, nil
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
