package commands

import (
	"slices"
	"testing"
)

func cantonsGroup(t *testing.T, lines ...string) *group {
	t.Helper()
	return newGroup(t, append([]string{
		"/game start system:oldschool",
		"/character add player:alice stats:Hild: Fighter 3, hp 9, STR 16, chain, shield, helm, rapier",
		"/character add player:bob stats:Osric: Cleric 2, hp 8, mace",
	}, lines...)...)
}

func TestDismemberNeedsNoGameAndMakesNone(t *testing.T) {
	g := newGroup(t).as("bob")
	reply := g.dice(6, 1, 1, 1, 2, 2, 2).do("/dismember modifier:1 previous-rolls:1 location:nose helm:true")
	g.wantSeen("alice", reply, "Severed or Mangled, nose", "Unconscious for 3 rounds", "6 weeks to recover")
	g.wantEvents(g.dice(10, 1, 1, 1, 1, 1, 1).press("Hit again"), "chart total=8 result=broken")
	g.wantEvents(g.dice(3).press("Hit again"), "chart total=0 result=grisly")
	g.refused("/dismember who:Hild", "no characters")
	g.refused("/dismember location:tail", "no such location")
	g.refused("/game show", "no game")
}

func TestDismemberWithACharacter(t *testing.T) {
	g := cantonsGroup(t)
	g.dice(1).do("/dismember") // the GM has no character, so this is nobody's
	g.as("alice").dice(2).press("Hit again")
	g.wantSheet("Hild", "status=up chart_rolls=0")

	g.refused("/dismember modifier:5", "only a GM")
	g.refused("/dismember who:Osric", "not yours")
	g.wantEvents(g.dice(10, 2).do("/dismember"), "chart who=Hild result=stunned")
	g.refused("/dismember previous-rolls:0", "only a GM")
	g.as("bob").refused("/dismember helm:true", "only a GM")

	reply := g.as("gm").dice(10, 1, 1).do("/dismember who:Hild secret:me")
	g.wantEvents(reply, "chart total=9")
	g.wantUnseen("bob", reply)
	g.wantSheet("Hild", "status=unconscious chart_rolls=2")
}

func TestThePlayerRollsTheChartWhenAsked(t *testing.T) {
	g := cantonsGroup(t, "/rules set setting:chart value:ask", "/damage target:party amount:9 chart-modifier:1")
	roll := g.control("Roll for Hild")
	if reply := g.as("bob").use(roll); reply.Refusal == "" {
		t.Error("another player made Hild's roll")
	}
	g.as("gm").refused("/dismember", "Hild and Osric")
	g.wantEvents(g.as("alice").dice(9, 2).press("Roll for Hild"), "chart total=10 result=stunned")
	if reply := g.use(roll); reply.Refusal == "" {
		t.Error("a second press rolled again")
	}
	g.wantEvents(g.as("gm").dice(3).do("/dismember modifier:-2"), "chart who=Osric total=2")
}

func TestAGMPicksAnotherPart(t *testing.T) {
	g := cantonsGroup(t)
	g.dice(5, 1, 1, 1, 1, 1, 1, 1).do("/damage target:Hild amount:9")
	if reply := g.as("alice").use(g.control("Other part (GM)")); reply.Refusal == "" {
		t.Error("a player was offered the parts")
	}
	g.as("gm").press("Other part (GM)")
	g.wantSeen("bob", g.press("ear"), "severed ear")
	g.do("/time pass:2 turns")
	g.wantSeen("gm", g.do("/character show who:Hild"), "cure-serious, cure-critical or regenerate within 40 minutes, and after that regenerate")
}

func TestOnlyAGMRaisesTheDead(t *testing.T) {
	g := cantonsGroup(t)
	g.dice(1).do("/damage target:Hild amount:9")
	g.as("bob").refused("/heal target:Hild spell:wish", "only a GM")
	g.as("alice").try("/character edit who:Hild stats:alive, hp 9")
	g.wantSheet("Hild", "status=dead")
	g.as("gm").do("/heal target:Hild spell:raise-dead")
	g.wantSheet("Hild", "hp=1 recovery_days=14")
}

