package report

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/tfloom/tfloom/generator/internal/markdown"
	"github.com/tfloom/tfloom/generator/output"
	"github.com/tfloom/tfloom/generator/report/change"
	"github.com/tfloom/tfloom/generator/report/gitdiff"
)

// CommentLimit is the most that Markdown returns, in bytes. GitHub takes 65,536 characters, which
// leaves a workflow room for a line of its own.
const CommentLimit = 65000

// page is a comment that is being filled.
type page struct{ strings.Builder }

func (p *page) room() int { return CommentLimit - p.Len() }

// section writes as many entries as fit in a share of the room left, and counts the others.
func (p *page) section(heading string, entries []string, share float64) {
	if len(entries) == 0 {
		return
	}
	end := p.Len() + int(float64(p.room())*share) - len("\n\n1000000 more are left out; `--format json` has them all.\n")
	p.WriteString("\n" + heading + "\n\n")
	left := 0
	for _, entry := range entries {
		if p.Len()+len(entry) < end {
			p.WriteString(entry + "\n")
		} else {
			left++
		}
	}
	if left > 0 {
		fmt.Fprintf(&p.Builder, "\n%d more are left out; `--format json` has them all.\n", left)
	}
}

// Markdown writes the report as a pull request's comment. What matters most comes first, and the
// diffs take the room that is left.
func (r *Report) Markdown() string {
	var p page
	rows := []string{"| Repository | Changes |", "|---|---|"}
	var same []string
	for _, d := range r.Downstreams {
		if d.FilesChanged > 0 {
			rows = append(rows, "| "+markdown.Cell(markdown.Code(d.Name))+" | "+d.String()+" |")
		} else {
			same = append(same, d.Name)
		}
	}
	if len(same) == len(r.Downstreams) {
		rows = []string{"This change makes no difference to any downstream repository."}
	} else if len(same) > 0 {
		rows = append(rows, "\nUnchanged: "+markdown.Codes(same, "and")+".")
	}
	p.section("## Diff report", rows, 0.2)
	r.findings(&p)
	for _, s := range r.Summaries {
		heading := "### Changes in " + markdown.Code(s.Downstream)
		if s.Target == "provider" {
			heading += " (" + strings.Replace(s.Version, "ga", "GA", 1) + ")"
		}
		p.section(heading, summary(s.Changes), 0.2)
	}
	p.section("### New or changed fields that no example uses", r.unexampled(), 0.15)
	var notes []string
	for _, n := range r.ReleaseNotes {
		notes = append(notes, markdown.Fence("release-note:"+n.Type, n.Text))
	}
	p.section("### Draft release notes", notes, 0.4)
	r.diffs(&p)
	return strings.TrimPrefix(p.String(), "\n")
}

func (r *Report) findings(p *page) {
	var blocking, warnings, accepted []string
	for _, f := range r.Findings {
		text := "- **" + f.Rule + "**: " + f.Message + "."
		if f.File != "" {
			text += " " + markdown.Code(fmt.Sprintf("%s:%d", f.File, f.Line))
		}
		advice := text + "\n  - Why: " + f.Why + "\n  - What to do: " + f.Remedy
		if len(f.Downstreams) > 0 {
			advice += "\n  - In: " + markdown.Codes(f.Downstreams, "and")
		}
		switch {
		case f.Acknowledged != "":
			accepted = append(accepted, text+"\n  - Reason: "+markdown.Code(f.Acknowledged))
		case f.Severity == change.Breaking:
			blocking = append(blocking, advice)
		case f.Severity == change.Warning:
			warnings = append(warnings, advice)
		}
	}
	p.section(fmt.Sprintf("### Breaking changes (%d)", len(blocking)), blocking, 0.5)
	if i := slices.IndexFunc(r.Findings, Finding.Blocks); i >= 0 {
		f := r.Findings[i]
		entry := "- rule: " + f.Rule + "\n  resource: " + f.Resource + "\n"
		if f.Field != "" {
			entry += "  field: " + f.Field + "\n"
		}
		p.section("To accept one, add an entry with its reason to `"+AcknowledgementFile+"`:", []string{markdown.Fence("yaml", entry+"  reason:")}, 0.1)
	}
	p.section("### Warnings", warnings, 0.3)
	p.section("### Acknowledged", accepted, 0.2)
}

// summary lists changes under their resources. Compare gives those of a resource together.
func summary(changes []change.Change) (entries []string) {
	for i, c := range changes {
		sameResource := i > 0 && changes[i-1].Resource == c.Resource && changes[i-1].What == c.What
		if !sameResource {
			entries = append(entries, "- "+markdown.Code(c.Resource)+" "+c.What)
		}
		last := &entries[len(entries)-1]
		switch {
		case sameResource && changes[i-1].Field == c.Field:
			*last += "; " + c.Text
		case c.Field == "":
			*last += ": " + c.Text
		default:
			*last += "\n  - " + markdown.Code(c.Field) + ": " + c.Text
		}
	}
	return entries
}

func (r *Report) unexampled() (entries []string) {
	var resources []string
	fields := map[string][]string{}
	for _, f := range r.Findings {
		if f.Rule == change.NotInExample.Name && f.Acknowledged == "" && !slices.Contains(fields[f.Resource], f.Field) {
			if fields[f.Resource] == nil {
				resources = append(resources, f.Resource)
			}
			fields[f.Resource] = append(fields[f.Resource], f.Field)
		}
	}
	for _, name := range resources {
		entries = append(entries, "- "+markdown.Code(name)+": "+markdown.Codes(fields[name], "and"))
	}
	return entries
}

// diffs folds each file's diff. Short ones are shown whole, and long ones share what that leaves.
func (r *Report) diffs(p *page) {
	type item struct {
		title, text string
		file        gitdiff.File
	}
	var items []*item
	for _, d := range r.Downstreams {
		for _, f := range d.Files {
			if f.Path != output.ManifestName {
				items = append(items, &item{title: d.Name + "/" + f.Path, file: f})
			}
		}
	}
	const heading, least = "\n### Diffs\n", 1000
	room, left := p.room()-200, 0 // the heading and the last line
	bySize := slices.SortedStableFunc(slices.Values(items), func(x, y *item) int { return cmp.Compare(len(x.file.Patch), len(y.file.Patch)) })
	for i, it := range bySize {
		it.text = fold(it.title, it.file, min(room, max(room/(len(items)-i), least)))
		if it.text == "" {
			left++
		}
		room -= len(it.text)
	}
	if len(items) > 0 {
		p.WriteString(heading)
	}
	for _, it := range items {
		p.WriteString(it.text)
	}
	if left > 0 {
		fmt.Fprintf(&p.Builder, "\nThe diffs of %d more files are left out; `--format patch` has them all.\n", left)
	}
}

// fold writes a file's diff in at most limit bytes, or returns "".
func fold(title string, f gitdiff.File, limit int) string {
	body, note := f.Patch, ""
	if i := strings.Index(body, "\n@@ "); i >= 0 && !strings.Contains(body[:i], "\nrename from ") {
		body = body[i+1:]
	}
	for {
		text := fmt.Sprintf("\n<details><summary><code>%s</code> (+%d, -%d)</summary>\n\n%s\n%s\n</details>\n",
			html.EscapeString(markdown.Line(title)), f.Insertions, f.Deletions, markdown.Fence("diff", body), note)
		if len(text) <= limit {
			return text
		} else if body == "" {
			return ""
		}
		body = body[:strings.LastIndexByte(body[:max(len(body)-(len(text)-limit), 0)], '\n')+1]
		note = "\nCut to fit; `--format patch` has the rest.\n"
	}
}
