package compute

import (
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
)

// publishers has the project of Google's public images, by the first word of their names.
var publishers = map[string]string{
	"centos": "centos-cloud", "cos": "cos-cloud", "debian": "debian-cloud", "fedora": "fedora-coreos-cloud",
	"opensuse": "opensuse-cloud", "rhel": "rhel-cloud", "rocky": "rocky-linux-cloud", "sles": "suse-cloud",
	"sql": "windows-sql-cloud", "ubuntu": "ubuntu-os-cloud", "windows": "windows-cloud",
}

var (
	imageLink  = regexp.MustCompile(`(?:projects/([^/]+)/|^)global/images/(family/)?([^/]+)$`)
	imageShort = regexp.MustCompile(`^(?:(family)/|([^/]+)/)?([^/]+)$`)
	// A public image's name holds a date or a build number, and a family's does not.
	released = regexp.MustCompile(`\d{8}|(-\d+){4}`)
)

// image is a reference as far as it was spelt out.
type image struct {
	project, name string
	family        bool
	exact         bool // it is a path, which needs no search
}

func parseImage(v any) image {
	text := mapping.Text(v)
	if m := imageLink.FindStringSubmatch(text); m != nil {
		return image{project: m[1], name: m[3], family: m[2] != "", exact: true}
	}
	if m := imageShort.FindStringSubmatch(text); m != nil {
		return image{project: cmp.Or(publishers[m[2]], m[2]), name: m[3], family: m[1] != ""}
	}
	return image{}
}

// projects lists where the image may be, in the order to look.
func (i image) projects(s *mapping.Scope) []string {
	word, _, _ := strings.Cut(i.name, "-")
	if public := publishers[word]; i.project == "" && !i.exact && public != "" {
		return []string{s.Placeholder("project"), public}
	}
	return []string{cmp.Or(i.project, s.Placeholder("project"))}
}

// paths lists what the reference may stand for, in the order to look. The last is the likeliest.
func (i image) paths(s *mapping.Scope) (paths []string) {
	for _, project := range i.projects(s) {
		images := "projects/" + project + "/global/images/"
		switch public := strings.HasSuffix(project, "-cloud"); {
		case i.family, !i.exact && public && !released.MatchString(i.name):
			paths = append(paths, images+"family/"+i.name)
		case i.exact, public:
			paths = append(paths, images+i.name)
		default:
			paths = append(paths, images+i.name, images+"family/"+i.name)
		}
	}
	return paths
}

// ImagePath turns a short form into the likeliest path, without asking the API.
func ImagePath(s *mapping.Scope, v any) (any, error) {
	i := parseImage(v)
	if i.name == "" {
		return v, nil
	}
	paths := i.paths(s)
	if len(paths) > 1 {
		s.Assume("the image may be any of %s; the asset has the likeliest", strings.Join(paths, ", "))
	}
	if len(i.projects(s)) == 1 {
		return paths[0], nil
	}
	return paths[len(paths)-1], nil
}

// findImage asks the API which image or family a short form stands for, where it can be several.
func findImage(ctx context.Context, run *lifecycle.Run) error {
	s := run.Scope()
	i := parseImage(s.Get("boot_disk.initialize_params.image"))
	if i.name == "" || len(i.paths(s)) == 1 {
		return nil
	}
	for _, path := range i.paths(s) {
		found, err := find(ctx, run, path)
		if found != nil {
			mapping.AsObject(mapping.Dig(run.Request.Body, "disks.initializeParams"))["sourceImage"] = path
		}
		if found != nil || err != nil {
			return err
		}
	}
	return nil
}

// SameImage takes any spelling of an image for it, and a family for an image named after it.
func SameImage(s *mapping.Scope, state, config any) bool {
	have, want := parseImage(state), parseImage(config)
	shared := slices.ContainsFunc(have.projects(s), func(project string) bool { return slices.Contains(want.projects(s), project) })
	// A name with no project was looked for in several, and the image's path says where it was found.
	shared = shared || have.exact && want.project == ""
	switch {
	case have.name == "" || !shared:
		return false
	case have.name == want.name:
		return have.family == want.family || !have.exact || !want.exact
	}
	// An image's path is what the disk itself says, or what an import or another provider has stored.
	mayBeFamily := want.family || !want.exact && !released.MatchString(want.name)
	return have.exact && !have.family && mayBeFamily && have.inFamily(want.name)
}

var (
	// spelledOut has the words that families shorten. Those that map to nothing are not in images' names.
	spelledOut = map[string]string{"win": "windows", "std": "standard", "ent": "enterprise", "exp": "express", "lts": "", "stable": "", "testing": "", "next": ""}
	// variants are words that put an image in another family than the one without them.
	variants = []string{"arm64", "aarch64", "minimal", "core", "pro", "sap", "byos", "optimized", "accelerator"}
)

// inFamily guesses by the names, as a plan sends no request. A wrong "no" would replace an instance.
func (i image) inFamily(family string) bool {
	have, want := strings.Split(i.name, "-"), strings.Split(family, "-")
	inOther := func(word string) bool { return slices.Contains(have, word) && !slices.Contains(want, word) }
	if strings.HasSuffix(i.project, "-cloud") && slices.ContainsFunc(variants, inOther) {
		return false
	}
	missing := func(word string) bool {
		full, short := spelledOut[word]
		return !slices.Contains(have, word) && (!short || full != "" && !slices.Contains(have, full))
	}
	return strings.Contains(i.name, family) && !inOther("arm64") || have[0] == want[0] && !slices.ContainsFunc(want, missing)
}
