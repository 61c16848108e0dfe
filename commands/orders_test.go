package commands_test

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/playtest"
	"fleshwound/commands/wire"
	"fleshwound/rules/oldschool"
)

// pilgrims is a slow fight in which bob's Odo, who has some spells, is up.
func pilgrims(t *testing.T, spells string) *slowGroup {
	t.Helper()
	g := playtest.New(t, "/game start system:oldschool",
		"/character add player:alice stats:Brom: Fighter 3, hp 4/14, sword",
		"/character add player:alice stats:Tam: Thief 3, hp 8/9, dagger",
		"/character add player:bob stats:Odo: Cleric 6, hp 20, mace, spells ("+spells+")")
	g.Dice(6, 1).Do("/fight start foes:3 Goblin: HD 1, hp 40 | Ogre: HD 4, hp 30/90 | Lurker: HD 1, hp 4, hidden")
	return slow(g, "skip-after value:1 day")
}

func TestAnOrderedSpellGoesToWhomItIsFor(t *testing.T) {
	const turncoat = "/character edit who:Goblin 1 stats:ally"
	for _, test := range []struct{ name, spell, target, meanwhile, said, cast, attacked string }{
		{"a cure for a friend", "cure light wounds", "Tam", "", "on Tam", "Tam", ""},
		{"a cure whose friend has gone", "cure light wounds", "Tam", "/fight remove who:Tam", "on Tam", "Brom", ""},
		{"a cure with nobody left to heal", "cure light wounds", "Tam", "/fight remove who:Tam, Brom", "on Tam", "", "Goblin_1"},
		{"a cure for the unhurt", "cure light wounds", "Odo", "", "once it would help", "", "Goblin_1"},
		{"a cure with an enemy named", "cure light wounds", "Ogre", "", "on Brom", "Brom", ""},
		{"a blessing with an enemy named", "bless", "Ogre", "", "all the party", "Brom,Tam,Odo", ""},
		{"a blessing with a friend named", "bless", "Tam", "", "all the party", "Brom,Tam,Odo", ""},
		{"a spell for the caster", "shield", "Ogre", "", "on Odo", "Odo", ""},
		{"sleep for one of a group", "sleep", "Goblin 2", "", "Goblin 1", "Goblin 1,Goblin 2,Goblin 3", ""},
		{"sleep for a group", "sleep", "Goblin", "", "Goblin 1", "Goblin 1,Goblin 2,Goblin 3", ""},
		{"sleep for the foes", "sleep", "foes", "", "all the foes", "Goblin 1,Goblin 2,Goblin 3,Ogre", ""},
		{"sleep spares a turncoat", "sleep", "Goblin 1", turncoat, "Goblin 1", "Goblin 2,Goblin 3", ""},
		{"a missile spares a turncoat", "magic missile", "Goblin 1", turncoat, "on Goblin 1", "Goblin 2", ""},
		{"an attack spares a turncoat", "", "Goblin 1", turncoat, "Attack Goblin 1", "", "Goblin_2"},
		{"a cure spares a turncoat", "cure light wounds", "Ogre", "/character edit who:Ogre stats:ally", "on Brom", "Brom", ""},
		{"a spell that the GM rules is not put on an enemy", "fly", "Ogre", "", "for the GM to rule", "", ""},
		{"a spell that the GM rules", "fly", "Tam", "", "on Tam", "Tam", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := pilgrims(t, "cure light wounds, bless, shield, sleep, magic missile, fly")
			s.WantSeen("bob", s.As("bob").Do("/orders set target:"+test.target+" spell:"+test.spell), test.said)
			if test.meanwhile != "" {
				s.As("gm").Do(test.meanwhile)
			}
			late := s.wait(25)
			if got := castAt(late); got != test.cast {
				t.Errorf("the spell fell on %q, want %q:\n%s", got, test.cast, s.SeenBy("gm", late))
			}
			s.WantUnseen("bob", late, "Brom is done")
			if test.attacked != "" {
				s.WantEvents(late, "attack attacker=Odo target="+test.attacked)
			}
		})
	}
}

