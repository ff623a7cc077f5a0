// Command installterraform puts HashiCorp's signed release of Terraform in a folder, for make test
// on a machine that has neither Terraform, OpenTofu nor micromamba.
package main

import (
	"context"
	"flag"
	"log"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hc-install/product"
	"github.com/hashicorp/hc-install/releases"
)

func main() {
	wanted, dir := flag.String("version", "", "the release"), flag.String("dir", "", "an existing folder")
	flag.Parse()
	release, err := version.NewVersion(*wanted)
	if err == nil {
		_, err = (&releases.ExactVersion{Product: product.Terraform, Version: release, InstallDir: *dir}).Install(context.Background())
	}
	if err != nil {
		log.Fatalf("installing Terraform: %v; put terraform or tofu on PATH instead", err)
	}
}
