package commands

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/crowd"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// Sheet returns everything about a character or combatant, as JSON and as a
// card. It is the operator's view, and hides nothing from whoever asks.
func (s *Service) Sheet(ctx context.Context, place Place, name string) (report json.RawMessage, sheet card.Card, err error) {
	defer recoverFault(&err)
	c := &call{ctx: ctx, service: s, Request: Request{Place: place}, command: &command{}, dice: dice.NewScript(nil, nil)}
	if err := c.open(true); err != nil {
		return nil, sheet, err
	}
	defer c.tx.Close()
	if !c.tx.Exists() {
		return nil, sheet, errNoGame
	}

	var among crowd.Crowd
	if fight := c.fight(); fight != nil {
		among = fight.Roster
	}
	among = append(among, crowd.Crowd(c.tx.Everyone()).Where(func(m encounter.Member) bool { return !among.Has(m) })...)
	m, err := among.One(name)
	if err != nil {
		return nil, sheet, err
	}
	report, err = c.system().Report(m)
	return report, c.sheetCard(m).Fit(), err
}

// sheetCard returns a whole sheet, for the caller alone.
func (c *call) sheetCard(m encounter.Member) card.Card {
	self, ruleset := m.Self(), c.system()
	sheet := card.Card{Title: card.Plain(self.Name), Fields: ruleset.Describe(m)}
	if m.Status() != encounter.Up {
		sheet.Title, sheet.Tone = card.Textf("%s: %s", self.Name, m.Status()), card.Severe
	}
	if self.Player != "" {
		sheet.Lines = append(sheet.Lines, "Played by "+card.User(id.User(self.Player)))
	}
	for _, effect := range self.Effects {
		sheet.Lines = append(sheet.Lines, card.Textf("*%s* %s", effect.Name, c.effectWords(effect, c.tx.PlayerView())))
	}
	sheet.Lines = append(sheet.Lines, notesOf(m))
	sheet.Fields = append(sheet.Fields, card.Field{Name: "Stat line", Value: card.Code(ruleset.StatLine(m))})
	return sheet
}

func showCharacter(c *call) (outcome, error) {
	var m encounter.Member
	var err error
	if c.has("who") {
		m, err = c.pickOne("who", c.present())
	} else {
		m, err = c.defaultActor(c.present())
	}
	if err != nil {
		return outcome{}, err
	}
	who := m.Self().Ref()
	if !c.view().Knows(who) {
		return outcome{}, fmt.Errorf("only a GM can see the sheet of %s, who looks %s", who, c.system().Health(m))
	}
	sheet := c.sheetCard(m)
	if c.tx.PlayerView().Knows(who) {
		sheet.To = card.ToChannel()
	}
	return shown(sheet)
}

func suggestSheets(c *call, typed string) []Suggestion {
	return matching(typed, c.present().Where(func(m encounter.Member) bool { return c.view().Knows(m.Self().Ref()) }).Names())
}

func listCharacters(c *call) (outcome, error) {
	characters := c.characters()
	list := card.Card{To: card.ToChannel(), Title: card.Plain(encounter.Count(len(characters), "character"))}
	for _, m := range characters {
		if m.Self().Hidden {
			list.To = card.ToCaller()
		}
		name := card.Textf("**%s** (%s)", m.Self().Name, card.User(id.User(m.Self().Player)))
		list.Lines = append(list.Lines, card.Join([]card.Text{name, c.condition(m, c.view()), c.system().Mending(m)}, " · "))
	}
	if characters == nil {
		list.Lines = []card.Text{"Add one with " + card.Code("/character add stats:"+strings.TrimSpace(c.system().About().Character))}
	}
	return shown(list)
}