// castAt names the targets of a reply's spell.
func castAt(reply wire.Reply) string {
	var targets []string
	for _, event := range reply.Events {
		if cast, ok := event.(oldschool.Cast); ok {
			for _, target := range cast.Targets {
				targets = append(targets, target.Name)
			}
		}
	}
	return strings.Join(targets, ",")
}

func TestOrdersThatWouldBeRefusedAreNotTaken(t *testing.T) {
	s := pilgrims(t, "sleep, bless")
	s.Do("/cast who:Odo spell:bless")
	s.Refused("/orders set who:Odo spell:fireball", "spell")
	s.As("bob").Refused("/orders set spell:bless", "spell")
	s.Refused("/orders set spell:sleep target:Brom", "for enemies")
	s.Refused("/orders set target:party", "own side")
}

func TestEveryOrderOnTheMenuIsCarriedOutAsItSays(t *testing.T) {
	const spells = "cure light wounds, bless, shield, sleep, hold person, light, fly"
	for label := range strings.SplitSeq("Cure light wounds,Bless,Shield,Sleep,Hold person,Light,Fly,Turn undead,Retreat", ",") {
		s := pilgrims(t, spells)
		s.WantSeen("bob", s.As("bob").Press("Orders"), "At once: "+label)
		s.Press(label)
		late := s.wait(25)
		s.WantSeen("alice", late, "Odo follows orders")
		s.WantUnseen("alice", late, "fall back", "falls back", "Lurker")
		if playtest.CountEvents(late, "attack") > 0 {
			t.Errorf("%s made an attack:\n%s", label, s.SeenBy("gm", late))
		}
	}
}

func TestEveryKindOfSpellIsCastInAtMostThreeTaps(t *testing.T) {
	for _, test := range []struct{ taps, targets string }{
		{"Magic missile: Goblin 1", "Goblin 1"},
		{"Magic missile > Ogre", "Ogre"},
		{"Hold person > Every Goblin (3)", "Goblin 1,Goblin 2,Goblin 3"},
		{"Sleep: All the foes", "Goblin 1,Goblin 2,Goblin 3,Ogre"},
		{"Bless: All the party", "Brom,Tam,Odo"},
		{"Shield", "Odo"},
		{"Cure light wounds: Brom", "Brom"},
		{"Cure light wounds > Tam", "Tam"},
		{"Turn undead", "Goblin 1,Goblin 2,Goblin 3,Ogre"},
	} {
		s := pilgrims(t, "cure light wounds, bless, shield, sleep, hold person, magic missile, raise dead")
		reply := s.As("bob").Press("Cast")
		s.WantUnseen("bob", reply, "Raise dead", "Lurker")
		for label := range strings.SplitSeq(test.taps, " > ") {
			reply = s.Press(label)
		}
		if got := castAt(reply); got != test.targets {
			t.Errorf("%s fell on %q, want %q", test.taps, got, test.targets)
		}
		for _, m := range s.Fight().Scene.Waiting() {
			if m.Self().Name == "Odo" && !s.Fight().Decided() {
				t.Errorf("%s left Odo's turn to be ended", test.taps)
			}
		}
	}
}

func TestATypedCureIsNotWastedOnAnUnhurtCaster(t *testing.T) {
	s := pilgrims(t, "cure light wounds")
	s.As("bob").Refused("/cast spell:cure light wounds", "name a target")
	s.As("gm").Do("/heal target:Tam amount:1")
	if got := castAt(s.As("bob").Do("/cast spell:cure light wounds")); got != "Brom" {
		t.Errorf("the cure fell on %q, want Brom", got)
	}
}

