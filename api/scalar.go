package api

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// YAML's versions disagree about what 0644, 1_000 and yes are. Where the type of a value is known,
// these functions read its text, quoted or not, so that every file follows the same rules.

var (
	// The bounds keep exact arithmetic on a number cheap.
	decimal     = regexp.MustCompile(`^[-+]?(\d{1,400}(\.\d{0,400})?|\.\d{1,400})([eE][-+]?\d{1,3})?$`)
	leadingZero = regexp.MustCompile(`^[-+]?0\d+$`)
)

// ParseBool reads true or false, and YAML's other words for them, in any case.
func ParseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "y", "on":
		return true, nil
	case "false", "no", "n", "off":
		return false, nil
	}
	return false, fmt.Errorf("%q is not true or false", text)
}

// ParseInt reads a whole number in decimal.
func ParseInt(text string) (int64, error) {
	exact, err := parseDecimal(text, "a whole number")
	switch {
	case err != nil:
		return 0, err
	case !exact.IsInt():
		return 0, fmt.Errorf("%q is not a whole number", text)
	case !exact.Num().IsInt64():
		return 0, fmt.Errorf("%s does not fit in 64 bits", text)
	}
	return exact.Num().Int64(), nil
}

// ParseFloat reads a number in decimal, and refuses one that it would have to round.
func ParseFloat(text string) (float64, error) {
	exact, err := parseDecimal(text, "a number")
	if err != nil {
		return 0, err
	}
	number, _ := exact.Float64()
	shortest := strconv.FormatFloat(number, 'g', -1, 64)
	if kept, finite := new(big.Rat).SetString(shortest); !finite || kept.Cmp(exact) != 0 {
		return 0, fmt.Errorf("%s does not fit in 64 bits, and would become %s", text, shortest)
	}
	return number, nil
}

func parseDecimal(text, want string) (*big.Rat, error) {
	if leadingZero.MatchString(text) {
		return nil, fmt.Errorf("%s could be octal or decimal; write it in decimal, with no leading zero", text)
	}
	if decimal.MatchString(text) {
		if exact, ok := new(big.Rat).SetString(text); ok {
			return exact, nil
		}
	}
	if number, err := strconv.ParseInt(text, 0, 64); err == nil {
		return nil, fmt.Errorf("%s is not in plain decimal; write %d", text, number)
	}
	return nil, fmt.Errorf("%q is not %s", text, want)
}
