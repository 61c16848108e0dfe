package tribe8

import (
	"errors"

	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func (s scene) Check(check system.Check) (events []encounter.Event, err error) {
	roll, err := s.roller(check)
	if err != nil {
		return nil, err
	}
	who := characters(check.Who)
	if len(who) == 0 {
		who = append(who, nil)
	}
	// Nobody rolls or spends a die unless everyone can.
	checks := make([]tribe8.Check, len(who))
	for i, c := range who {
		checks[i] = tribe8.Check{Who: c, What: check.What, Modifier: check.Modifier, EmergencyDice: check.Options.Number("emergency-dice")}
		if _, err := s.fight.CheckPool(checks[i]); err != nil {
			return nil, err
		}
	}
	for _, one := range checks {
		event, err := roll(one)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// roller reads what a check is against, and returns the way to roll it.
func (s scene) roller(check system.Check) (func(tribe8.Check) (encounter.Event, error), error) {
	rating, multiplier, wounds := check.Options["versus"], check.Options.Number("multiplier"), check.Options["thresholds"]
	threshold := 0
	if check.Threshold != nil {
		threshold = *check.Threshold
	}
	switch {
	case threshold < 0:
		return nil, errors.New("a threshold cannot be below 0")
	case rating == "" && (multiplier != 0 || wounds != ""):
		return nil, errors.New("a multiplier and thresholds go with an opposed roll: add versus, like versus:2/+1")
	case rating == "":
		return func(one tribe8.Check) (encounter.Event, error) { return s.fight.Check(one, threshold) }, nil
	case check.Threshold != nil:
		return nil, errors.New("a roll is against a threshold or versus another roll: leave one out")
	case wounds != "" && multiplier == 0:
		return nil, errors.New("thresholds need the damage multiplier too, like multiplier:18")
	}

	versus, err := tribe8.ParseRating(rating)
	var thresholds tribe8.Thresholds
	if err == nil && wounds != "" {
		thresholds, err = tribe8.ParseThresholds(wounds)
	}
	return func(one tribe8.Check) (encounter.Event, error) {
		return s.fight.Oppose(one, versus, multiplier, thresholds)
	}, err
}
