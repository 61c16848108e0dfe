package sheetline_test

import (
	"strings"
	"testing"

	"fleshwound/rules/tribe8"
	"fleshwound/rules/tribe8/sheetline"
)

func TestStatLinesOfACampaign(t *testing.T) {
	rules := tribe8.Default()
	for line, want := range map[string]string{
		"A: notice 1, Stealth 2, Sneak 3, Medicine (3 doses), Law 40, bowl, hatchets":                                            "A: Notice 1, Stealth 3, note (Medicine (3 doses)), note (Law 40), note (bowl), note (hatchets)",
		"A: Read/Write 1/0, Riding (horse) 2, Lore 1/+2 (rivers), Melee (sword) 2/+1":                                            "A: Read/Write 1/+0, Riding (horse) 2, Lore (rivers) 1/+2, Melee 2/+1, note (Melee (sword))",
		"A: axe, dagger, staff, heavy bow, claws (UD+8), cestus (UD+2, Melee)":                                                   "A: hatchet, knife, quarterstaff, heavy bow, claws (UD+8, Hand-to-Hand), cestus (UD+2, Melee)",
		"A: AR 10 (ENC -1), hide (AR 3, ENC 2)":                                                                                  "A: armor 10, ENC -1, hide (armor 3, ENC -2)",
		"A: ED 2, ED on defense 1, ED on knockout, deep 1, treated deep":                                                         "A: ED 2, ED on defense 1, ED on knockout, deep 1, treated deep (30 days)",
		"A: AGI +1. Dodge 2/+1. Agi. +2":                                                                                         "A: AGI +2, Dodge 2/+1",
		"Old Tam\nAttributes: FIT +1, WIL -1. STA 30, AD 4\nSkills: Law 2/+1.\nEminences: Fury, Truth.\nEquipment: spear, rope.": "Old Tam: FIT +1, WIL -1, Law 2/+1, STA 30, AD 4, spear, note (Eminences: Fury, Truth), note (rope)",
	} {
		c := read(t, rules, line)
		if got := sheetline.StatLine(rules, c); got != want {
			t.Errorf("%s\nprints as %s\nand not   %s", line, got, want)
		}
		checkRoundTrip(t, rules, c)
	}
}

func TestEditsOfACampaign(t *testing.T) {
	rules := tribe8.Default()
	for _, test := range []struct{ before, edit, after string }{
		{"A: ED 3, flesh 2, armor 2", "ED +1, flesh -1, STA +6, AD +2, AR +1", "A: STA 31, AD 5, armor 3, ED 4, flesh 1"},
		{"A: AGI +1, HEA +1, Melee 2/+1", "AGI +2, HEA +2, Melee +1", "A: AGI +2, HEA +2, Melee 3/+1"},
		{"A: deep 1, flesh 1, treated deep (2 days)", "treated flesh, deep 0", "A: flesh 1, treated flesh (14 days)"},
		{"A: note (Notice 1), dagger, ED on knockout", "Notice 1, no dagger, no ED on knockout", "A: Notice 1"},
		{"A: deep 1, sinking", "stable", "A: deep 1"},
		{"A:", "Attributes: PER +1. Skills: Law 1/+1.", "A: PER +1, Law 1/+1"},
	} {
		c := read(t, rules, test.before)
		if err := sheetline.Edit(rules, c, test.edit); err != nil || sheetline.StatLine(rules, c) != test.after {
			t.Errorf("%s, edited by %s: got %s, %v; want %s", test.before, test.edit, sheetline.StatLine(rules, c), err, test.after)
		}
	}
	for edit, words := range map[string]string{"ED -1": "0 to 99", "treated deep": "more treated", "ED on knockout 2": "no number"} {
		if err := sheetline.Edit(rules, read(t, rules, "A:"), edit); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %v, want an error with %q", edit, err, words)
		}
	}
}
