// Package secretmanager has the least that makes the secret generate, with a hook that carries a change.
package secretmanager

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// SendReplication adds the block that the definition's own update leaves out.
//
//tfloom:hook templates/terraform/pre_update/secret_manager_secret.go.tmpl
func SendReplication(_ context.Context, run *lifecycle.Run) error {
	s := run.Scope()
	f := s.Fields.Named("replication")
	value, err := s.Expand(f, run.Attrs[f.Name], mapping.ForUpdate)
	mapping.AsObject(run.Request.Body)[f.API] = value
	if err != nil || s.Same(f, run.Prior[f.Name], run.Attrs[f.Name]) {
		return err
	}
	address, err := url.Parse(run.Request.URL)
	if err != nil {
		return err
	}
	mask := append(address.Query()["updateMask"], f.API)
	address.RawQuery = url.Values{"updateMask": {strings.Join(mask, ",")}}.Encode()
	run.Request.URL = address.String()
	return nil
}

// Protect refuses to delete a secret that asks for that.
//
//tfloom:hook templates/terraform/pre_delete/secret_manager_secret.go.tmpl
func Protect(_ context.Context, run *lifecycle.Run) error {
	if run.Attrs["deletion_protection"] == true {
		return errors.New("deletion_protection is set")
	}
	return nil
}

// KeepPlan stands in for a hook about an attribute that no longer exists.
//
//tfloom:hook secretManagerSecretAutoCustomizeDiff
func KeepPlan(*lifecycle.Change) error { return nil }
