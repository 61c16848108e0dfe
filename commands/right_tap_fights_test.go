package commands_test

import "slices"

// A tappedFight is the lines that set a fight up, and the troubles of which each seed adds one.
type tappedFight struct {
	name     string
	setup    []string
	troubles [][]string
}

func (f tappedFight) lines(seed int) []string {
	return slices.Concat(f.setup, f.troubles[seed%len(f.troubles)])
}

func tappedFights() []tappedFight {
	return []tappedFight{
		oldSchoolByTaps("side"), oldSchoolByTaps("individual"),
		tribe8ByTaps("rolled each round", "1"), tribe8ByTaps("rolled seldom", "3"),
	}
}

// slowFights have deadlines, and the settings that put questions or leave out declarations.
func slowFights() []tappedFight {
	asking := tribe8ByTaps("asking", "1")
	asking.setup = append(asking.setup, "/defense who:party with:ask")
	return []tappedFight{
		oldSchoolByTaps("side").with("skip-after value:1 day", "powers value:ask", "chart value:ask"),
		asking.with("skip-after value:1 day"),
		tribe8ByTaps("undeclared", "1").with("declarations value:off"),
	}
}

func (f tappedFight) with(settings ...string) tappedFight {
	f.name += " with settings"
	for _, setting := range settings {
		f.setup = slices.Insert(f.setup, 1, "/rules set setting:"+setting)
	}
	return f
}

func oldSchoolByTaps(initiative string) tappedFight {
	return tappedFight{
		name: "old school by " + initiative,
		setup: []string{
			"/game start system:oldschool",
			"/rules set setting:initiative value:" + initiative,
			"/character add player:alice stats:Brom: Fighter 3, hp 20/30, chain, shield, sword, oil",
			"/character add player:alice stats:Tam: Thief 1, hp 12, short sword, short bow, rank 2, hireling",
			"/character add player:bob stats:Mira: Magic-User 6, hp 14, dagger, rank 2, spells (magic missile, sleep, shield, web, fly)",
			"/character add player:bob stats:Hob: Normal Human, hp 9, spear, hireling",
			"/character add player:carol stats:Odo: Cleric 6, hp 25, chain, mace, sling, spells (cure light wounds, bless, hold person, raise dead)",
			"/character add player:carol stats:Wat: Normal Human, hp 4, club, rank 2, hireling, holds back",
			"/fight start foes:2 Orc: AC 6, HD 5, hp 40, D 1d6 | Ghoul" +
				" | Shaman: AC 7, HD 3, hp 20, sling, rank 2, spells (magic missile, cure light wounds) | Lurker: HD 2, hp 9, hidden",
		},
		troubles: [][]string{
			{"/effect add target:Brom status:webbed for:5 turns", "/effect add target:Odo status:silenced for:1 round"},
			{"/effect add target:Hob status:asleep for:5 turns", "/effect add target:Tam status:blind for:5 turns"},
			{"/damage target:Hob amount:30", "/effect add target:Orc 1 status:asleep for:5 turns", "/attack who:Odo maneuver:retreat"},
			{
				"/effect add target:Mira status:blind for:5 turns", "/effect add target:Orc 2 status:webbed for:5 turns",
				"/effect add target:Brom, Hob, Odo status:paralyzed for:1 round",
			},
		},
	}
}

func tribe8ByTaps(name, every string) tappedFight {
	return tappedFight{
		name: "Tribe 8 " + name,
		setup: []string{
			"/game start system:tribe8",
			"/rules set setting:initiative-every value:" + every,
			"/character add player:alice stats:Mana: AGI +1, Melee 3, Dodge 2, Combat Sense 2, sword, ED 2, armor 10",
			"/character add player:bob stats:Jun: Melee 1, Dodge 2, Combat Sense 1, Healing 1, long spear, armor 10",
			"/character add player:carol stats:Tess: Archery 2, Dodge 2, Combat Sense 1, bow, knife, armor 10",
			"/fight start foes:2 Raider: Melee 2, Dodge 1, Combat Sense 1, club, thresholds 30/60/90" +
				" | Lurker: Archery 1, Combat Sense 1, bow, hidden",
		},
		troubles: [][]string{
			{"/damage target:Mana amount:26"},
			{"/effect add target:Jun status:helpless for:1 round"},
			{"/fight add foes:Slinger: Combat Sense 1, Throwing 1, sling (DM 2, ranged)"},
		},
	}
}
