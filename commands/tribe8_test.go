package commands

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// skirmishOf8 has initiative Raider 6, Mana (alice's) 5 and Juniper (bob's) 3.
func skirmishOf8(t *testing.T) *group {
	t.Helper()
	g := newGroup(t,
		"/game start system:tribe8",
		"/character add player:alice stats:Mana: AGI +2, FIT +2, Melee 3, Dodge 2, Combat Sense 2, sword, ED 2",
		"/character add player:bob stats:Juniper: AGI +1, Melee 1, Dodge 2, Combat Sense 1, quarterstaff, armor 5",
	)
	g.dice(5, 2, 3, 6).do("/fight start foes:Raider: Melee 2, Dodge 1, Combat Sense 1, club")
	return g
}

func (g *group) wantRefusal(reply Reply, words string) {
	g.t.Helper()
	if !strings.Contains(reply.Refusal, words) {
		g.t.Fatalf("refusal = %q, want one with %q", reply.Refusal, words)
	}
}

func TestTribe8DeclaringByTaps(t *testing.T) {
	g := skirmishOf8(t)
	g.as("bob").press("Declare")
	g.wantSeen("alice", g.press("Fend"), "Juniper declares fend", "+1 Dodge", "Mana declares")
	g.as("alice").press("Declare")
	g.press("Stab")
	g.wantSeen("bob", g.press("Raider"), "stab → Raider")
	g.as("gm").press("Declare")
	g.wantEvents(g.press("Move or wait"), "turn phase=act who=Raider")

	g.do("/next to:round")
	g.wantEvents(g.as("bob").press("Same as last round"), "declare who=Juniper maneuver=fend", "turn who=Mana")
	g.wantEvents(g.as("alice").press("Same as last round"), "declare maneuver=stab target=Raider")
	g.as("carol").wantRefusal(g.use(g.control("Declare")), "no character")
}

func TestTribe8AGroupDeclaresAtOnce(t *testing.T) {
	g := skirmishOf8(t)
	g.dice(2, 2, 2, 2).do("/fight add foes:2 Hound: Melee 1")
	g.do("/next")
	g.press("Declare")
	g.press("Every Hound (2)")
	g.wantEvents(g.press("Mana"), "declare who=Hound_1 target=Mana", "declare who=Hound_2 target=Mana", "turn who=Mana")

	g.wantSeen("gm", g.do("/declare who:party action:fend"), "Mana declares fend", "Juniper declares fend")
}

func TestTribe8AnEarlyDeclarationIsPrivate(t *testing.T) {
	g := skirmishOf8(t)
	early := g.as("alice").do("/declare action:cut the rope bridge")
	g.wantSeen("alice", early, "rope bridge", "Only you")
	if early.Cards[0].To.Public {
		t.Error("the answer is public, and so is what was typed")
	}
	g.wantUnseen("bob", early, "rope")
	for _, line := range []string{"/fight status", "/fight log", "/character show who:Mana"} {
		g.wantUnseen("bob", g.as("bob").do(line), "rope")
	}
	g.wantSeen("gm", g.as("gm").do("/fight status"), "rope bridge", "declared early")
	g.wantUnseen("bob", g.do("/undo"), "rope")
	g.wantUnseen("bob", g.do("/redo"), "rope")
	g.wantSeen("bob", g.as("bob").do("/declare action:fend"), "Mana declares “cut the rope bridge”")
}

func TestTribe8PlayersKeepToTheTurnOrder(t *testing.T) {
	g := skirmishOf8(t).as("bob")
	g.refused("/next", "yet to declare")
	g.refused("/attack", "still being declared")
	g.refused("/declare who:Mana action:fend", "not yours")
	g.refused("/declare action:attack target:Mana", "own side")
	g.refused("/declare action:shield-bash", "wood or metal shield")
	g.refused("/heal target:Juniper", "only a GM")
	g.refused("/push levels:1 force:true", "only a GM")
	g.do("/declare action:bandage target:Mana")
	g.as("gm").do("/next to:actions")

	g.as("bob").refused("/next", "Raider's turn")
	g.refused("/attack", "/interrupt at -3")
	g.wantEvents(g.press("Interrupt at -3"), "turn who=Juniper")
	g.wantSeen("alice", g.dice(6, 5, 2).do("/attack"), "+1 AGI -3 interrupt -1 changed action = 3")
	g.refused("/attack", "used this round's actions")
	g.wantEvents(g.do("/next"), "turn who=Raider")
}

func TestTribe8AGMIsAskedWhoInterruptsOrBumps(t *testing.T) {
	g := skirmishOf8(t)
	g.press("Bump")
	g.wantEvents(g.press("Mana"), "bump who=Mana score=6 emergency_dice=1")
	g.do("/next to:actions")
	g.wantSeen("gm", g.do("/interrupt"), "Who interrupts?", "At -2")
	g.wantEvents(g.press("Juniper"), "interrupt whom=Mana cost=2")
}

