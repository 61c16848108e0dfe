package pinned

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

// These rules are asserted outright, so that no -update can accept their loss.

func oldSchool(t *testing.T, character string) *playtest.Group {
	return playtest.New(t, "/game start system:oldschool", "/character add stats:"+character)
}

func TestAPummelPutsAsideOnlyATwoHandedWeapon(t *testing.T) {
	g := oldSchool(t, "Brom: Fighter 3, hp 14, chain, shield, pole arm, sword")
	g.Do("/fight start foes:Ogre")
	attack := func(how string) { g.Dice(1).Do("/attack who:Brom " + how) }

	attack("weapon:pole arm")
	g.WantSheet("Brom", "ac=5")
	attack("maneuver:pummel")
	g.WantSheet("Brom", "ac=4")
	g.WantSeen("gm", g.Do("/character show who:Brom"), "shield up")
	attack("weapon:pole arm")
	g.WantSheet("Brom", "ac=5")

	attack("weapon:sword")
	attack("maneuver:pummel")
	g.WantSheet("Brom", "ac=4")
	g.WantUnseen("gm", g.Do("/character show who:Brom"), "shield up")
}

func TestDamageStartsADaysRestAgain(t *testing.T) {
	for _, harm := range []string{"amount:1", "amount:1 nonlethal:true"} {
		g := oldSchool(t, "Brom: Fighter 3, hp 5/14")
		g.Do("/time pass:20 hours")
		g.Do("/damage target:Brom " + harm)
		if reply := g.Do("/time pass:23 hours"); reply.DiceUsed != 0 {
			t.Errorf("after %s, the rest from before it healed Brom", harm)
		}
		g.Dice(2).Do("/time pass:1 hour")
	}
}

func TestABurnedTrollStaysDown(t *testing.T) {
	for _, c := range []struct {
		name, troll, status string
		blows               []string
	}{
		{"felled by steel", "hp 30", "up", []string{"amount:30"}},
		{"singed, then felled by steel", "hp 30", "up", []string{"amount:5 kind:fire", "amount:25"}},
		{"felled by fire", "hp 30", "dead", []string{"amount:25", "amount:5 kind:fire"}},
		{"felled by acid", "hp 30", "dead", []string{"amount:25", "amount:5 kind:acid"}},
		{"felled, then burned", "hp 30", "dead", []string{"amount:30", "amount:1 kind:fire"}},
		{"burned all over, then felled by steel", "hp 30, burn damage 30", "dead", []string{"amount:30"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := oldSchool(t, "Brom: Fighter 3, hp 14")
			g.Do("/fight start foes:Ogre | Troll: HD 6, regenerates 3, " + c.troll)
			for _, blow := range c.blows {
				g.Do("/damage target:Troll " + blow)
			}
			for range 13 {
				g.Do("/next to:round")
			}
			g.WantSheet("Troll", "status="+c.status)
		})
	}
}

func TestTheLongerKnockoutStandsInOldSchool(t *testing.T) {
	g := oldSchool(t, "Brom: Fighter 3, hp 14")
	knockOut := func(face int) { g.Dice(10, face, face).Do("/dismember who:Brom modifier:5") }
	knockOut(4)
	g.WantSheet("Brom", "out_rounds=8")
	knockOut(1)
	g.WantSheet("Brom", "out_rounds=8")
	knockOut(6)
	g.WantSheet("Brom", "out_rounds=12")
}

func TestTheLongerKnockoutStandsInTribe8(t *testing.T) {
	g := playtest.New(t, "/game start system:tribe8", "/character add stats:Mana: Melee 3, maul (DM 90)")
	g.Do("/fight start foes:Raider: Melee 1, club sparring:true")
	// The blow would be Instant Death, which in sparring is 1d6 minutes out with no test.
	knockOut := func(minutes int) {
		g.Dice(2, 2, 2, minutes).Do("/attack who:Mana target:Raider defense:none")
	}
	knockOut(4)
	g.WantSheet("Raider", "out_rounds=40")
	knockOut(1)
	g.WantSheet("Raider", "out_rounds=40")
	knockOut(6)
	g.WantSheet("Raider", "out_rounds=60")
}