func TestOldSchoolCardsKeepAFoesNumbers(t *testing.T) {
	const foes = "/fight start foes:2 Wight: AC -7, HD 3, hp 8317, Att 1 x touch (1d977 + drain), Save 19, ML 11"
	secrets := []string{"8317", "8,317", "AC -7", "needing", "977", "drain"}
	g := cantonsGroup(t, foes)
	for _, reply := range []Reply{
		g.dice(20, 3).do("/attack who:Hild target:Wight 1"),
		g.dice(18, 2).do("/attack who:Wight 1 target:Hild"),
		g.dice(4).do("/damage target:Wight 1 amount:5 save:spells"),
		g.dice(4).do("/heal target:Wight 1 spell:potion"),
		g.dice(4, 4).do("/check what:morale secret:no"),
	} {
		g.wantSeen("alice", reply, "Wight 1")
		g.wantUnseen("alice", reply, secrets...)
	}
	g.wantSeen("gm", g.dice(18, 2).do("/attack who:Wight 1 target:Hild"), "Wight 1's touch on Hild: drain")

	reply := g.do("/damage target:Wight 2 amount:9000")
	g.wantSeen("gm", reply, "check morale")
	g.wantUnseen("alice", reply, "orale")
	g.wantEvents(g.dice(6, 6).press("Morale"), "test kind=morale who=Wight_1 passed=false")

	g.do("/rules set setting:foe-numbers value:shown")
	g.wantSeen("alice", g.dice(20, 3).do("/attack who:Hild target:Wight 1"), "needing 20 for AC -7", "/8317")
}

func TestAnOldSchoolAttackShowsItsArithmetic(t *testing.T) {
	g := cantonsGroup(t, "/fight start foes:Ogre: AC 5, HD 4+1, hp 30")
	g.wantSeen("bob", g.dice(12, 4).do("/attack who:Hild maneuver:all-out"),
		"Hild hits Ogre for 7", "rapier, all-out: 12 +2 STR +1 all-out = 15", "Damage 1d6+1 4 +2 STR = 7", "AC 2 worse")
}

func TestOldSchoolCardsSayThingsOnce(t *testing.T) {
	g := cantonsGroup(t)
	g.wantSeen("bob", g.dice(3, 3, 6, 1).do("/fight start surprised:party foes:Orc: AC 5, hp 20"),
		"party 6, foes 1 (rolled again after 1 tie)", "Party surprised: they lose round 1")
	g.wantSeen("bob", g.dice(17, 3).do("/attack who:Osric"), "mace: 17\n", "Damage 1d6 3\n")
	g.wantSeen("bob", g.dice(2).do("/attack who:Orc target:Osric rolled:19 modifier:1"), "strike: 20 in all, from an entered roll")
	g.wantSeen("bob", g.do("/heal target:party amount:2"), "Hild is already at full hit points", "Osric regains 2")
	g.wantSeen("bob", g.dice(18, 3).do("/damage target:party amount:4 save:spells"),
		"Hild saves and takes 2 damage\nRolled 18, needing 16 or more against spells · Hild: hp 7/9\n\nOsric fails to save and takes 4")
}

func TestAnEffectAloneDealsNothing(t *testing.T) {
	g := cantonsGroup(t, "/fight start foes:Crawler: AC 7, HD 3+1, #AT 2, D paralysis")
	g.wantSeen("gm", g.dice(19, 2).do("/attack who:Crawler target:Hild"), "Crawler's strike on Hild: paralysis")
	g.wantSheet("Hild", "hp=9")
}

func TestAnEmptyPartyHasNoPhase(t *testing.T) {
	g := newGroup(t)
	g.wantEvents(g.dice(6, 1).do("/fight start foes:Orc: AC 5, HD 1, hp 4"), "turn round=1 who=foes")
	g.do("/fight add foes:Mule: HD 1, hp 4, ally")
	g.wantEvents(g.dice(6, 1).do("/next"), "turn round=2 who=party")
	g.wantEvents(g.do("/character edit who:Mule stats:no ally"), "turn round=2 who=foes")
}

func TestOldSchoolSuggestions(t *testing.T) {
	g := cantonsGroup(t)
	for line, want := range map[string][]string{
		"/attack who:Hild maneuver:":    {"attack", "all-out", "defensive", "pummel"},
		"/attack who:Osric maneuver:":   {"attack"},
		"/attack who:Hild weapon:":      {"rapier", "unarmed"},
		"/damage target:Hild save:br":   {"breath"},
		"/dismember location:left":      {"left arm", "left leg", "left hand"},
		"/heal target:Hild spell:cure-": {"cure-light", "cure-moderate", "cure-serious", "cure-critical"},
	} {
		if got := g.suggestions(line); !slices.Equal(got, want) {
			t.Errorf("%s suggests %q, want %q", line, got, want)
		}
	}
}
