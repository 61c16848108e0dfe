package commands_test

import (
	"fmt"
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
)

// These build games in which several limits are reached at once.

// numbered writes a format for each number from 1 to n, with a separator between.
// The number takes the place of #, and two letters of its own that of @.
func numbered(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = strings.NewReplacer("#", fmt.Sprint(i+1), "@", fmt.Sprintf("%c%c", 'a'+i/26, 'a'+i%26)).Replace(format)
	}
	return strings.Join(parts, separator)
}

// partyOf starts a game under some house rules, with n characters of one stat line.
func partyOf(t testing.TB, system, rules string, n int, stats string) *playtest.Group {
	g := playtest.New(t, "/game start system:"+system)
	if rules != "" {
		g.ImportRules("format = 2\n" + rules)
	}
	g.Attach([]byte(numbered(n, "Hero#: "+stats, "\n"))).Do("/character import file:party.txt")
	return g
}

// afflict puts 20 effects on a target, which take turns among some options.
func afflict(g *playtest.Group, target string, options ...string) *playtest.Group {
	for i := range 20 {
		g.Do(fmt.Sprintf("/effect add target:%s name:Curse%d %s", target, i, options[i%len(options)]))
	}
	return g
}

// chartOf is house rules whose chart has one row.
func chartOf(effects string) string {
	return "[[chart.rows]]\nresult = \"hurt\"\neffects = [" + effects + "]\n"
}

const (
	giantLine = "Fighter 9, hp 1000000, sword"
	// storm is a spell with as many dice as house rules allow.
	storm = "[spells.storm]\nlevel = 1\ntargets = \"enemies\"\neffects = [" +
		`"damage 100d2 per level", "damage 100d2 per level", "damage 100d2 per level", "damage 100d2 per level", ` +
		`"damage 100d2 per level", "damage 100d2 per level", "damage 100d2 per level", "damage 100d2 per level"]` + "\n"
)

// versus starts a fight, and passes turns until a side is up.
func versus(g *playtest.Group, foes, up string) *playtest.Group {
	g.Do("/fight start foes:" + foes)
	for string(g.Fight().Scene.Turn().Who.Side) != up {
		g.Do("/next")
	}
	return g
}
