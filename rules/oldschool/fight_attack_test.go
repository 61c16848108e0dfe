package oldschool_test

import (
	"fmt"
	"testing"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
	"fleshwound/rules/oldschool/internal/sheettest"
)

func TestAttackMatrix(t *testing.T) {
	for thac0 := 5; thac0 <= 20; thac0++ {
		// A printed row starts at AC -3 and falls by one a column, between 20 and 2.
		cell := thac0 + 3
		for ac := -3; ac <= 9; ac, cell = ac+1, cell-1 {
			tb := seat(t, oldschool.Default(), fmt.Sprintf("A: hp 1, THAC0 %d", thac0), "vs", fmt.Sprintf("B: hp 999, AC %d", ac))
			for face := 1; face <= 20; face++ {
				tb.script = dice.NewScript([]int{face, 1}, nil)
				events, err := tb.Attack(tb.order("A", "B", oldschool.Attack{}))
				if err != nil {
					t.Fatal(err)
				}
				hit := face == 20 || face > 1 && face >= cell
				if e := only[oldschool.Attacked](t, events); e.Hit != hit || e.Needed != min(max(cell, 2), 20) {
					t.Fatalf("THAC0 %d against AC %d with a %d: hit %v, needing %d", thac0, ac, face, e.Hit, e.Needed)
				}
			}
		}
	}
}

func TestBlows(t *testing.T) {
	const archer = "Brom: Fighter 3, hp 14, STR 16, DEX 13, short bow, dagger"
	for _, tc := range []struct {
		name, sheet   string
		attack        oldschool.Attack
		faces         []int
		total, damage int
	}{
		{"rapier", brom, oldschool.Attack{}, []int{11, 6}, 13, 9},
		{"dirk", brom, oldschool.Attack{Weapon: "dirk"}, []int{11, 4}, 13, 7},
		{"spiked gauntlet", brom, oldschool.Attack{Weapon: "gaunt"}, []int{11, 3}, 13, 5},
		{"pike", brom, oldschool.Attack{Weapon: "PIKE"}, []int{11, 6}, 13, 8},
		{"unarmed", brom, oldschool.Attack{Weapon: "unarmed"}, []int{11, 2}, 13, 4},
		{"one short", brom, oldschool.Attack{}, []int{10}, 12, 0},
		{"a natural 1 misses", brom, oldschool.Attack{Modifier: 20}, []int{1}, 23, 0},
		{"a natural 20 hits", brom, oldschool.Attack{Modifier: -20}, []int{20, 1}, 2, 4},
		{"a modified 1 is nothing special", "Brom: hp 5, THAC0 2", oldschool.Attack{Modifier: -1}, []int{2}, 1, 0},
		{"a hit deals at least 1", "Brom: Fighter 3, hp 14, STR 3, dagger", oldschool.Attack{}, []int{19, 1}, 16, 1},
		{"all-out", brom, oldschool.Attack{Maneuver: "all out"}, []int{10, 1}, 13, 4},
		{"defensive", brom, oldschool.Attack{Maneuver: "def"}, []int{12}, 12, 0},
		{"a large shield pummels for 1d4 and STR", brom, oldschool.Attack{Maneuver: "pummel"}, []int{15, 4}, 17, 6},
		{"set doubles STR too", brom, oldschool.Attack{Weapon: "pike", Maneuver: "set"}, []int{15, 3}, 17, 10},
		{"a spear can be set", "Brom: Thief 1, hp 3, spear", oldschool.Attack{Maneuver: "set"}, []int{15, 3}, 15, 6},
		{"a pole arm can be set", "Brom: Cleric 1, hp 3, polearm", oldschool.Attack{Maneuver: "set"}, []int{15, 10}, 15, 20},
		{"a missile adds DEX and no STR", archer, oldschool.Attack{}, []int{12, 3}, 13, 3},
		{"short range", archer, oldschool.Attack{Range: oldschool.Short}, []int{12, 3}, 14, 3},
		{"medium range", archer, oldschool.Attack{Range: oldschool.Medium}, []int{12, 3}, 13, 3},
		{"long range", archer, oldschool.Attack{Range: oldschool.Long}, []int{12}, 12, 0},
		{"a thrown dagger", archer, oldschool.Attack{Weapon: "dagger", Range: oldschool.Medium}, []int{12, 3}, 13, 3},
		{"a magic sword", "Brom: Fighter 3, hp 14, +2 sword", oldschool.Attack{}, []int{11, 8}, 13, 10},
		{"a real die", brom, oldschool.Attack{Rolled: []int{17}}, []int{2}, 19, 5},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tb := seat(t, oldschool.Default(), tc.sheet, "vs", ogre)
			e := only[oldschool.Attacked](t, tb.attack("Brom", "Ogre", tc.attack, tc.faces...))
			want(t, "total", e.Total, tc.total)
			want(t, "damage", e.Damage, tc.damage)
			want(t, "hit", e.Hit, tc.damage > 0)
			want(t, "entered", e.Entered, tc.attack.Rolled != nil)
			want(t, "hit points", tb.who("Ogre").HP, 40-tc.damage)
		})
	}
}