func TestAnOrderedStanceIsDeclaredAndItsTurnPassesByItself(t *testing.T) {
	for _, stance := range []string{"Fend", "Set"} {
		for _, declarations := range []string{"on", "off"} {
			t.Run(stance+" with declarations "+declarations, func(t *testing.T) {
				g := playtest.New(t, "/game start system:tribe8", "/rules set setting:declarations value:"+declarations,
					"/character add player:bob stats:Jun: Melee 1, Dodge 1, Combat Sense 1, long spear")
				g.Dice(6, 2).Do("/fight start foes:Raider: Melee 1, Combat Sense 1, club")
				s := slow(g, "skip-after value:1 day")
				if declarations == "on" {
					s.Press("Declare for foes")
				}
				s.As("bob").Press("Orders")
				s.WantSeen("bob", s.Press(stance), stance+", and make no attack")
				late := s.wait(25)
				s.WantSeen("bob", late, "Jun follows orders")
				s.WantUnseen("bob", late, "falls back")
				s.WantEvents(late, "declare who=Jun maneuver="+strings.ToLower(stance), "turn round=1 phase=act who=Raider")
				if seen := s.SeenBy("bob", late); playtest.CountEvents(late, "attack") > 0 || strings.Count(seen, "follows orders") > 1 {
					t.Errorf("there is more than the stance:\n%s", seen)
				}
			})
		}
	}
}

func TestADeadlineSparesAPlayersLaterDeclarer(t *testing.T) {
	g := playtest.New(t, "/game start system:tribe8",
		"/character add player:bob stats:Jun: Melee 1, Combat Sense 1, club",
		"/character add player:bob stats:Mana: Melee 1, Combat Sense 1, club")
	g.Dice(2, 6, 4).Do("/fight start foes:Raider: Melee 1, Combat Sense 1, club")
	s := slow(g, "skip-after value:1 day")
	late := s.wait(25)
	s.WantSeen("bob", late, "Jun passes")
	s.WantUnseen("bob", late, "Mana passes")
}

func TestATappedSpellAsksBeforeItEndsARetreat(t *testing.T) {
	s := pilgrims(t, "shield")
	s.Dice(1, 6).Do("/next to:round")
	s.Do("/next")
	s.Do("/attack who:Odo maneuver:retreat")
	s.Dice(6, 1).Do("/next to:round")
	s.As("bob").Press("Cast")
	s.WantSeen("bob", s.Press("Shield"), "Give up Odo's retreat?")
	s.WantEvents(s.Press("Give up the retreat"), "cast who=Odo")
}

func TestOrdersSayWhetherTheirWeaponWillBeUsed(t *testing.T) {
	for _, game := range []struct{ system, hero, foe string }{
		{"oldschool", "Thief 1, hp 9, sword, dagger, short bow, oil", "HD 1, hp 90"},
		{"oldschool", "Thief 1, hp 9, sword, dagger, short bow, oil, rank 2", "HD 1, hp 90"},
		{"tribe8", "Melee 1, Archery 1, sword, knife, bow", "Melee 1, club"},
	} {
		start := func() *slowGroup {
			g := playtest.New(t, "/game start system:"+game.system, "/character add player:bob stats:Tam: "+game.hero,
				"/fight start surprised:foes foes:Brute: "+game.foe)
			return slow(g, "skip-after value:1 day")
		}
		weapons := start().As("bob").Suggestions("/orders set weapon:")
		if len(weapons) < 3 {
			t.Fatalf("%s is offered only %q", game.hero, weapons)
		}
		for _, weapon := range weapons {
			s := start()
			said, done := s.SeenBy("bob", s.As("bob").Do("/orders set weapon:"+weapon)), s.SeenBy("bob", s.wait(25))
			if strings.Contains(done, "falls back") && !strings.Contains(said, "cannot be used") || !strings.Contains(done, "follows orders") {
				t.Errorf("%s was told:\n%s\nand then:\n%s", game.hero, said, done)
			}
		}
	}
}
