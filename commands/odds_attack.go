package commands

import (
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
)

func oddsAttackCommands() []command {
	return []command{{
		name: "odds attack", summary: "Each maneuver's exact chances, side by side", example: "/odds attack target:Goblin 1",
		options: []option{targetOption(), whoOption("Who would attack"), weaponOption()},
		needs:   needsFight,
		looks:   always,
		run:     attackOdds,
	}}
}

func attackOdds(c *call) (outcome, error) {
	attacker, err := c.actor(c.combatants())
	if err != nil {
		return outcome{}, err
	}
	target, err := c.chosenTarget()
	if err == nil {
		target, err = c.targetFor(attacker, target)
	}
	if err == nil && !alive(target) {
		err = fmt.Errorf("%s is already dead: name another target", target.Self().Name)
	}
	if err != nil {
		return outcome{}, err
	}
	scene, view := c.fight().Scene, c.view()
	return outcome{later: func() ([]card.Card, error) {
		prospects, err := scene.Prospects(attacker, target, c.values["weapon"], view)
		if err != nil {
			return nil, err
		}
		return []card.Card{prospectsCard(attacker, target, prospects)}, nil
	}}, nil
}

func prospectsCard(attacker, target game.Member, p game.Prospects) card.Card {
	odds := card.Card{Title: card.Textf("%s against %s", attacker.Self().Name, target.Self().Name)}
	if p.Tables[0].Against != "" {
		odds.Lines = []card.Text{card.Textf("Only the GM knows %s's numbers, so these are for three likely foes.", target.Self().Name)}
	}
	for _, table := range p.Tables {
		if table.Against != "" {
			odds.Lines = append(odds.Lines, card.Textf("**Against %s**", table.Against))
		}
		odds.Lines = append(odds.Lines, grid(p, table))
	}
	for _, move := range p.Moves {
		odds.Lines = append(odds.Lines, card.Join([]card.Text{card.Textf("**%s**", moveName(move)), card.Plain(move.Hint)}, " · "))
	}
	odds.Lines = append(odds.Lines, "-# "+card.Plain(p.Key))
	return odds
}

// grid sets a table in fixed width, narrow enough for a phone.
func grid(p game.Prospects, table game.Table) card.Text {
	const phoneWidth = 36

	widths, labelWidth := make([]int, len(p.Columns)), phoneWidth
	for i, column := range p.Columns {
		widths[i] = len(column) + 1
		for _, row := range table.Rows {
			widths[i] = max(widths[i], len(row[i])+1)
		}
		labelWidth -= widths[i]
	}
	labelWidth = min(max(labelWidth, len("attack")), len("defensive")+2)

	var text strings.Builder
	writeRow := func(label string, cells []string) {
		fmt.Fprintf(&text, "\n%-*s", labelWidth, card.Shorten(strings.ReplaceAll(label, "`", "'"), labelWidth))
		for i, cell := range cells {
			fmt.Fprintf(&text, "%*s", widths[i], cell)
		}
	}
	writeRow("", p.Columns)
	for i, row := range table.Rows {
		writeRow(p.Moves[i].Maneuver, row)
	}
	return card.Text("```" + text.String() + "```")
}