func TestAttacksRefused(t *testing.T) {
	for _, tc := range []struct {
		sheet  string
		attack oldschool.Attack
		words  string
	}{
		{"Brom: Magic-User 2, hp 4", oldschool.Attack{Maneuver: "all-out"}, "fighting classes"},
		{"Brom: Cleric 2, hp 4", oldschool.Attack{Maneuver: "defensive"}, "fighting classes"},
		{"Brom: Thief 2, hp 4", oldschool.Attack{Maneuver: "defensive"}, "fighting classes"},
		{"Brom: HD 2, hp 4", oldschool.Attack{Maneuver: "all-out"}, "fighting classes"},
		{"Brom: Dwarf 1, hp 8, shield, fighting", oldschool.Attack{Maneuver: "pummel"}, "fighter"},
		{"Brom: Fighter 1, hp 8", oldschool.Attack{Maneuver: "pummel"}, "takes a shield"},
		{"Brom: Fighter 1, hp 8, sling", oldschool.Attack{Maneuver: "all-out"}, "melee"},
		{"Brom: Fighter 1, hp 8, dagger", oldschool.Attack{Maneuver: "defensive", Range: oldschool.Short}, "melee"},
		{"Brom: Fighter 1, hp 8, sling", oldschool.Attack{Harm: oldschool.Harm{Nonlethal: true}}, "melee"},
		{brom, oldschool.Attack{Maneuver: "set"}, "set against a charge"},
		{brom, oldschool.Attack{Range: oldschool.Short}, "cannot be thrown"},
		{brom, oldschool.Attack{Range: "extreme"}, "short, medium or long"},
		{brom, oldschool.Attack{Weapon: "lance"}, "no such weapon"},
		{brom, oldschool.Attack{Maneuver: "trip"}, "no such maneuver"},
		{brom, oldschool.Attack{Rolled: []int{21}}, "1 to 20"},
		{brom, oldschool.Attack{Rolled: []int{3, 4}}, "too many"},
		{brom + ", rank 2", oldschool.Attack{Weapon: "rapier"}, "rank 2"},
		{brom + ", rank 2", oldschool.Attack{Maneuver: "pummel"}, "rank 2"},
		{brom + ", rank 3", oldschool.Attack{Weapon: "pike"}, "rank 3"},
		{brom + ", stunned 2 rounds", oldschool.Attack{}, "Brom is stunned"},
		{brom + ", stunned 2 rounds, hidden", oldschool.Attack{}, "that combatant is stunned"},
	} {
		t.Run(tc.words, func(t *testing.T) {
			tb := seat(t, oldschool.Default(), tc.sheet, "vs", ogre)
			tb.refusesAttack(tc.words, tb.order("Brom", "Ogre", tc.attack))
		})
	}
}

func TestWhoMayGoAllOut(t *testing.T) {
	for _, who := range []string{"Fighter 1", "Dwarf 1", "Elf 1", "Halfling 1", "Thief 1, fighting", "HD 1, fighting"} {
		tb := seat(t, oldschool.Default(), "A: hp 5, "+who, "vs", ogre)
		want(t, who, only[oldschool.Attacked](t, tb.attack("A", "Ogre", oldschool.Attack{Maneuver: "all-out"}, 5)).Total, 6)
	}
}

