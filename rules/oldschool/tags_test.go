package oldschool

import (
	"fmt"
	"testing"
)

func TestAWordOfANameIsNoTag(t *testing.T) {
	tb := seat(t, Default(), "Odo: Cleric 3, hp 12, holy water, mace +1/+3 vs undead", "vs",
		"Undead Hunter: HD 1, hp 40", "Undead: HD 1, hp 40", "Rattler: HD 1, hp 40, undead",
		"Elf Slayer: HD 1, hp 40", "Warden: HD 1, hp 40, note (elf)", "Gaunt: HD 2, hp 9, Att 1 x claw (1 + paralysis (not elves))")
	turning := tb.rules.spellNamed("turn undead")
	for name, undead := range map[string]bool{"Undead Hunter": false, "Undead": false, "Rattler": true} {
		want(t, name+" can be turned", tb.reaches(&working{action: &turning.action, steps: turning.steps}, tb.who(name)), undead)
		want(t, name+" against a bane", only[Attacked](t, tb.attack("Odo", name, Attack{Weapon: "mace"}, 19, 4)).Damage, 7)
	}
	want(t, "holy water", only[Attacked](t, tb.attack("Odo", "Undead Hunter", Attack{Weapon: "holy water"}, 19)).Damage, 0)

	only[Unaffected](t, tb.attack("Gaunt", "Warden", Attack{}, 19))
	want(t, "left to the GM", fmt.Sprint(tb.rules.Unread(tb.who("Warden"))), "[]")
	tb.attack("Gaunt", "Elf Slayer", Attack{}, 19, 1, 4, 4)
	want(t, "the slayer", tb.conditions("Elf Slayer"), "paralyzed")
}
