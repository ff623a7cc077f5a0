package sdk

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// Upgrade rewrites state, or an identity, that is of the version From or older.
type Upgrade struct {
	From int64
	// Hook takes the stored JSON, whose numbers are json.Number, and gives that of the next version.
	Hook func(stored mapping.Object) (mapping.Object, error)
}

func isJSON(raw *tfprotov5.RawState) bool { return raw != nil && len(raw.JSON) > 0 }

// upgraded runs, in order, the upgrades that a stored version needs.
func upgraded(upgrades []Upgrade, version int64, raw *tfprotov5.RawState) (mapping.Object, error) {
	if !isJSON(raw) {
		return nil, errors.New("it is in the format of Terraform 0.11; apply once with the provider that wrote it")
	}
	stored, err := rest.Decode(raw.JSON)
	for _, upgrade := range upgrades {
		if err == nil && version <= upgrade.From {
			stored, err = upgrade.run(stored)
		}
	}
	return stored, err
}

// run passes the hook's result through JSON, so that it may use any Go type that encodes.
func (u Upgrade) run(stored mapping.Object) (mapping.Object, error) {
	var next mapping.Object
	err := recovering(func() (err error) {
		next, err = u.Hook(stored)
		return err
	})
	if err != nil {
		return nil, err
	}
	if next == nil {
		return nil, fmt.Errorf("the hook for version %d gave nothing", u.From)
	}
	data, err := json.Marshal(next)
	if err != nil {
		return nil, err
	}
	return rest.Decode(data)
}

// UpgradeResourceState runs a resource's upgrade hooks, and then fits the result to the schema, which
// spares each hook a copy of the schema that it upgrades from. Terraform calls it on every run.
func (s *Server) UpgradeResourceState(
	ctx context.Context, req *tfprotov5.UpgradeResourceStateRequest,
) (*tfprotov5.UpgradeResourceStateResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.UpgradeResourceState(ctx, req)
	}
	needsHook := slices.ContainsFunc(r.upgrades, func(u Upgrade) bool { return req.Version <= u.From })
	if !isJSON(req.RawState) && !needsHook {
		return s.validator.UpgradeResourceState(ctx, req) // only the SDK reads the format of Terraform 0.11
	}
	resp := &tfprotov5.UpgradeResourceStateResponse{}
	stored, err := upgraded(r.upgrades, req.Version, req.RawState)
	if err == nil {
		prepareForState(r.fields(), stored)
		resp.UpgradedState, err = r.encode(stored)
	}
	if err != nil {
		err = fmt.Errorf("upgrading the state of %s from version %d: %w", req.TypeName, req.Version, err)
		resp.Diagnostics = failure(err)
	}
	return resp, nil
}

// UpgradeResourceIdentity runs the upgrade hooks of a resource's identity.
func (s *Server) UpgradeResourceIdentity(
	ctx context.Context, req *tfprotov5.UpgradeResourceIdentityRequest,
) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	r := s.resources[req.TypeName]
	if r == nil {
		return s.Inner.UpgradeResourceIdentity(ctx, req)
	}
	resp := &tfprotov5.UpgradeResourceIdentityResponse{}
	// State from a provider that gave the resource no identity has an empty one.
	if r.identity == nil || !isJSON(req.RawIdentity) {
		return resp, nil
	}
	stored, err := upgraded(r.identity.Upgrades, req.Version, req.RawIdentity)
	if err == nil {
		resp.UpgradedIdentity, err = r.identityOf(stored)
	}
	if err != nil {
		err = fmt.Errorf("upgrading the identity of %s from version %d: %w", req.TypeName, req.Version, err)
		resp.Diagnostics = failure(err)
	}
	return resp, nil
}