func TestPummel(t *testing.T) {
	tb := seat(t, oldschool.Default(), brom, "Hoplite: Fighter 1, hp 5, small shield", "vs", "Cutpurse: AC 9, HD 1, hp 6", ogre)
	want(t, "a small shield's dice", only[oldschool.Attacked](t, tb.attack("Hoplite", "Ogre", oldschool.Attack{Maneuver: "pummel"}, 15, 3)).Dice.String(), "1d3")

	tb.attack("Brom", "Ogre", oldschool.Attack{Weapon: "pike"}, 2)
	want(t, "AC with the pike in both hands", tb.bromsAC(), 2)
	tb.attack("Brom", "Cutpurse", oldschool.Attack{Maneuver: "pummel", Harm: oldschool.Harm{Nonlethal: true}}, 15, 4)
	want(t, "AC after a pummel", tb.bromsAC(), 1)
	want(t, "the target", tb.who("Cutpurse").Vitals(), oldschool.Vitals{HP: 6, MaxHP: 6, Nonlethal: 6, Status: encounter.Subdued})
	want(t, "the next weapon", only[oldschool.Attacked](t, tb.attack("Brom", "Ogre", oldschool.Attack{}, 2)).Weapon, "pike")
	want(t, "AC with the pike again", tb.bromsAC(), 2)
}

func TestPike(t *testing.T) {
	tb := seat(t, oldschool.Default(), brom+", rank 2, sling", "vs", ogre, "Wolf: HD 2, hp 30").begin(oldschool.Setup{Cramped: true}, 6, 1)
	want(t, "a cramped pike", only[oldschool.Attacked](t, tb.attack("Brom", "Ogre", oldschool.Attack{Weapon: "pike"}, 12)).Total, 12)
	want(t, "a cramped sling", only[oldschool.Attacked](t, tb.attack("Brom", "Ogre", oldschool.Attack{Weapon: "sling"}, 12)).Total, 12)

	set := oldschool.Attack{Attacker: tb.who("Brom"), Target: tb.who("Ogre"), Weapon: "pike", Maneuver: "set"}
	tb.nextRound(6, 1)
	tb.play([]int{2}, func() ([]encounter.Event, error) { return tb.Attack(set) })
	tb.nextRound(6, 1)
	tb.refusesAttack("once per target", set)
	set.Target = tb.who("Wolf")
	tb.play([]int{2}, func() ([]encounter.Event, error) { return tb.Attack(set) })
	tb.attack("Brom", "Ogre", set, 2) // a GM may
}

func TestStancesLastThroughTheEnemysNextPhase(t *testing.T) {
	for maneuver, ac := range map[string]int{"all-out": 3, "defensive": 0} {
		tb := brawl(t)
		tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: maneuver}, 2)
		tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: maneuver}, 2)
		want(t, "AC after two misses", tb.bromsAC(), ac)
		tb.next()
		for range 2 {
			want(t, "AC that the ogre meets", only[oldschool.Attacked](t, tb.attack("Ogre", "Brom", oldschool.Attack{}, 2)).AC, ac)
		}
		tb.next(1, 6)
		want(t, "AC in the next round", tb.bromsAC(), 1)

		tb.next() // the party acts last, and then first
		tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: maneuver}, 2)
		tb.next(3, 3, 6, 1)
		want(t, "AC after a flip of initiative", tb.bromsAC(), ac)
		tb.next()
		want(t, "AC on the foes' phase", tb.bromsAC(), ac)
		tb.next(6, 1)
		want(t, "AC after it", tb.bromsAC(), 1)
	}
}

func TestStancesLastThroughEachEnemysNextTurn(t *testing.T) {
	tb := seat(t, sheettest.House(t, "initiative=individual"), brom, "vs", ogre, "Wolf: HD 2, hp 9").begin(oldschool.Setup{}, 4, 6, 2)
	tb.next()
	tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: "all-out"}, 2)
	tb.next()
	tb.next(6, 1, 4) // the wolf has had its turn, and the ogre is last
	tb.next()
	tb.next()
	want(t, "whose turn", tb.Turn().Who.Name, "Ogre")
	want(t, "AC", tb.bromsAC(), 3)
	tb.next(1, 2, 3)
	want(t, "AC after every enemy's turn", tb.bromsAC(), 1)
}

