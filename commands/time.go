package commands

import (
	"errors"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// maxPass is the most time that passes at once.
const maxPass = 520 * encounter.Week

func timeCommands() []command {
	return []command{{
		name: "time", summary: "Show the clock and who is mending, or let time pass", example: "/time pass:3 turns",
		options: []option{text("pass", "How long, in rounds, minutes, turns, hours, days or weeks").upTo(100).forGM().from(suggestSpans)},
		run:     passTime,
	}}
}

func timeUnits() []string { return []string{"rounds", "minutes", "turns", "hours", "days", "weeks"} }

// readSpan reads "3 turns", or "1 week 2 days".
func readSpan(typed string, round encounter.Duration) (encounter.Duration, error) {
	span, err := encounter.ParseDuration(typed, round, encounter.Minute, encounter.GameTurn, encounter.Hour, encounter.Day, encounter.Week)
	if err != nil {
		return 0, err
	}
	if span < 1 || span > maxPass {
		return 0, errors.New("from 1 round to 520 weeks can pass at once")
	}
	return span, nil
}

func suggestSpans(_ *call, typed string) []Suggestion {
	count, _, _ := strings.Cut(typed, " ")
	n, err := strconv.Atoi(count)
	if err != nil {
		n = 1
	}
	var choices []string
	for _, unit := range timeUnits() {
		choices = append(choices, encounter.Count(n, strings.TrimSuffix(unit, "s")))
	}
	return matching(typed, choices)
}

func passTime(c *call) (outcome, error) {
	if !c.has("pass") {
		lines := c.mending(c.tx.PlayerView())
		if lines == nil {
			lines = []card.Text{"Nobody is mending."}
		}
		return shown(card.Card{To: card.ToChannel(), Title: c.clockWords(), Lines: lines})
	}
	span, err := readSpan(c.values["pass"], c.system().About().Round)
	if err != nil {
		return outcome{}, err
	}
	*c.tx.Clock() += span
	events := []encounter.Event{narration.Say(card.Textf("Time passes: %s", span))}
	for _, m := range c.tx.Everyone() {
		passed := c.tx.SceneOf(m).Pass(m, span, true)
		// The foes of old fights mend too, but offstage.
		if c.tx.IsCharacter(m) || c.combatants().Has(m) {
			events = append(events, passed...)
		}
	}
	return told(append(events, narration.Notice(func(view system.View) system.Passage {
		return system.Passage{Lines: append(c.mending(view), "-# "+c.clockWords())}
	})), nil)
}

// passRounds counts a fight's rounds on the clock, and for the characters who
// are in no fight: a death clock does not wait.
func (c *call) passRounds(rounds int) (events []encounter.Event) {
	span := encounter.Duration(rounds) * c.system().About().Round
	*c.tx.Clock() += span
	for _, m := range c.tx.Bystanders() {
		events = append(events, c.tx.SceneOf(m).Pass(m, span, false)...)
	}
	return events
}

func (c *call) clockWords() card.Text {
	clock := *c.tx.Clock()
	return card.Textf("Day %d, %d:%02d on the game's clock", int(clock/encounter.Day)+1, int(clock%encounter.Day/encounter.Hour), int(clock%encounter.Hour/encounter.Minute))
}

func (c *call) mending(view system.View) (lines []card.Text) {
	for _, m := range crowd.Visible(view, c.tx.Characters()) {
		if mending := c.system().Mending(m); mending != "" {
			lines = append(lines, card.Textf("**%s** · %s", m.Self().Name, mending))
		}
	}
	return lines
}
