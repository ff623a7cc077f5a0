package verify

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// tally counts results by outcome.
type tally struct{ passed, failed, unconfirmed int }

func (t *tally) add(r *Result) {
	switch {
	case r.Unconfirmed():
		t.unconfirmed++
	case len(r.Failures) > 0:
		t.failed++
	default:
		t.passed++
	}
}

func (t *tally) String() string {
	text := fmt.Sprintf("%d passed, %d failed", t.passed, t.failed)
	if t.unconfirmed > 0 {
		text += fmt.Sprintf(", %d unconfirmed", t.unconfirmed)
	}
	return text
}

// Summary counts results in all, and then by what judged them.
func Summary(results []*Result) string {
	total, skipped, byJudge := &tally{}, 0, map[string]*tally{}
	for _, r := range results {
		if r.Skipped {
			skipped++
			continue
		}
		judge := r.Judge.Kind()
		if r.Judge.ShowsLittle() {
			judge += ", which shows little"
		}
		if byJudge[judge] == nil {
			byJudge[judge] = &tally{}
		}
		byJudge[judge].add(r)
		total.add(r)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "Resources: %s, %d skipped\n", total, skipped)
	for _, judge := range slices.Sorted(maps.Keys(byJudge)) {
		fmt.Fprintf(&text, "  by %s: %s\n", judge, byJudge[judge])
	}
	return text.String()
}