func TestStancesOutlastATurnLostToSurprise(t *testing.T) {
	for _, initiative := range []string{"side", "individual"} {
		for _, faces := range [][]int{{6, 1}, {1, 6}} {
			for _, end := range []func(*table){func(tb *table) { tb.next(1, 6) }, func(tb *table) { tb.nextRound(1, 6) }} {
				tb := seat(t, sheettest.House(t, "initiative="+initiative), brom, "vs", ogre).begin(oldschool.Setup{Surprised: encounter.Foes}, faces...)
				tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: "all-out"}, 2)
				end(tb)
				want(t, "AC on the ogre's first turn", tb.bromsAC(), 3)
				tb.next()
				want(t, "AC after it", tb.bromsAC(), 1)
			}
		}
	}
}

func TestStancesLastThroughALatecomersTurn(t *testing.T) {
	tb := seat(t, sheettest.House(t, "initiative=individual"), brom, "vs", ogre).begin(oldschool.Setup{}, 6, 4)
	tb.attack("Brom", "Ogre", oldschool.Attack{Maneuver: "all-out"}, 2)
	wolf := readOne(t, tb.Rules(), "Wolf: HD 2, hp 9", encounter.Foes)
	wolf.ID = 3
	tb.play([]int{2}, func() ([]encounter.Event, error) { return tb.Join(wolf), nil })
	tb.next()
	tb.next()
	tb.wantTurn(1, "Wolf")
	want(t, "AC", tb.bromsAC(), 3)
	tb.next(6, 2, 1)
	want(t, "AC after the wolf's turn", tb.bromsAC(), 1)
}

func TestARoutineStopsWhenItKnocksOutItsTarget(t *testing.T) {
	for _, state := range []string{"hp 0/5", "hp 0/5, stunned 2 rounds"} {
		tb := seat(t, oldschool.Default(), "A: "+state, "vs", "Bear: HD 4, hp 19, Att 3 x claw (1d4)")
		want(t, "blows at "+state, len(all[oldschool.Attacked](tb.attack("Bear", "A", oldschool.Attack{}, 19, 3, 9, 1, 1))), 1)
	}
}

func TestTheHelplessAreHitInMelee(t *testing.T) {
	for _, state := range []string{"unconscious 2 rounds", "dying 2 turns"} {
		tb := seat(t, oldschool.Default(), "A: hp 50, "+state, "vs", ogre+", sling")
		e := only[oldschool.Attacked](t, tb.attack("Ogre", "A", oldschool.Attack{}, 3))
		want(t, state, [3]int{e.Total, e.Needed, e.Damage}, [3]int{0, 0, 3})
		want(t, "a missile hits", only[oldschool.Attacked](t, tb.attack("Ogre", "A", oldschool.Attack{Weapon: "sling"}, 2)).Hit, false)
	}
	tb := seat(t, oldschool.Default(), "A: hp 50, stunned 2 rounds", "vs", ogre)
	want(t, "a blow at the stunned hits", only[oldschool.Attacked](t, tb.attack("Ogre", "A", oldschool.Attack{}, 2)).Hit, false)
}

func TestAMonstersWeaponKeepsItsQualities(t *testing.T) {
	tb := seat(t, oldschool.Default(), brom, "vs", "Archer: HD 1, hp 3, rank 2, Att light crossbow (1d6)", "Guard: HD 1, hp 3, Att spear +1 (1d6+1)")
	tb.attack("Archer", "Brom", oldschool.Attack{}, 2)
	want(t, "a set spear's damage", only[oldschool.Attacked](t, tb.attack("Guard", "Brom", oldschool.Attack{Maneuver: "set"}, 19, 2)).Damage, 6)
}

func TestAMonstersMagicWeaponAddsToHitAndOnceToDamage(t *testing.T) {
	tb := seat(t, oldschool.Default(), brom, "vs", "Guard: HD 1, hp 3, Att +2 sword (1d8+2)")
	hit := only[oldschool.Attacked](t, tb.attack("Guard", "Brom", oldschool.Attack{}, 17, 3))
	want(t, "total and damage", [2]int{hit.Total, hit.Damage}, [2]int{19, 5})
}

