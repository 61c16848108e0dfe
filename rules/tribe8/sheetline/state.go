package sheetline

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/pattern"
	"fleshwound/rules/tribe8"
)

// maxRounds bounds a duration in a stat line: about two years.
const maxRounds = 10_000_000

// readState reads the items that say how a character is doing, and the few
// numbers that are neither traits nor skills.
func readState(c *tribe8.Character, it item) (known bool, err error) {
	switch key := it.key(); key {
	case "ed", "emergency dice":
		c.EmergencyDice, err = it.integer(0, tribe8.MaxModifier)
	case "ed on defense":
		c.DefenseDice, err = it.integer(0, tribe8.MaxLevel)
	case "ed on knockout":
		c.KnockoutDie = !it.negated
		if it.value != "" || it.details != nil {
			err = errors.New("ED on knockout spends one die on each test, and takes no number: count the dice with ED 2")
		}
	case treatedKey(tribe8.Flesh):
		err = readTreated(c, it, tribe8.Flesh)
	case treatedKey(tribe8.Deep):
		err = readTreated(c, it, tribe8.Deep)
	case "ar", "enc", "encumbrance":
		if !integerPattern().MatchString(it.value) && !it.negated {
			return false, nil
		}
		err = changePlainArmor(c, it)
	case "flesh", "flesh wounds", "light wounds":
		c.Flesh, err = it.integer(0, tribe8.MaxFigure)
	case "deep", "deep wounds":
		c.Deep, err = it.integer(0, tribe8.MaxFigure)
	case "thresholds":
		c.StatedThresholds = (tribe8.Thresholds{})
		if !it.negated {
			c.StatedThresholds, err = tribe8.ParseThresholds(it.value)
		}
	case "armor", "armour":
		err = readPlainArmor(c, it)
	case "unconscious", "out":
		err = readUnconscious(c, it)
	case "sparring":
		err = readSparring(c, it)
	case string(tribe8.OffBalance), string(tribe8.Prone):
		err = readUnbalanced(c, it, tribe8.Cause(key))
	case "pushed":
		c.Pushed, c.Push = !it.negated, 0
		if it.value != "" {
			c.Push, err = it.integer(0, 2)
		}
	default:
		if with, ok := strings.CutPrefix(key, "defense "); ok && it.value == "" && !strings.Contains(with, " ") {
			return true, c.SetDefense(tribe8.Defense(with))
		}
		return it.value == "" && it.details == nil && readStatus(c, key, it.negated), nil
	}
	return true, err
}

// readStatus reads the words that set or lift a status.
func readStatus(c *tribe8.Character, word string, negated bool) bool {
	switch {
	case word == "dead":
		c.Dead = !negated
	case word == "alive":
		c.Dead = negated
	case word == "stable":
		c.Stable, c.Care.Sinking = !negated, c.Care.Sinking && negated
	case word == "sinking" && (negated || c.Deep > 0):
		c.Care.Sinking = !negated
	case word == "dying":
		c.Stable, c.Care.Sinking = negated, c.Care.Sinking && !negated
		for !negated && !c.InShock() && !c.Care.Sinking {
			c.Deep++ // only wounds leave someone dying
		}
	case word == "wounds" && negated:
		c.Flesh, c.Deep = 0, 0
	case word == "awake" && !negated:
		c.Out = 0
	case word == "up" && !negated:
		c.Dead, c.Stable, c.Out, c.Care.Sinking = false, true, 0, false
	default:
		return false
	}
	return true
}

var bareRounds = pattern.New(`(?i)^(\d+) ?s?$`)

// rounds reads "4 rounds" or "2 hours". A bare number is rounds. The old-school
// turn is left out, as someone who writes "2 turns" here means rounds.
func rounds(text string) (int, error) {
	text = bareRounds().ReplaceAllString(text, "$1 rounds")
	time, err := encounter.ParseDuration(text, tribe8.RoundLength, encounter.Minute, encounter.Hour, encounter.Day)
	if err != nil {
		return 0, errors.New("give a time like 4 rounds, 10 minutes or 2 hours")
	}
	if time > maxRounds*tribe8.RoundLength {
		return 0, errors.New("a time on a sheet can be at most 10,000,000 rounds")
	}
	return time.In(tribe8.RoundLength), nil
}

// readUnconscious reads "unconscious 4 rounds".
func readUnconscious(c *tribe8.Character, it item) error {
	c.Out = 0
	if it.negated {
		return nil
	}
	n, err := rounds(it.value + strings.Join(it.details, ","))
	if err != nil {
		return fmt.Errorf("say how long they are unconscious: %w", err)
	}
	c.Out = encounter.Duration(n) * tribe8.RoundLength
	return nil
}

// readSparring reads "sparring (-2, 2 rounds)".
func readSparring(c *tribe8.Character, it item) error {
	if it.negated {
		return nil // any line that names them has cleared them
	}
	if len(it.details) == 2 {
		penalty, badPenalty := item{value: it.details[0]}.integer(-tribe8.MaxFigure, -1)
		left, badTime := rounds(it.details[1])
		if badPenalty == nil && badTime == nil && left > 0 {
			c.Passing = append(c.Passing, tribe8.Passing{Cause: tribe8.Sparring, Penalty: penalty, Rounds: left})
			return nil
		}
	}
	return errors.New("write a sparring penalty like sparring (-2, 2 rounds), or lift them all with no sparring")
}

// readUnbalanced reads "off balance", "prone (1 round)" and the like.
func readUnbalanced(c *tribe8.Character, it item, cause tribe8.Cause) (err error) {
	left := tribe8.PassingRounds
	if time := it.value + strings.Join(it.details, ","); time != "" {
		left, err = rounds(time)
	}
	c.Passing = slices.DeleteFunc(c.Passing, func(p tribe8.Passing) bool { return p.Cause != tribe8.Sparring })
	if !it.negated && left > 0 {
		c.Unbalance(cause, left)
	}
	return err
}