func TestTribe8AnAskedDefense(t *testing.T) {
	g := skirmishOf8(t)
	g.as("bob").do("/defense with:ask")
	asked := g.as("gm").do("/attack who:Raider target:Juniper")
	if asked.DiceUsed != 0 || !slices.Contains(asked.Cards[0].Ping, "bob") {
		t.Errorf("asking rolled %d dice and pinged %v", asked.DiceUsed, asked.Cards[0].Ping)
	}

	g.restart(2)
	parry := g.control("Parry")
	g.as("alice").wantRefusal(g.use(parry), "not yours")
	g.wantEvents(g.as("bob").dice(5, 2, 4).use(parry), "attack attack=5 defense=5 defended_with=parry")
	g.wantRefusal(g.use(parry), "already been settled")
}

func TestTribe8ACrowdOfQuestionsSharesItsButtons(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/fight add foes:11 Guard: ally, club, defense ask")
	g.as("bob").do("/defense with:ask")
	for n := range 11 {
		g.as("gm").do(fmt.Sprint("/attack who:Raider target:Guard ", n+1))
	}
	g.do("/attack who:Raider target:Juniper")
	status := g.do("/fight status")
	g.wantSeen("gm", status, "Guard 1 and 11 others must choose a defense")
	if n := len(status.Cards[0].Rows[0].Controls); n > 5 {
		t.Errorf("the tracker has %d buttons", n)
	}
	dodge := g.control("Dodge")
	g.as("alice").wantRefusal(g.use(dodge), "a defense of yours")
	g.wantEvents(g.as("bob").use(dodge), "attack target=Juniper")
	g.wantEvents(g.as("gm").use(dodge), "attack target=Guard_1")
}

func TestTribe8PlayersSeeSurpriseAndAFoesDamage(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/fight end")
	g.wantSeen("bob", g.do("/fight start surprised:party foes:Thug: Melee 1, club"), "Party surprised: they lose round 1")
	reply := g.dice(4, 6, 6).do("/attack who:Thug target:Mana defense:none")
	g.wantSeen("bob", reply, "Margin 4, damage 36")
	g.wantUnseen("bob", reply, "×", "AD")
}

func TestTribe8MenusNameManeuversInWords(t *testing.T) {
	g := skirmishOf8(t).as("bob")
	g.press("Declare")
	g.press("Fend keep at bay")
	g.wantSeen("alice", g.press("Raider"), "Juniper declares fend keep at bay")
}

func TestTribe8CardsKeepAFoesNumbers(t *testing.T) {
	play := func(g *group) Reply {
		g.dice(2, 2).do("/fight add foes:Ogre: BLD +7, Melee 2/+3, Dodge 1/+0, thresholds 171/272/373, iron shield (DM 37), maul (DM 9, blunt)")
		g.do("/character edit who:Mana stats:long spear (AD+10, piercing), armor 500")
		g.do("/declare who:Mana action:set")
		return g.dice(6, 5, 4, 3, 6, 5, 2, 2, 2, 2).do("/attack who:Ogre target:Mana speed:run maneuver:bash defense:dodge")
	}
	secrets := []string{"171", "BLD", "× 24", "37", "attribute", "against 42"}

	g := skirmishOf8(t)
	reply := play(g)
	g.wantSeen("alice", reply, "Mana's set long spear hits Ogre", "6 5 4 +2 AGI = 8", "Mana is knocked off balance")
	g.wantUnseen("alice", reply, secrets...)

	g = skirmishOf8(t)
	g.do("/rules set setting:foe-numbers value:shown")
	g.wantSeen("alice", play(g), secrets...)
}

func TestTribe8AHiddenFoeTakesItsTurnUnseen(t *testing.T) {
	g := skirmishOf8(t)
	replies := []Reply{
		g.dice(6).do("/fight add foes:Lurker: hidden, Combat Sense 1/+71"),
		g.do("/declare who:Lurker action:attack target:Mana"),
		g.do("/declare who:Raider action:attack target:Lurker"),
		g.do("/next to:actions"),
		g.as("alice").refused("/attack", "not Mana's turn"),
		g.refused("/interrupt", "waiting on the GM"),
		g.refused("/next", "waiting on the GM"),
		g.do("/fight status"),
	}
	for _, reply := range replies[:4] {
		g.as("gm").wantUnseen("alice", reply, "Lurker", "77", "72")
	}
	for _, reply := range replies[4:] {
		g.as("alice").wantUnseen("alice", reply, "Lurker", "77", "72", "Interrupt")
	}
}

