package dice_test

import (
	"strings"
	"testing"

	"fleshwound/rules/dice"
)

func someMacros() (map[string]string, error) {
	return map[string]string{
		"smite": "1d8+2", "crit": "smite*2", "silver": "1d6 # dagger", "melee": "3/+2", "stats": "6 4d6kh3", "sneak": "1d20+5 adv", "bane": "-1d4 dis",
		"level": "3", "ping": "pong", "pong": "1+ping", "horde": "600d6", "long": "1" + strings.Repeat("+1", 150),
	}, nil
}

func TestMacrosAreWrittenOut(t *testing.T) {
	for typed, want := range map[string]string{
		"SMITE*2": "(1d8+2)*2", "crit+1": "((1d8+2)*2)+1", "p smite adv # smite": "p (1d8+2) adv # smite", "3 smite": "3 (1d8+2)", "3 goblins": "3 goblins",
		"silver": "(1d6) # dagger", "silver+1": "(1d6)+1", "melee+1": "(sil3+2)+1", "(level)d6t(level)": "((3))d6t((3))", "smite t6": "(1d8+2) t6",
		"stats # Brom": "6 4d6kh3 # Brom", "sneak; smite": "1d20+5 adv; (1d8+2)", "2 bane": "2 #-1d4 dis", "silver; smite": "(1d6) # dagger; (1d8+2)",
		"smite holy + silver": "(1d8+2) holy + (1d6)",
	} {
		if expr, err := dice.ParseWith(typed, someMacros); err != nil || expr.String() != want {
			t.Errorf("%q is %v (error %v), want %q", typed, expr, err, want)
		}
	}
}

func TestMacrosThatAreRefused(t *testing.T) {
	for typed, want := range map[string][2]string{
		"1+smit": {"1+^smit", "/macro list"}, "ping": {"1+^ping", "itself"}, "horde+horde": {"(600d6)+(^600d6)", "1,000 dice"},
		"sneak+1": {"^sneak+1", "by itself"}, "2 stats": {"2 ^stats", "by itself"}, "stats; 1d6": {"^stats; 1d6", "by itself"},
	} {
		_, err := dice.ParseWith(typed, someMacros)
		wantFault(t, err, want[0], want[1])
	}
	if _, err := dice.ParseWith("long+long", someMacros); err == nil || !strings.Contains(err.Error(), "500 characters") {
		t.Errorf("past the length, the error is %v", err)
	}
}

func TestPlainDiceLoadNoMacros(t *testing.T) {
	for _, text := range []string{"2d6+1", "1d20 smite", "1d8 cut + 2d6 flame", "1d20 sword + shield", "1d20 # hit; then run", "6 4d6k3", "2d", "7"} {
		_, _ = dice.ParseWith(text, func() (map[string]string, error) {
			t.Errorf("%q loaded macros", text)
			return nil, nil
		})
	}
}

func TestMacroNames(t *testing.T) {
	for typed, want := range map[string]string{"Smite": "smite", "fire_bolt2": "fire_bolt2", "Épée": "épée", "dagger": "dagger", "silver": "silver", "roundhouse": "roundhouse"} {
		if got, err := dice.MacroName(typed); got != want {
			t.Errorf("MacroName(%q) = %q, %v", typed, got, err)
		}
	}
	for _, typed := range []string{"", "d20", "D", "dF", "2d6", "sil3", "sil", "kh3", "adv", "advantage", "p", "floor", "x", "fire bolt", "a-b", "ｄ６", strings.Repeat("a", 33)} {
		if got, err := dice.MacroName(typed); err == nil {
			t.Errorf("MacroName(%q) = %q", typed, got)
		}
	}
}
