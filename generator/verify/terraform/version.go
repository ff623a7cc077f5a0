package terraform

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"

	"github.com/hashicorp/go-version"
	tfjson "github.com/hashicorp/terraform-json"
)

// Version asks a Terraform or OpenTofu binary for its version.
func Version(ctx context.Context, binary string) (*version.Version, error) {
	cmd := exec.CommandContext(ctx, binary, "version", "-json")
	// A warning about the user's own settings would come before the JSON.
	cmd.Env = append(cmd.Environ(), "CHECKPOINT_DISABLE=1", "TF_CLI_CONFIG_FILE="+os.DevNull)
	out, err := cmd.Output()
	var answer tfjson.VersionOutput
	if err == nil {
		err = json.Unmarshal(out, &answer)
	}
	if err != nil {
		return nil, fmt.Errorf("asking %s for its version: %w", binary, err)
	}
	return version.NewVersion(answer.Version)
}
