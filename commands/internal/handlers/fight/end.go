package fight

import (
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func endFight(c *call.Call) (call.Outcome, error) {
	fight := c.Fight()
	headline := card.Textf("The fight ends after %s", encounter.Count(fight.Scene.Turn().Round, "round"))
	// The end of the fight ends its effects. The foes are told as it found them,
	// and the party as it leaves them.
	party, lines := map[system.View]crowd.Crowd{}, map[system.View][]card.Text{}
	for _, view := range []system.View{c.Tx.PlayerView(), {GM: true}} {
		seen := crowd.Visible(view, fight.Roster)
		party[view], lines[view] = seen.On(encounter.Party), fates(seen.On(encounter.Foes))
	}
	summary := narration.Notice(func(view system.View) system.Passage {
		return system.Passage{Headline: headline, Lines: lines[view]}
	})
	// What outlasts the fight must still be answered.
	answers := fight.Scene.Prompt(c.Tx.PlayerView()).Answers
	open := slices.DeleteFunc(answers, func(tap system.Tap) bool { return tap.Lasts != system.Forever })
	care := board.CareTaps(c, crowd.Crowd(fight.Roster).Where(c.Tx.IsCharacter))
	earned := spoils(c, fight)
	endScene(c)
	ended := slices.DeleteFunc(c.Tx.EndFight(fight), isEffectEnded)
	for view, members := range party {
		lines[view] = append(aftermath(c, members, view), lines[view]...)
	}
	// It works once, whatever is awarded or healed first, and never during a fight.
	rest := system.Tap{Label: "Pass a turn (10 minutes)", Command: "time", Lasts: system.ThisFight}
	rest.Options = map[string]string{"pass": "1 turn", "from": strconv.FormatInt(int64(*c.Tx.Clock()), 10)}
	events := append([]encounter.Event{summary, earned}, ended...)
	return call.Outcome{Events: events, Taps: slices.Concat(open, care, []system.Tap{rest})}, nil
}

// aftermath has a line for each of the party.
func aftermath(c *call.Call, party crowd.Crowd, view system.View) (lines []card.Text) {
	for _, m := range party {
		// The condition has said the state already.
		mending := card.Text(strings.TrimPrefix(string(c.System().Mending(m)), encounter.State(m)+", "))
		lines = append(lines, card.Join([]card.Text{card.Textf("**%s**", m.Self().Name), board.Condition(c, m, view), mending}, " · "))
	}
	return lines
}

// fates has a line for each way in which the foes ended up.
func fates(enemies crowd.Crowd) (lines []card.Text) {
	for _, alike := range crowd.Alike(enemies, encounter.State) {
		lines = append(lines, card.Textf("Foes %s: %s", encounter.State(alike[0]), crowd.Name(alike)))
	}
	return lines
}

func isEffectEnded(event encounter.Event) bool {
	_, ok := event.(encounter.EffectEnded)
	return ok
}

// endScene tells the characters who are in no fight that a scene is over, as
// one is whenever a fight starts or ends.
func endScene(c *call.Call) {
	for _, m := range c.Tx.Bystanders() {
		c.Tx.SceneOf(m).Pass(m, 0, true)
	}
}
