package commands

import (
	"errors"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func whoOption(summary string) option { return text("who", summary).from(suggestActors) }

// pick returns the members of a crowd that an option names. Naming anyone
// hidden makes the call discreet.
func (c *call) pick(name string, among crowd.Crowd, keep func(encounter.Member) bool) (crowd.Crowd, error) {
	picked, err := among.Many(c.values[name], keep)
	c.noteHidden(picked...)
	return picked, err
}

// pickOne is pick for an option that takes a single name.
func (c *call) pickOne(name string, among crowd.Crowd) (encounter.Member, error) {
	m, err := among.One(c.values[name])
	if err != nil {
		return nil, err
	}
	c.noteHidden(m)
	return m, nil
}

func (c *call) noteHidden(members ...encounter.Member) {
	c.discreet = c.discreet || slices.ContainsFunc(members, func(m encounter.Member) bool { return m.Self().Hidden })
}

// actors returns who acts: those that the option who names, whom the caller
// must be allowed to play, or else the default.
func (c *call) actors(among crowd.Crowd) (crowd.Crowd, error) {
	if !c.has("who") {
		m, err := c.defaultActor(among)
		if err != nil {
			return nil, err
		}
		return crowd.Crowd{m}, nil
	}
	picked, err := c.pick("who", among, encounter.Standing)
	if err != nil {
		return nil, err
	}
	return picked, c.requireOwn(picked...)
}

// actor is actors for a command that takes one at a time.
func (c *call) actor(among crowd.Crowd) (encounter.Member, error) {
	if !c.has("who") {
		return c.defaultActor(among)
	}
	m, err := c.pickOne("who", among)
	if err != nil {
		return nil, err
	}
	return m, c.requireOwn(m)
}

// defaultActor is the caller's next character yet to act or, for a GM in a
// fight, whoever's turn it is.
func (c *call) defaultActor(among crowd.Crowd) (encounter.Member, error) {
	choices := among.Where(c.owns)
	preferences := []func(encounter.Member) bool{crowd.Alive, encounter.Standing}
	if fight := c.fight(); fight != nil {
		waiting := fight.Scene.Waiting()
		isUp := func(m encounter.Member) bool { return slices.Contains(waiting, m) }
		if up := among.Where(isUp); c.isGM() && up != nil {
			choices = up
		}
		preferences = append(preferences, fight.Has, isUp, func(m encounter.Member) bool { return !fight.Scene.Acted(m) })
	}
	for _, prefer := range preferences {
		if better := choices.Where(prefer); better != nil {
			choices = better
		}
	}
	switch {
	case choices != nil:
		return choices[0], nil
	case c.isGM():
		return nil, errors.New("name someone with the option who")
	case c.characters().Where(c.owns) != nil:
		return nil, errors.New("you have no character in this fight: use /fight join")
	}
	return nil, errors.New("you have no character here: make one with /character add")
}

// each does something for every member. Of several, those who are refused are
// named and passed over, unless all are.
func (c *call) each(members crowd.Crowd, do func(encounter.Member) ([]encounter.Event, error)) (events []encounter.Event, err error) {
	var reasons []error
	refused := map[string]crowd.Crowd{}
	for _, m := range members {
		did, err := do(m)
		if err != nil {
			if refused[err.Error()] == nil {
				reasons = append(reasons, err)
			}
			refused[err.Error()] = append(refused[err.Error()], m)
		}
		events = append(events, did...)
	}
	passedOver := 0
	for _, reason := range reasons {
		who := refused[reason.Error()]
		passedOver += len(who)
		// A reason holds what the caller may know, which for a GM is anything.
		line, public := card.Textf("-# Not %s: %s.", crowd.Name(who), reason), !c.isGM()
		events = append(events, narration.SayIf(func(view system.View) bool { return view.GM || public }, "", line))
	}
	if passedOver == len(members) {
		return nil, reasons[0]
	}
	return events, nil
}
