package eks

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// customImage is the ami_type of a group whose launch template names an image.
const customImage = "CUSTOM"

// CheckGroup finds in a plan what the API's documents say that EKS refuses.
func CheckGroup(change *lifecycle.Change) error {
	if !change.Changed {
		return nil
	}
	config, creating := change.Config, change.Prior == nil
	var refused refusals
	hasTemplate := isSet(config["launch_template"])
	size := func(name string) (n int64, known bool) {
		n, known = mapping.Dig(config, "scaling_config."+name).(int64)
		return n, known
	}
	low, lowKnown := size("min_size")
	high, highKnown := size("max_size")
	desired, desiredKnown := size("desired_size")
	refused.when(lowKnown && highKnown && low > high, "scaling_config.min_size is above max_size")
	if creating {
		outside := lowKnown && desired < low || highKnown && desired > high
		refused.when(desiredKnown && outside, "scaling_config.desired_size must be from min_size to max_size")
		refused.when(hasTemplate && isSet(config["disk_size"]), "with a launch_template, disk_size belongs in the template")
		remote := isSet(mapping.Dig(config, "remote_access.ec2_ssh_key")) || isSet(mapping.Dig(config, "remote_access.source_security_group_ids"))
		refused.when(hasTemplate && remote, "with a launch_template, remote_access belongs in the template")
	}
	for _, name := range []string{"version", "release_version"} {
		sent := isSet(config[name]) && config[name] != change.Prior[name]
		refused.when(sent && change.Planned["ami_type"] == customImage, "a group with a custom image takes its "+name+" from the image")
	}

	version := mapping.Dig(config, "launch_template.version")
	if isAlias(version) && version != mapping.Dig(change.Prior, "launch_template.version") {
		change.Warnings = append(change.Warnings, fmt.Sprintf("EKS resolves the launch template's version %s once, so later "+
			"versions will not reach the nodes. To follow the template, refer to its latest_version or default_version.", version))
	}
	return refused.report(change)
}

// ReplaceWithoutTemplate replaces a group whose launch template has been taken out of the configuration,
// as no call can take it away. Only then does a plan have a template with no version.
func ReplaceWithoutTemplate(change *lifecycle.Change) error {
	template := mapping.First(change.Planned["launch_template"])
	if change.Prior != nil && template != nil && template["version"] == nil && mapping.IsEmpty(change.Config["launch_template"]) {
		change.Planned["launch_template"] = []any{}
		change.Replace = append(change.Replace, plan.Path{"launch_template"})
	}
	return nil
}

func isAlias(version any) bool { return version == "$Latest" || version == "$Default" }

// KeepTypesUnderTemplate keeps the instance types of a group with a launch template, which the API's
// documents say that a response leaves out. Their absence would otherwise replace the group.
func KeepTypesUnderTemplate(s *mapping.Scope, types any) (any, error) {
	if mapping.IsEmpty(types) && s.Response["launchTemplate"] != nil {
		return s.Attrs["instance_types"], nil
	}
	return types, nil
}

// PrepareGroup gives a made-up name the suffix of 26 hexadecimal digits that HashiCorp's provider gives.
// That provider works the prefix out from the name, and would replace a group with any other suffix.
func PrepareGroup(_ context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	if mapping.IsEmpty(run.Config["node_group_name"]) {
		random := make([]byte, 6)
		_, _ = rand.Read(random) // it never fails
		prefix := cmp.Or(mapping.Text(run.Config["node_group_name_prefix"]), "terraform-")
		name := fmt.Sprintf("%s%s%x", prefix, time.Now().UTC().Format("20060102150405"), random)
		run.Attrs["node_group_name"], body["nodegroupName"] = name, name
	}
	if mapping.IsEmpty(run.Attrs["disk_size"]) {
		delete(body, "diskSize") // modules write 0 for none
	}
	return nil
}

var madeUpName = regexp.MustCompile(`^(.+)[[:xdigit:]]{26}$`)

// ReadNamePrefix works out the prefix of a made-up name, if state lacks it.
func ReadNamePrefix(_ context.Context, run *lifecycle.Run) error {
	match := madeUpName.FindStringSubmatch(mapping.Text(run.Attrs["node_group_name"]))
	if match != nil && mapping.IsEmpty(run.Attrs["node_group_name_prefix"]) {
		run.Attrs["node_group_name_prefix"] = match[1]
	}
	return nil
}

// PrepareGroupVersion holds a group to the versions that its configuration names. An update that
// leaves them out moves it to the cluster's version and the newest image, and there is no way back.
func PrepareGroupVersion(ctx context.Context, run *lifecycle.Run) error {
	body := mapping.AsObject(run.Request.Body)
	version, release := run.Config["version"], run.Config["release_version"]
	if body["version"] == nil && run.Prior["ami_type"] != customImage {
		if isSet(release) && !strings.HasPrefix(mapping.Text(release), "ami-") {
			body["releaseVersion"] = release
		}
		if isSet(version) {
			answer, err := run.Send(ctx, http.MethodGet, "clusters/{{cluster_name}}", nil)
			if err != nil && !rest.IsRefusal(err) {
				return fmt.Errorf("reading the cluster's version: %w", err)
			}
			if mapping.Dig(answer, "cluster.version") != version {
				body["version"] = version
			}
		}
	}
	return ForceIfAsked(ctx, run)
}

// ForceIfAsked adds force_update_version to a version update.
func ForceIfAsked(_ context.Context, run *lifecycle.Run) error {
	if run.Attrs["force_update_version"] == true {
		mapping.AsObject(run.Request.Body)["force"] = true
	}
	return nil
}