func TestRoutines(t *testing.T) {
	const bear = "Bear: HD 4, hp 19, Att 2 x claw (1d4), 1 x bite (1d8 + mange)"
	tb := seat(t, oldschool.Default(), brom, ysolde, "vs", bear)
	events := tb.attack("Bear", "Brom", oldschool.Attack{}, 19, 3, 2, 19, 6)
	want(t, "blows", len(all[oldschool.Attacked](events)), 3)
	want(t, "hit points", tb.who("Brom").HP, 5)
	want(t, "the bite's extra", only[oldschool.Afflicted](t, events).Extra, "+ mange")
	want(t, "blows with the bite alone", len(all[oldschool.Attacked](tb.attack("Bear", "Brom", oldschool.Attack{Weapon: "bite"}, 2))), 1)

	events = tb.attack("Bear", "Ysolde", oldschool.Attack{Weapon: "claw and bite"}, 19, 4, 9, 1, 1)
	want(t, "blows once the target falls", len(all[oldschool.Attacked](events)), 1)
}

func TestAttackingEndsHiding(t *testing.T) {
	tb := seat(t, oldschool.Default(), brom, "vs", ogre+", hidden")
	want(t, "hidden after a secret attack", only[oldschool.Attacked](t, tb.attack("Ogre", "Brom", oldschool.Attack{Secret: true}, 2)).Attacker.Hidden, true)
	want(t, "hidden after an open one", only[oldschool.Attacked](t, tb.attack("Ogre", "Brom", oldschool.Attack{}, 2)).Attacker.Hidden, false)
}

func TestEffectsHelpWhenPositive(t *testing.T) {
	tb := brawl(t)
	tb.who("Brom").Effects = []encounter.Effect{{Name: "Blessed", Rounds: 1, Attack: 1, Defense: 2}}
	want(t, "total", only[oldschool.Attacked](t, tb.attack("Brom", "Ogre", oldschool.Attack{}, 2)).Total, 5)
	want(t, "AC", tb.bromsAC(), -1)
	only[encounter.EffectEnded](t, tb.nextRound(6, 1))
	want(t, "AC afterward", tb.bromsAC(), 1)
}

func TestEveryMoveCanBeMade(t *testing.T) {
	for sheet, count := range map[string]int{brom: 17, brom + ", rank 2": 6, ysolde: 4, "A: Elf 1, hp 4, long bow, sword": 5} {
		tb := seat(t, oldschool.Default(), sheet, "vs", ogre)
		moves := tb.Rules().Moves(tb.Roster[0])
		want(t, "moves of "+sheet, len(moves), count)
		for _, move := range moves {
			faces := []int{1}
			if move.Maneuver.Idle() {
				faces = nil
			}
			tb.attack(tb.Roster[0].Name, "Ogre", oldschool.Attack{Weapon: move.Weapon, Maneuver: move.Maneuver.Name}, faces...)
		}
	}
}

// BenchmarkFight plays four characters against six goblins to the end.
func BenchmarkFight(b *testing.B) {
	lines := []string{brom, ysolde, "Durn: Dwarf 2, hp 11, chain, shield, mace", "Pell: Thief 2, hp 6, leather, short sword", "vs"}
	for range 6 {
		lines = append(lines, "Goblin: AC 6, HD 1-1, hp 4, Att 1 x spear (1d6), ML 7")
	}
	start, source := seat(b, oldschool.Default(), lines...).begin(oldschool.Setup{}, 6, 1), dice.NewRandom([32]byte{})
	b.ReportAllocs()
	for b.Loop() {
		for f, over := start.Clone(source), false; !over; f.Next() {
			for _, c := range f.Waiting() {
				enemies := f.Roster.Standing(c.Side.Enemy())
				if over = len(enemies) == 0; over {
					break
				}
				if _, err := f.Attack(oldschool.Attack{Attacker: c, Target: enemies[0]}); err != nil {
					b.Fatal(err)
				}
			}
		}
	}
}
