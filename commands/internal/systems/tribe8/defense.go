package tribe8

import (
	"errors"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/tribe8"
)

func setDefense(c *call.Call) (call.Outcome, error) {
	if !c.Has("with") && !c.Has("emergency-dice") {
		return call.Outcome{}, errors.New("/defense needs its with or its emergency-dice, as in /defense with:ask")
	}
	members, err := c.Actors(c.Present())
	if err != nil {
		return call.Outcome{}, err
	}
	with, dice := tribe8.Defense(c.Options["with"]), c.Optional("emergency-dice")
	for _, m := range members {
		if with != "" {
			err = character(m).SetDefense(with)
		}
		if dice != nil && err == nil {
			err = character(m).ReserveDice(*dice)
		}
		if err != nil {
			return call.Outcome{}, err
		}
	}
	habits := []card.Text{map[tribe8.Defense]card.Text{
		tribe8.Best:  "take the defense with the best chance",
		tribe8.Dodge: "dodge",
		tribe8.Parry: "parry whatever can be parried",
		tribe8.Ask:   "be asked for each defense",
	}[with]}
	if dice != nil {
		habits = append(habits, card.Textf("spend %s on their next defense", diceName(*dice)))
	}
	return call.Told([]encounter.Event{narration.Notice(func(view system.View) system.Passage {
		known := members.Where(func(m encounter.Member) bool { return view.Knows(m.Self().Ref()) })
		if known == nil {
			return system.Passage{}
		}
		return system.Passage{Headline: crowd.Name(known) + " will " + card.Join(habits, ", and ")}
	})}, nil)
}

func answerAttack(c *call.Call) (call.Outcome, error) {
	fight := tribe8Fight(c)
	waiting := fight.Questions()
	at := slices.IndexFunc(waiting, func(asked tribe8.Asked) bool {
		if c.Has("attack") {
			return asked.Number == c.Number("attack") && c.View().Sees(asked.Target)
		}
		return asked.Speed == c.Has("speed") && c.View().Witnesses(asked) && c.RequireOwn(c.Tx.Member(asked.Answerer().ID)) == nil
	})
	switch {
	case at < 0 && c.Has("attack"):
		return call.Outcome{}, errors.New("that attack has already been settled")
	case at < 0 && c.Has("speed"):
		return call.Outcome{}, errors.New("no attack of yours is waiting for its speed")
	case at < 0:
		return call.Outcome{}, errors.New("no attack is waiting for a defense of yours")
	}
	asked := waiting[at]
	who := character(c.Tx.Member(asked.Answerer().ID))
	if err := c.RequireOwn(who); err != nil {
		return call.Outcome{}, err
	}
	if c.Has("speed") {
		return call.Told(fight.AnswerSpeed(asked.Number, tribe8.Speed(c.Options["speed"])))
	}
	if c.Flag("die") {
		if err := who.ReserveDice(who.DefenseDice + 1); err != nil {
			return call.Outcome{}, err
		}
	}
	return call.Told(fight.Answer(asked.Number, tribe8.Defense(c.Options["with"])))
}
