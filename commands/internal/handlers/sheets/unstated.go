package sheets

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// An unstatedSheet is what a character's export holds besides their stat line.
// Their place in a fight stays behind, as it does when they leave one.
type unstatedSheet struct {
	Group   string          `json:"group,omitempty"`
	Weapon  string          `json:"last_weapon,omitempty"`
	Effects []filedEffect   `json:"effects,omitempty"`
	Own     json.RawMessage `json:"health,omitempty"`
}

// A filedEffect names those whom a game knows by their IDs.
type filedEffect struct {
	encounter.Effect
	By string `json:"by,omitempty"`
	On string `json:"on,omitempty"`
}

func unstatedOf(c *call.Call, m encounter.Member, party system.Party) (json.RawMessage, error) {
	self := *m.Self()
	if c.Tx.FightOf(m) != nil {
		self.Effects = slices.Clone(self.Effects)
		self.LeaveFight()
	}
	own, err := c.System().Unstated(m, party)
	if err != nil {
		return nil, err
	}
	kept := unstatedSheet{Group: self.Group, Own: own}
	if !strings.Contains(c.System().StatLine(m), ", wielding "+self.LastWeapon) {
		kept.Weapon = self.LastWeapon
	}
	for _, effect := range self.Effects {
		kept.Effects = append(kept.Effects, filedEffect{effect, party.Name(effect.By), party.Name(effect.On)})
	}
	return system.Pack(kept)
}

// restore puts back what [unstatedOf] gave, which anyone may have changed since.
func restore(c *call.Call, m encounter.Member, data json.RawMessage, party system.Party) error {
	kept, err := system.Unpack[unstatedSheet](data)
	if err == nil {
		err = c.System().Restore(m, kept.Own, party)
	}
	if err != nil {
		return damaged(err)
	}
	self := m.Self()
	if kept.Group != "" && strings.HasPrefix(self.Name, kept.Group+" ") {
		self.Group = kept.Group
	}
	if self.LastWeapon == "" && slices.Contains(c.System().Suggest("weapon", m), kept.Weapon) {
		self.LastWeapon = kept.Weapon
	}
	for _, filed := range kept.Effects {
		effect := filed.Effect
		effect.By, effect.On, effect.Until = party.ID(filed.By), party.ID(filed.On), 0
		self.Effects = append(self.Effects, effect)
	}
	return game.VetEffects(self)
}

func damaged(err error) error {
	return fmt.Errorf("its unstated part is damaged, so delete that or export again: %w", err)
}

// cutNotes parts the notes from a printed line that wounds have made too long to
// type. Notes come last, and are typed within the limit.
func cutNotes(line string) (rest string, notes []string) {
	const opening, roomy = ", note (", call.MaxStatLine - 200 // a later release may print a little more
	if utf8.RuneCountInString(line) <= roomy {
		return line, nil
	}
	end, depth := len(line), 0
	for i := end - 1; i >= len(opening) && line[end-1] == ')'; i-- {
		switch line[i] {
		case ')', ']':
			depth++
		case '(', '[':
			depth--
		}
		if depth > 0 {
			continue
		}
		if !strings.HasSuffix(line[:i+1], opening) {
			break
		}
		notes = append(notes, line[i+1:end-1])
		end = i + 1 - len(opening)
		i = end
	}
	if utf8.RuneCountInString(line[end:]) > call.MaxStatLine {
		return line, nil
	}
	slices.Reverse(notes)
	return line[:end], notes
}
