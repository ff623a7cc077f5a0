package verify

import (
	"github.com/tfloom/tfloom/generator/fake/cloud"
)

// quirkCases creates an object for each value that brings out a quirk.
func (s *suite) quirkCases(blueprint *cloud.Blueprint) (cases []*testCase) {
	for _, trial := range blueprint.Trials(s.Resource) {
		if !s.runnable() || s.skips(trial.Field) || s.advice[trial.Field].Fixed {
			continue
		}
		tc, m := s.newCase(trial.Field)
		with, isSet := tc.configWithField(m)
		if !isSet {
			continue
		}
		if config, ok := trial.Edit(m, with); ok {
			tc.create("create", config)
			cases = append(cases, tc)
		}
	}
	return cases
}
