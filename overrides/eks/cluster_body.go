package eks

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// rolePatience is how long a new IAM role or policy may take to reach EKS. After that, the refusal is
// taken to be about a real mistake.
const rolePatience = 2 * time.Minute

var roleNotReady = regexp.MustCompile(`does not exist|Error in role params|Role could not be assumed|` +
	`doesn't have the Amazon EKS Managed Policies|policy must include`)

// PrepareCluster adds the settings that only a create takes, and has it wait for a new IAM role.
func PrepareCluster(_ context.Context, run *lifecycle.Run) error {
	start := time.Now()
	run.Request.Retry = append(run.Request.Retry, func(e *rest.Error) bool {
		return e.Has("InvalidParameterException") && roleNotReady.MatchString(e.Message) && time.Since(start) < rolePatience
	})

	body := mapping.AsObject(run.Request.Body)
	body["bootstrapSelfManagedAddons"] = run.Attrs["bootstrap_self_managed_addons"] != false

	// No response says whether the creator is an administrator, so state notes it now. With access
	// entries, HashiCorp's provider grants that only when asked to, and a switch must not grant more.
	const admin = "bootstrap_cluster_creator_admin_permissions"
	access := mapping.Object{}
	maps.Copy(access, mapping.First(run.Attrs["access_config"]))
	if access[admin] == nil {
		access[admin] = !allowsEntries(access["authentication_mode"])
	}
	if body["accessConfig"] != nil {
		mapping.Put(body, "accessConfig.bootstrapClusterCreatorAdminPermissions", access[admin])
	}
	run.Attrs["access_config"] = []any{access}

	// A create may leave load balancing out of a network configuration that it gives.
	turnOff(body, computeSwitch, storageSwitch)
	if body["kubernetesNetworkConfig"] == nil {
		turnOff(body, balancingSwitch)
	}
	return nil
}

// The places of Auto Mode's switches in a request.
const (
	computeSwitch   = "computeConfig.enabled"
	balancingSwitch = "kubernetesNetworkConfig.elasticLoadBalancing.enabled"
	storageSwitch   = "storageConfig.blockStorage.enabled"
)

// CompleteAutoMode turns off the parts of Auto Mode that an update leaves out. EKS wants all three.
func CompleteAutoMode(_ context.Context, run *lifecycle.Run) error {
	turnOff(mapping.AsObject(run.Request.Body), computeSwitch, balancingSwitch, storageSwitch)
	return nil
}

func turnOff(body mapping.Object, unlessSet ...string) {
	for _, path := range unlessSet {
		if mapping.Dig(body, path) == nil {
			mapping.Put(body, path, false)
		}
	}
}

// CompleteRemoteNetworks empties the lists that an update leaves out, which EKS would otherwise keep.
func CompleteRemoteNetworks(_ context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	for _, path := range []string{"remoteNetworkConfig.remoteNodeNetworks", "remoteNetworkConfig.remotePodNetworks"} {
		if mapping.Dig(body, path) == nil {
			mapping.Put(body, path, []any{})
		}
	}
	return nil
}

// PassThroughBothModes takes a cluster from CONFIG_MAP to API in two updates, as EKS refuses to in one.
func PassThroughBothModes(ctx context.Context, run *lifecycle.Run) error {
	if mapping.Dig(run.Prior, modePath) != configMapMode || mapping.Dig(run.Attrs, modePath) != entriesMode {
		return nil
	}
	token := mapping.Text(mapping.Dig(run.Request.Body, "clientRequestToken"))
	update, err := run.Send(ctx, http.MethodPost, "clusters/{{name}}/update-config", mapping.Object{
		"accessConfig": mapping.Object{"authenticationMode": bothModes}, "clientRequestToken": token + "-first",
	})
	if err == nil {
		_, err = run.Await(ctx, update)
	}
	return err
}

var logTypes = []any{"api", "audit", "authenticator", "controllerManager", "scheduler"}

// ExpandLogTypes names every log as on or off, since EKS leaves alone those that a request does not name.
func ExpandLogTypes(_ *mapping.Scope, v any) (any, error) {
	on := append([]any{}, mapping.Items(v)...)
	off := slices.DeleteFunc(slices.Clone(logTypes), func(log any) bool { return slices.Contains(on, log) })
	return mapping.Object{"clusterLogging": []any{
		mapping.Object{"enabled": true, "types": on}, mapping.Object{"enabled": false, "types": off},
	}}, nil
}

// FlattenLogTypes lists the logs that are on.
func FlattenLogTypes(_ *mapping.Scope, logging any) (any, error) {
	on := []any{}
	for _, setup := range mapping.Items(mapping.AsObject(logging)["clusterLogging"]) {
		if setup := mapping.AsObject(setup); setup["enabled"] == true {
			on = append(on, mapping.Items(setup["types"])...)
		}
	}
	return on, nil
}

// FlattenTime reads seconds since 1970 as RFC 3339. Emulators answer with such text already.
func FlattenTime(_ *mapping.Scope, v any) (any, error) {
	if _, isText := v.(string); isText || v == nil {
		return v, nil
	}
	seconds, err := strconv.ParseFloat(mapping.Text(v), 64)
	if err != nil {
		return nil, fmt.Errorf("expected a time: %w", err)
	}
	return time.Unix(int64(seconds), 0).UTC().Format(time.RFC3339), nil
}

// ClusterNotFound recognises the other form in which EKS says that a cluster does not exist.
func ClusterNotFound(err error) error {
	e, ok := errors.AsType[*rest.Error](err)
	if ok && e.Has("ClientException") && strings.Contains(e.Message, "No cluster found for name:") {
		return nil
	}
	return err
}
