package compute

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/templates/runtime/lifecycle"
	"github.com/tfloom/tfloom/templates/runtime/mapping"
	"github.com/tfloom/tfloom/templates/runtime/plan"
	"github.com/tfloom/tfloom/templates/runtime/rest"
)

// ReadReservation lists a reservation's blocks, and spells the projects that it is shared with as
// state does: the server may answer with numbers for ids, and in both projectMap and projects.
func ReadReservation(ctx context.Context, run *lifecycle.Run) error {
	share, s := mapping.AsObject(run.Response["shareSettings"]), run.Scope()
	blocks, listed := map[string]mapping.Object{}, mapping.Texts(s.Get("share_settings.projects"))
	for _, block := range objects(s.Get("share_settings.project_map")) {
		blocks[mapping.Text(block["id"])] = block
	}
	held := sharedWith(share)
	spelling, err := spell(ctx, run, held, append(slices.Sorted(maps.Keys(blocks)), listed...))
	if err != nil {
		return err
	}
	entries, projects := mapping.Object{}, []any{}
	for _, project := range held {
		switch name := spelling[project]; {
		case slices.Contains(listed, name), len(listed) > 0 && len(blocks) == 0:
			projects = append(projects, name)
		case blocks[name] == nil:
			entries[name] = mapping.Object{"projectId": name}
		}
		if block := blocks[spelling[project]]; block != nil {
			entries[spelling[project]] = mapping.Object{"projectId": block["project_id"]}
		}
	}
	if share != nil {
		share["projectMap"], share["projects"] = entries, projects
	}
	return readBlocks(ctx, run)
}

func readBlocks(ctx context.Context, run *lifecycle.Run) error {
	run.Attrs["block_names"] = []any{}
	url, err := run.URL(run.Scope(), run.Resource.Read.Path+"/reservationBlocks")
	if err != nil || mapping.IsEmpty(mapping.Dig(run.Response, "resourceStatus.reservationBlockCount")) {
		return err
	}
	for page, err := range run.Pages(ctx, run.NewRequest(http.MethodGet, url, nil)) {
		if err != nil {
			return fmt.Errorf("listing the reservation's blocks: %w", err)
		}
		for _, block := range objects(page["items"]) {
			run.Attrs["block_names"] = append(mapping.Items(run.Attrs["block_names"]), block["name"])
		}
	}
	return nil
}

// SharePaths names what a change of sharing touches. A project that is named and in the body is
// added; one that is named and not there is removed, and must be named as the server holds it. The
// API refuses both in one request, so additions are sent first, on their own.
func SharePaths(ctx context.Context, run *lifecycle.Run) error {
	req, s := run.Request, run.Scope()
	sent := mapping.AsObject(mapping.Dig(req.Body, "shareSettings"))
	if len(mapping.Items(s.Get("share_settings.project_map"))) == 0 && sent["projects"] != nil {
		req.AddQuery("paths", "shareSettings.projects")
		return nil
	}
	current, err := run.Fetch(ctx)
	if err != nil {
		return err
	}
	delete(sent, "projects")
	held, wanted := sharedWith(mapping.AsObject(current["shareSettings"])), sharedWith(sent)
	before := run.Resource.Mapping.Scope(s.Settings, run.Prior)
	known := mapping.Texts(before.Get("share_settings.projects"))
	for _, block := range objects(before.Get("share_settings.project_map")) {
		known = append(known, mapping.Text(block["id"]))
	}
	spelling, err := spell(ctx, run, held, known)
	if err != nil {
		return err
	}
	// After an import state has numbers, which the configuration may spell as ids.
	numbers := map[string]string{}
	for _, id := range wanted {
		if !slices.Contains(known, id) && slices.ContainsFunc(held, mapping.IsNumber) {
			if numbers[id], err = numberOf(ctx, run, id); err != nil {
				return err
			}
		}
	}
	var gone []string
	for _, project := range held {
		if i := slices.IndexFunc(wanted, func(w string) bool { return w == project || w == spelling[project] || numbers[w] == project }); i >= 0 {
			delete(mapping.AsObject(sent["projectMap"]), wanted[i])
			wanted = slices.Delete(wanted, i, i+1)
		} else {
			gone = append(gone, project)
		}
	}
	if len(gone) > 0 && len(wanted) > 0 {
		url, _, _ := strings.Cut(req.URL, "?")
		addition := run.NewRequest(req.Method, url, mapping.AsObject(req.Body))
		nameProjects(addition, wanted)
		if err := run.Write(ctx, addition); err != nil {
			return err
		}
		sent["projectMap"], wanted = mapping.Object{}, nil
	}
	run.Request = nil
	if len(gone)+len(wanted) > 0 {
		nameProjects(req, append(gone, wanted...))
		run.Request = req
	}
	return nil
}

func nameProjects(req *rest.Request, projects []string) {
	for _, project := range projects {
		req.AddQuery("paths", "shareSettings.projectMap."+project)
	}
}

// KeepSharing leaves alone the projects that were added or removed by hand, on a reservation that
// this provider did not make. HashiCorp's provider does not read them, so its users may rely on that.
func KeepSharing(change *lifecycle.Change) error {
	for _, drift := range change.Drift {
		if plan.Within(drift.Address, "share_settings") && !change.Created() {
			change.Keep(drift.Address, "it has been changed outside Terraform")
		}
	}
	return nil
}

// SameSharedProject takes an unset project_id for the id beside it.
func SameSharedProject(s *mapping.Scope, state, config any) bool {
	id := mapping.Text(s.Attrs["id"])
	return cmp.Or(mapping.Text(state), id) == cmp.Or(mapping.Text(config), id)
}

func sharedWith(share mapping.Object) []string {
	projects := slices.AppendSeq(mapping.Texts(share["projects"]), maps.Keys(mapping.AsObject(share["projectMap"])))
	slices.Sort(projects)
	return slices.Compact(projects)
}

var defaultAccount = regexp.MustCompile(`^(\d+)-compute@`)

// numberOf returns a project's number, or "" if it cannot be told. Compute Engine gives it only in
// the address of the project's default service account.
func numberOf(ctx context.Context, run *lifecycle.Run, id string) (string, error) {
	if mapping.IsNumber(id) {
		return id, nil
	}
	project, err := find(ctx, run, "projects/"+id)
	if err != nil {
		return "", fmt.Errorf("finding the number of the project %s: %w", id, err)
	}
	if m := defaultAccount.FindStringSubmatch(mapping.Text(project["defaultServiceAccount"])); m != nil {
		return m[1], nil
	}
	return "", nil
}

// spell gives, for each project that the server holds, the known id that it stands for, or else
// itself. If one id of unknown number and one number are left, they are taken for each other.
func spell(ctx context.Context, run *lifecycle.Run, held, known []string) (map[string]string, error) {
	spelling := map[string]string{}
	var numbers, ids []string
	for _, project := range held {
		if spelling[project] = project; mapping.IsNumber(project) && !slices.Contains(known, project) {
			numbers = append(numbers, project)
		}
	}
	for _, id := range known {
		if len(numbers) == 0 || mapping.IsNumber(id) || slices.Contains(held, id) {
			continue
		}
		number, err := numberOf(ctx, run, id)
		if err != nil {
			return nil, err
		}
		if number == "" {
			ids = append(ids, id)
		} else if i := slices.Index(numbers, number); i >= 0 {
			spelling[number], numbers = id, slices.Delete(numbers, i, i+1)
		}
	}
	if len(ids) == 1 && len(numbers) == 1 {
		spelling[numbers[0]] = ids[0]
	}
	return spelling, nil
}