func TestTribe8Checks(t *testing.T) {
	g := skirmishOf8(t)
	g.wantSeen("bob", g.as("alice").dice(6, 6, 2).do("/check what:melee threshold:7"), "Mana tests Melee: success by 2", "6 6 2 +1 for sixes +2 AGI = 9 against 7")
	g.wantSeen("bob", g.dice(4, 3).do("/check what:PER threshold:4"), "a draw")
	g.as("gm").refused("/check who:party what:Melee emergency-dice:1", "Juniper has too few")
	g.refused("/check what:Melee multiplier:5", "versus")
	g.refused("/check what:3/+2 versus:two", "like 3/+2")

	g.in("tavern").wantSeen("bob", g.dice(6, 2, 2, 5, 3).do("/check what:3/+2 versus:2/+1 multiplier:18 thresholds:18/30/55"), "Deep Wound", "Margin 2 × 18 = 36")
}

func TestTribe8WoundsAndPushesOutsideAFight(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/fight end")
	g.wantSeen("bob", g.as("alice").dice(2, 2, 1, 1, 4).do("/push levels:1"), "Flesh Wound", "knocked out for 4 minutes")
	g.as("gm").do("/time pass:4 minutes")
	g.wantSheet("Mana", "status=up flesh=1 str=1")
	g.as("alice").dice(6, 6).do("/push levels:2")
	g.refused("/push levels:1", "scene")
	g.wantSeen("alice", g.as("gm").dice(6, 6).do("/push who:Mana levels:1 force:true"), "experience")
	g.wantSeen("alice", g.do("/heal target:party"), "Mana is healed of a Flesh Wound")
	g.refused("/heal target:Mana", "no wound")

	g.do("/rules set setting:sparring value:off")
	g.refused("/fight start sparring:true", "without sparring")
}

func TestTribe8Suggestions(t *testing.T) {
	g := skirmishOf8(t).as("bob")
	for line, want := range map[string]string{
		"/declare action:":  "attack fend fend-defensive-blows fend-keep-at-bay stun",
		"/attack maneuver:": "attack fend-keep-at-bay stun",
		"/attack weapon:":   "quarterstaff unarmed",
		"/check what:co":    "Combat Sense",
	} {
		if got := strings.Join(g.suggestions(line), " "); got != want {
			t.Errorf("%s suggests %q, want %q", line, got, want)
		}
	}
}

func TestTribe8AFightEndsTheSceneForBystanders(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/fight end")
	for _, line := range []string{"/fight start party:false foes:Thug: Melee 1", "/fight end"} {
		g.dice(6, 6).do("/push who:Mana levels:1")
		g.refused("/push who:Mana levels:1", "scene")
		g.do(line)
	}
	g.dice(6, 6).do("/push who:Mana levels:1")
}

func TestTribe8JoiningAFightEndsNoScene(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/fight remove who:Mana")
	g.as("alice").dice(6, 2).do("/push levels:1")
	g.do("/fight join")
	g.wantSheet("Mana", "str=2")
	g.refused("/push levels:1", "scene")
}

func TestTribe8AManeuverAndANameAreNotFreeText(t *testing.T) {
	g := skirmishOf8(t)
	g.dice(2).do("/fight add foes:Lurker: hidden, Combat Sense 1")
	g.as("alice").wantEvents(g.do("/declare action:attack Lurker"), "declare text=attack_Lurker")
	g.wantEvents(g.do("/declare action:attack the rope"), "declare text=attack_the_rope")
	g.wantEvents(g.do("/declare action:stun the Raider"), "declare maneuver=stun target=Raider")
	g.refused("/declare action:shield bash Raider", "wood or metal shield")
	g.wantEvents(g.do("/declare action:Stab raider"), "declare maneuver=stab target=Raider")
	g.as("gm").do("/next to:actions")
	g.do("/next")
	g.wantEvents(g.as("alice").dice(4, 2, 2, 6, 2).do("/attack"), "attack maneuver=stab attack=5")
}

func TestTribe8TheTrackerShowsAManeuverGivenUp(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/declare who:Raider action:fend")
	g.do("/next to:actions")
	g.wantUnseen("gm", g.do("/fight status"), "given up")
	g.do("/check what:AGI")
	g.wantSeen("gm", g.do("/fight status"), "fend, given up")
}

func TestTribe8OddsSayThatTheyLeaveASetWeaponOut(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/character edit who:Mana stats:long spear (AD+10, piercing)")
	g.wantUnseen("gm", g.do("/odds attack who:Raider target:Mana"), "set weapon")
	g.do("/declare who:Mana action:set")
	g.wantSeen("gm", g.do("/odds attack who:Raider target:Mana"), "set weapon strikes first")
}

func TestAPlayersOpposedRatingIsTheirCharacters(t *testing.T) {
	g := skirmishOf8(t)
	g.do("/character edit who:Mana stats:deep 1")
	g.wantSeen("bob", g.as("alice").dice(4, 2, 2, 2, 1).do("/check what:2/+1 versus:2/+0 emergency-dice:1"), "-2 wounds = 3 against")
	g.wantSheet("Mana", "emergency_dice=1")
	g.wantUnseen("bob", g.as("gm").dice(4, 2, 2, 1).do("/check what:2/+1 versus:2/+0"), "Juniper", "Mana")
}
