package gke

import (
	"strings"

	"github.com/tfloom/tfloom/generator/fake"
)

// The versions of a cluster that asks for none, and for the latest.
const (
	DefaultVersion = "1.35.5-gke.1241004"
	LatestVersion  = "1.36.1-gke.1000000"
)

// resolveVersion completes an alias: latest, a minor version or a patch. Empty and - mean fallback.
func resolveVersion(version, fallback string) string {
	switch {
	case version == "" || version == "-":
		return fallback
	case version == "latest":
		return LatestVersion
	case strings.Contains(version, "-gke."):
		return version
	}
	for _, known := range []string{fallback, DefaultVersion, LatestVersion} {
		if strings.HasPrefix(known, version+".") || strings.HasPrefix(known, version+"-") {
			return known
		}
	}
	if strings.Count(version, ".") == 1 {
		version += ".9"
	}
	return version + "-gke.1000000"
}

// minor gives the first two numbers of a version, as in 1.35.
func minor(version string) string {
	parts := strings.SplitN(version, ".", 3)
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

// newerMinor compares minor versions. Those that GKE offers all have two digits.
func newerMinor(a, b string) bool { return minor(resolveVersion(a, b)) > minor(b) }

func (c *call) serverConfig() *fake.Response {
	versions := []any{LatestVersion, DefaultVersion}
	return fake.OK(fake.Object{
		"defaultClusterVersion": DefaultVersion, "validMasterVersions": versions, "validNodeVersions": versions,
		"defaultImageType": "COS_CONTAINERD",
	})
}
