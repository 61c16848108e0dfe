package oldschool_test

import (
	"fmt"
	"testing"

	"fleshwound/rules/oldschool"
)

func TestAWordOfANameIsNoTag(t *testing.T) {
	tb := seat(t, oldschool.Default(), "Odo: Cleric 3, hp 12, holy water, mace +1/+3 vs undead", "vs",
		"Undead Hunter: HD 1, hp 40", "Undead: HD 1, hp 40", "Rattler: HD 1, hp 40, undead",
		"Elf Slayer: HD 1, hp 40", "Warden: HD 1, hp 40, note (elf)", "Gaunt: HD 2, hp 9, Att 1 x claw (1 + paralysis (not elves))")
	for name, undead := range map[string]bool{"Undead Hunter": false, "Undead": false, "Rattler": true} {
		want(t, name+" can be turned", tb.Reaches("turn undead", tb.who(name)), undead)
		want(t, name+" against a bane", only[oldschool.Attacked](t, tb.attack("Odo", name, oldschool.Attack{Weapon: "mace"}, 19, 4)).Damage, 7)
	}
	want(t, "holy water", only[oldschool.Attacked](t, tb.attack("Odo", "Undead Hunter", oldschool.Attack{Weapon: "holy water"}, 19)).Damage, 0)

	only[oldschool.Unaffected](t, tb.attack("Gaunt", "Warden", oldschool.Attack{}, 19))
	want(t, "left to the GM", fmt.Sprint(tb.Rules().Unread(tb.who("Warden"))), "[]")
	tb.attack("Gaunt", "Elf Slayer", oldschool.Attack{}, 19, 1, 4, 4)
	want(t, "the slayer", tb.conditions("Elf Slayer"), "paralyzed")
}
