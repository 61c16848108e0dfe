package odds

import (
	"regexp"
	"strconv"

	"fleshwound/commands/internal/call"
)

var number = regexp.MustCompile(`\d+`)

// admit has the odds of a large roll wait their turn. A roll is small if it is
// short, and its numbers multiply to little: 4d6kh3, 1d20+15 or 10d10.
func admit(c *call.Call) (done func(), err error) {
	const shortRoll, little = 24, 1000
	for _, roll := range []string{c.Options["dice"], c.Options["versus"]} {
		size := 1.0
		for _, digits := range number.FindAllString(roll, -1) {
			n, _ := strconv.ParseFloat(digits, 64) // the pattern allows only digits
			size *= max(n, 1)
		}
		if len(roll) > shortRoll || size > little {
			return c.Env.Throttle.Admit(c.Ctx, c.Origin)
		}
	}
	return func() {}, nil
}
