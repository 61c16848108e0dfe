package odds

import (
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/board"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func oddsAttackCommands() []call.Command {
	return []call.Command{{
		Name: "odds attack", Summary: "Each maneuver's exact chances, side by side", Example: "/odds attack target:Goblin 1",
		Options: []call.Option{call.Target(), call.Who("Who would attack"), call.Weapon()},
		Needs:   call.NeedsFight,
		Looks:   call.Always,
		Run:     attackOdds,
	}}
}

func attackOdds(c *call.Call) (call.Outcome, error) {
	attacker, err := c.Actor(c.Combatants())
	if err != nil {
		return call.Outcome{}, err
	}
	target, err := c.ChosenTarget()
	if err == nil {
		target, err = c.TargetFor(attacker, target)
	}
	if err == nil && !crowd.Alive(target) {
		err = fmt.Errorf("%s is already dead: name another target", target.Self().Name)
	}
	if err != nil {
		return call.Outcome{}, err
	}
	scene, view := c.Fight().Scene, c.View()
	return call.Outcome{Later: func() ([]card.Card, error) {
		prospects, err := scene.Prospects(attacker, target, c.Options["weapon"], view)
		if err != nil {
			return nil, err
		}
		return []card.Card{prospectsCard(attacker, target, prospects)}, nil
	}}, nil
}

// prospectsCard gives each move a letter, since their names side by side would
// not fit a phone.
func prospectsCard(attacker, target encounter.Member, p system.Prospects) card.Card {
	odds := card.Card{Title: card.Textf("%s against %s", attacker.Self().Name, target.Self().Name)}
	for i, move := range p.Moves {
		odds.Lines = append(odds.Lines, card.Join([]card.Text{card.Textf("**%s** %s", letter(i), board.MoveName(move)), card.Plain(move.Hint)}, " · "))
	}
	if p.Tables[0].Against != "" {
		odds.Lines = append(odds.Lines, card.Textf("\nOnly the GM knows %s's numbers, so these are for three likely foes.", target.Self().Name))
	}
	for _, table := range p.Tables {
		if table.Against != "" {
			odds.Lines = append(odds.Lines, card.Textf("**Against %s**", table.Against))
		}
		odds.Lines = append(odds.Lines, grid(p.Figures, table.Moves))
	}
	odds.Lines = append(odds.Lines, "-# "+card.Plain(p.Key))
	return odds
}

// letter counts A to Z, and then A2 to Z2.
func letter(n int) string {
	if n < 26 {
		return string(rune('A' + n))
	}
	return fmt.Sprint(letter(n%26), n/26+1)
}

// grid sets a column for each move in fixed width, five at a time: a phone
// wraps at about 31 characters.
func grid(figures []string, moves [][]string) card.Text {
	const across = 5

	var text strings.Builder
	for first := 0; first < len(moves); first += across {
		columns := moves[first:min(first+across, len(moves))]
		text.WriteString("\n     ")
		for i := range columns {
			fmt.Fprintf(&text, " %4s", letter(first+i))
		}
		for row, figure := range figures {
			fmt.Fprintf(&text, "\n%-5s", figure)
			for _, column := range columns {
				fmt.Fprintf(&text, " %4s", column[row])
			}
		}
	}
	return card.Text("```" + text.String() + "```")
}
