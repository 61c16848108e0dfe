package publish

import (
	"fmt"
	"slices"
	"strings"

	"fleshwound/commands/id"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// A wait is one reason to ping someone. Its key is the same for as long as it lasts.
type wait struct {
	user id.User
	key  string
	// held is set while they can do nothing until a question is answered.
	held bool
	// early is set while they may declare, but the place of none of theirs has come.
	early bool
}

// question starts the key of a wait for an answer.
const question = "asked "

func isQuestion(key string) bool { return strings.HasPrefix(key, question) }

// waits lists whom a fight waits for, and why.
func (c *publisher) waits(fight *game.Fight, prompt system.Prompt) (waits []wait) {
	add := func(why string, users []id.User, held, early bool) {
		for _, user := range users {
			key := why + " " + string(user)
			if at := slices.IndexFunc(waits, func(w wait) bool { return w.key == key }); at >= 0 {
				waits[at].held = waits[at].held && held
				waits[at].early = waits[at].early && early
			} else {
				waits = append(waits, wait{user, key, held, early})
			}
		}
	}
	turn := fight.Scene.Turn()
	for _, m := range prompt.Asked {
		add(fmt.Sprint(question, m.Self().ID), c.playersOf(m), false, false)
	}
	why := fmt.Sprint(turn.Round, " ", turn.Phase)
	if turn.Phase == encounter.Act {
		why = fmt.Sprint(why, " ", turn.Who.Side, turn.Who.ID)
	}
	awaited := crowd.Visible(system.View{}, prompt.Awaited)
	switch {
	case fight.Decided():
		add("decided", c.Tx.GMs(), false, false)
		return waits
	case awaited == nil:
		add(why, c.Tx.GMs(), false, false)
	}
	for _, m := range awaited {
		early := turn.Phase == encounter.Declare && turn.Who.ID != 0 && turn.Who.ID != m.Self().ID && !turn.Who.Hidden
		add(why, c.playersOf(m), fight.Scene.Held(m), early)
	}
	return waits
}
