package commands_test

import (
	"slices"
	"testing"
	"time"

	"fleshwound/commands"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// A slowGroup plays under a clock that the test moves.
type slowGroup struct {
	*playtest.Group
	now time.Time
}

func slow(g *playtest.Group, settings ...string) *slowGroup {
	s := &slowGroup{Group: g, now: time.Date(2027, time.May, 1, 12, 0, 0, 0, time.UTC)}
	g.Service = s.process()
	for _, setting := range settings {
		g.As("gm").Do("/rules set setting:" + setting)
	}
	return s
}

func (s *slowGroup) process() *commands.Service {
	return commands.New(s.Store, commands.Options{Now: func() time.Time { return s.now }})
}

// wait returns all that falls due, as one reply.
func (s *slowGroup) wait(hours time.Duration) (all wire.Reply) {
	s.now = s.now.Add(hours * time.Hour)
	due, err := s.Service.Due(s.T.Context(), storage.Shards{})
	if err != nil {
		s.T.Fatal(err)
	}
	for _, owed := range due {
		// A second process, given the same row, must find nothing left to do.
		for _, service := range []*commands.Service{s.Service, s.process()} {
			reply := service.HandOver(s.T.Context(), service.Perform(s.T.Context(), owed, nil))
			if reply.Fault != nil {
				s.T.Fatal(reply.Fault)
			}
			s.Posts = append(s.Posts, s.PostsOf(reply)...)
			all.Cards, all.Events = append(all.Cards, reply.Cards...), append(all.Events, reply.Events...)
		}
	}
	s.Service = s.process()
	return all
}

func (s *slowGroup) wantPings(reply wire.Reply, want ...id.User) {
	s.T.Helper()
	var got []id.User
	for _, c := range reply.Cards {
		got = append(got, c.Ping...)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		s.T.Errorf("pinged %v, want %v:\n%s", got, want, s.SeenBy("gm", reply))
	}
}

func TestADeadlineActsOnceAndSparesTheGM(t *testing.T) {
	s := slow(playtest.GoblinFight(t), "skip-after value:1 day", "remind-after value:12 hours")
	s.WantUnseen("bob", s.As("alice").Do("/orders set target:Goblin 2"), "Goblin 2")
	s.Refused("/orders set who:Ysolde target:Goblin 2", "not yours")
	s.Refused("/orders set target:Goblin 2 weapon:halberd", "weapon")
	s.wantPings(s.wait(13), "alice", "bob")
	s.wantPings(s.wait(1))

	late := s.wait(500)
	if s.wantPings(late, "gm"); playtest.CountEvents(late, "attack") != 1 {
		t.Errorf("not one attack:\n%s", s.SeenBy("gm", late))
	}
	s.WantSeen("bob", late, "Brom follows orders", "Ysolde passes")
	s.As("alice").WantSeen("alice", s.Press("Catch up"), "Goblin 2", "Ysolde passes")
	reminder := s.wait(500)
	if s.wantPings(reminder, "gm"); reminder.Events != nil {
		t.Errorf("the GM was skipped: %v", reminder.Events)
	}

	s.As("gm").WantSeen("bob", s.Do("/undo"), "Deadline")
	s.wantPings(s.wait(11))
}

func TestOrdersByTapsAreOfferedOnlyWhenWanted(t *testing.T) {
	s := slow(playtest.GoblinFight(t))
	for _, control := range s.Live().Controls() {
		if control.Label == "Orders" {
			t.Error("a quick game offers orders")
		}
	}
	s.As("alice").Do("/fight status")
	s.Press("Orders")
	s.WantSeen("alice", s.Press("Goblin 3"), "Orders for Brom", "Goblin 3")
	s.Do("/orders clear")
	s.WantSeen("alice", s.Do("/orders clear"), "no orders")
}

func TestASpentSpellFallsBackOnAnAttack(t *testing.T) {
	s := slow(playtest.GoblinFight(t), "skip-after value:1 day")
	s.Do("/fight add foes:Ogre: AC 5, HD 4, hp 90, D 1d10")
	s.Do("/character edit who:Ysolde stats:spells magic missile")
	s.As("bob").Do("/orders set target:Ogre spell:magic missile")
	s.WantUnseen("bob", s.wait(25), "fall back")
	s.As("gm").Dice(6, 1).Do("/next")
	s.WantSeen("bob", s.wait(25), "fall back on an attack")
}

func TestOrdersDeclareAndActInTribe8(t *testing.T) {
	s := slow(playtest.RaiderFight(t), "skip-after value:1 day")
	s.As("alice").Do("/orders set target:Raider")
	first := s.wait(25)
	s.WantSeen("bob", first, "Juniper passes")
	s.WantSeen("alice", first, "Mana's place to declare has come")
	s.WantUnseen("bob", first, "Mana follows orders") // her clock has only now started
	s.WantSeen("bob", s.wait(25), "Mana follows orders")
	s.As("gm").Do("/next to:actions")
	s.Do("/next")
	if late := s.wait(25); playtest.CountEvents(late, "attack") != 1 {
		t.Errorf("not one attack:\n%s", s.SeenBy("gm", late))
	}
}

func TestAnUnansweredQuestionTakesItsDefault(t *testing.T) {
	s := slow(playtest.RaiderFight(t), "skip-after value:1 day")
	s.Do("/next to:actions")
	if asked := s.Do("/attack who:Raider target:Mana defense:ask"); playtest.CountEvents(asked, "attack") != 0 {
		t.Fatal("nobody was asked")
	}
	s.WantSeen("bob", s.wait(25), "Mana gives the default answer")
}

func TestAnUnansweredSaveIsRolledAndItsDeathMourned(t *testing.T) {
	s := slow(playtest.GoblinFight(t), "skip-after value:1 day", "powers value:ask")
	s.Do("/fight add foes:Asp: HD 1, hp 2, Att 1 x bite (1 + poison)")
	s.Dice(19).Do("/attack who:Asp target:Brom")
	s.WantSheet("Brom", "status=up")

	s.now = s.now.Add(25 * time.Hour)
	due, err := s.Service.Due(t.Context(), storage.Shards{})
	if err != nil || len(due) != 1 {
		t.Fatalf("%d rows are due: %v", len(due), err)
	}
	late := s.Service.Perform(t.Context(), due[0], []int{1})
	s.WantEvents(late, "test kind=save passed=false")
	s.WantSeen("bob", late, "Brom gives the default answer", "Here lies Brom", "New character")
	s.WantSeen("bob", s.Do("/character fallen"), "Brom", "poison")
}

func TestAFightPausesAfterThreeRoundsByItself(t *testing.T) {
	g := playtest.RaiderFight(t)
	g.Do("/fight end")
	g.Do("/fight start sparring:true")
	s := slow(g, "skip-after value:1 hour")
	var last wire.Reply
	for range 30 {
		if reply := s.wait(2); reply.Cards != nil {
			last = reply
		}
	}
	if s.WantSeen("gm", last, "paused"); s.Fight().Scene.Turn().Round != 4 {
		t.Errorf("it stopped at %+v", s.Fight().Scene.Turn())
	}
	s.Do("/next")
	s.WantSeen("gm", s.wait(2), "Time is up")
}
