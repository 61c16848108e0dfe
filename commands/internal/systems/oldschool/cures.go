package oldschool

import (
	"strings"

	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func (s scene) Cures(who encounter.Member) (cures []system.Tap) {
	c := character(who)
	if c.Status() == encounter.Up && c.HP == c.MaxHP && c.Nonlethal == 0 && len(c.Injuries) == 0 {
		return nil
	}
	amounts := strings.Fields("1 2 3 4 5 6 8 10")
	if c.Dead {
		amounts = nil
	}
	for _, spell := range s.rules.CuresFor(c) {
		cures = append(cures, system.Tap{Label: system.Capital(system.Spoken(spell)), Options: map[string]string{"spell": spell}})
	}
	for _, amount := range amounts {
		cures = append(cures, system.Tap{Label: amount + " hp", Options: map[string]string{"amount": amount}})
	}
	return cures
}
