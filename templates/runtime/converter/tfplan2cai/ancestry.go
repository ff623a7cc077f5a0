package tfplan2cai

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// collections has the levels of the resource hierarchy, from the top.
var collections = []string{"organizations", "folders", "projects"}

const unknownOrganization = "organizations/unknown"

// hierarchy has the ancestors of each known project or folder, nearest first and starting with
// itself. The entry for "" has those above every other project.
type hierarchy map[string][]string

func newHierarchy(paths map[string]string) (hierarchy, error) {
	h := hierarchy{}
	for _, key := range slices.Sorted(maps.Keys(paths)) {
		if paths[key] == "" {
			continue
		}
		ancestors, err := parseAncestry(paths[key])
		if err != nil {
			return nil, err
		}
		for i, ancestor := range ancestors {
			h[ancestor] = ancestors[i:]
		}
		if key != "" && !strings.Contains(key, "/") {
			key = "projects/" + key
		}
		// A path may end in the project itself, by its number.
		ownProject := strings.HasPrefix(ancestors[0], "projects/")
		switch {
		case key == "" && ownProject:
			ancestors = ancestors[1:]
		case key != "" && key != ancestors[0] && !ownProject:
			ancestors = append([]string{key}, ancestors...)
		}
		h[key] = ancestors
	}
	return h, nil
}

// parseAncestry reads a path such as organization/1/folder/2, and returns its steps nearest first.
func parseAncestry(path string) (ancestors []string, err error) {
	level := -1
	for step := range slices.Chunk(strings.Split(strings.Trim(path, "/"), "/"), 2) {
		next := slices.Index(collections, strings.TrimSuffix(step[0], "s")+"s")
		if next < 0 || len(step) < 2 || step[1] == "" || next < level || next == level && collections[next] != "folders" {
			return nil, fmt.Errorf("the ancestry %q is not a path such as organization/123/folder/456", path)
		}
		level, ancestors = next, append(ancestors, collections[next]+"/"+step[1])
	}
	slices.Reverse(ancestors)
	return ancestors, nil
}

// above returns the ancestors of what a project, folder or organization holds, and whether they are known.
func (h hierarchy) above(holder string) (ancestors []string, known bool) {
	common, everywhere := h[""]
	ancestors, known = h[holder]
	switch {
	case known:
		return slices.Clone(ancestors), true
	case strings.HasPrefix(holder, "organizations/"):
		return []string{holder}, true
	case everywhere && strings.HasPrefix(holder, "projects/"):
		return append([]string{holder}, common...), true
	}
	return []string{holder, unknownOrganization}, false
}

// ancestryPath is the reverse of parseAncestry.
func ancestryPath(ancestors []string) string {
	var path []string
	for _, ancestor := range slices.Backward(ancestors) {
		path = append(path, strings.Replace(ancestor, "s/", "/", 1))
	}
	return strings.Join(path, "/")
}
