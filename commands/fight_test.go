package commands

import (
	"fmt"
	"strings"
	"testing"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

func TestTheFirstStatLineMakesTheGame(t *testing.T) {
	g := newGroup(t)
	g.refused("/fight start", "/game start")
	g.do("/character add stats:" + manaLine)
	g.wantSeen("gm", g.do("/game show"), "Tribe 8")
	g.refused("/game start system:oldschool", "no characters")

	g.do("/undo")
	g.do("/character add stats:" + bromLine)
	g.wantSheet("Brom", "hp=14")
}

func TestThreadsAndLinkedChannelsShareAGame(t *testing.T) {
	g := goblinFight(t)
	g.in("table/cave").wantSeen("gm", g.do("/fight start foes:2 Goblin"), "Brom and Ysolde sit this one out")
	g.refused("/fight join who:Brom", "another channel")
	g.refused("/game start system:tribe8", "end it")
	g.do("/fight end")
	g.do("/game start system:tribe8")
	g.do("/character add stats:" + manaLine)

	g.in("table").wantUnseen("gm", g.do("/character list"), "Mana")
	g.refused("/game link add channel:table/cave", "of its own")
	g.do("/game link add channel:cellar")
	reply := g.in("cellar").do("/damage target:Brom amount:3")
	if len(reply.Trackers) != 1 || reply.Trackers[0].Channel != "table" {
		t.Errorf("trackers = %+v, want the one of Brom's fight", reply.Trackers)
	}
	g.in("table").do("/game link remove channel:cellar")
	g.in("cellar").refused("/character list", "no game")
}

func TestSurvivorsComeBackAsTheyWere(t *testing.T) {
	g := goblinFight(t)
	g.do("/damage target:Goblin 1 amount:9")
	g.do("/damage target:Goblin 2 amount:3")
	reply := g.do("/fight end")
	g.wantSeen("alice", reply, "Foes dead: Goblin 1", "Foes up: Goblin 2-6")
	if len(reply.Trackers) != 1 || !reply.Trackers[0].Ended {
		t.Errorf("trackers = %+v, want one that has ended", reply.Trackers)
	}
	g.wantSeen("alice", g.press("Pass a turn (10 minutes)"), "0:10")
	if g.use(g.control("Pass a turn (10 minutes)")).Refusal == "" {
		t.Error("the button passed a second turn")
	}

	g.do("/fight start foes:Goblin 2")
	g.wantSheet("Goblin 2", "hp=1")
	g.do("/fight join who:Goblin 3-4")
	g.refused("/fight join who:Goblin 1", "dead")
	g.as("alice").refused("/fight join who:Goblin 5", "nobody here")
}

func TestADeathClockRunsOutsideTheFight(t *testing.T) {
	g := goblinFight(t)
	g.dice(3, 1, 1, 1, 1).do("/damage target:Ysolde amount:4")
	g.do("/fight remove who:Ysolde")
	for range 59 {
		g.do("/next to:round")
	}
	g.wantSheet("Ysolde", "status=dying")
	g.wantSeen("bob", g.do("/next to:round"), "Ysolde dies")
}

func TestOnlyWhoeverIsUpIsPinged(t *testing.T) {
	pinged := func(reply Reply) (users []string) {
		for _, p := range (&group{}).postsOf(reply) {
			for _, user := range p.Ping {
				users = append(users, string(user))
			}
		}
		return users
	}
	g := goblinFight(t)
	for _, step := range []struct{ user, line, want string }{
		{"alice", "/next", ""},
		{"bob", "/next", "gm"},
		{"gm", "/attack who:Goblin 1 target:Brom modifier:-20", ""},
		{"gm", "/fight initiative who:party value:9", ""},
	} {
		if got := strings.Join(pinged(g.as(id.User(step.user)).do(step.line)), " "); got != step.want {
			t.Errorf("%s pings %q, want %q", step.line, got, step.want)
		}
	}

	g = raiderFight(t)
	if got := pinged(g.as("bob").do("/declare action:fend")); len(got) != 1 || got[0] != "alice" {
		t.Errorf("a declaration pings %q, want alice", got)
	}
}

func TestAHundredCombatantsFitAndShowTheTurn(t *testing.T) {
	g := newGroup(t, "/game start system:tribe8", "/rules set setting:declarations value:off")
	long := strings.Repeat("*_", 30)
	g.do(fmt.Sprintf("/fight start foes:100 G%s: Combat Sense 2, club", long))
	g.do("/effect add target:foes name:" + long)
	for range 100 {
		reply := g.do("/next")
		tracker, up := reply.Trackers[0].Card, reply.Events[len(reply.Events)-1].Concerns()[0].Name
		if tracker.Files != nil || !strings.Contains(tracker.Body().Bare(), up+" ·") || !strings.Contains(tracker.Body().Bare(), "▶️") {
			t.Fatalf("the tracker overflows, or does not show %s:\n%s", up, tracker.Words())
		}
	}

	reply := g.as("alice").do("/fight status")
	for n := 1; n <= 100; n++ {
		g.wantSeen("alice", reply, fmt.Sprintf("G%s %d ·", long, n))
	}
	for _, page := range reply.Cards {
		if page.Files != nil || page.Body().Len() > card.MaxBody {
			t.Error("a page overflows")
		}
	}
}

func TestWhatPeopleTypeStaysText(t *testing.T) {
	for _, name := range []string{"**Old_Tom_**", `ouch\`, "@everyone", "<@12345>", "example.com/a_b_c", "`x`", "# Big", "~~no~~"} {
		g := goblinFight(t)
		for _, line := range []string{
			"/character add stats:" + name + ": Fighter 1, hp 9, club", "/fight join who:" + name, "/attack who:" + name + " target:Goblin 1",
			"/effect add target:Brom name:" + name, "/fight status", "/character list", "/undo", "/roll dice:1d6 ! " + name, "/fight log",
		} {
			g.wantSeen("gm", g.do(line), name)
		}
	}
}

func TestTheTrackerAndTheSummarySayWhoIsLeft(t *testing.T) {
	g := goblinFight(t)
	g.do("/next")
	g.do("/effect add target:Goblin 5-6 name:Routed status:fled")
	g.wantSeen("alice", g.dice(2, 2).do("/attack who:Goblin 1-2 target:Brom"), "Waiting on Goblin 3-4", "Goblin 6 · unhurt · fled")
	g.wantSeen("alice", g.do("/fight end"), "Foes up: Goblin 1-4", "Foes fled: Goblin 5-6")
	if recap := g.do("/fight log").Cards[0]; recap.Title != "The last fight" || strings.Contains(string(recap.Body()), "Brom**") {
		t.Errorf("the recap is %q: %s", recap.Title, recap.Body())
	}
}

func TestChangingTheSystemSaysWhatItCosts(t *testing.T) {
	g := newGroup(t, "/foe save stats:"+goblinLine)
	g.refused("/fight start system:tribe8", "saved foes")
	g.wantSeen("gm", g.do("/game start system:tribe8"), "saved foes of the other system are gone")
}

func TestACrowdOfCharactersGoesAtOnce(t *testing.T) {
	g := newGroup(t, "/game start system:oldschool")
	g.as("mallory").do("/character add stats:100 Mook: Fighter 1, hp 1")
	g.as("gm").wantSeen("alice", g.do("/character remove who:Mook"), "Mook 1-100 leave the party")
}

func TestAFightEndsTheSceneForThoseOutsideIt(t *testing.T) {
	g := newGroup(t, "/character add stats:"+manaLine)
	for _, line := range []string{"/fight start party:false foes:" + raiderLine, "/fight end"} {
		g.dice(6, 5).do("/push levels:1 who:Mana")
		g.refused("/push levels:1 who:Mana", "scene")
		g.do(line)
	}
	g.dice(6, 5).do("/push levels:1 who:Mana")
}

func TestASpellCanBeCalledAsTheBooksCallIt(t *testing.T) {
	g := goblinFight(t)
	g.do("/damage target:Brom amount:9")
	g.dice(3).do("/heal target:Brom spell:Cure Light Wounds")
	g.wantSheet("Brom", "hp=9")
}
