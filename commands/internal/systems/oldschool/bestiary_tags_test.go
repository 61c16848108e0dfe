package oldschool_test

import (
	"testing"

	"fleshwound/commands/internal/playtest"
)

func TestTheBuiltInElfIsAnElfUnderAnyName(t *testing.T) {
	g := playtest.New(t, "/game start system:oldschool", "/character add player:alice stats:Hild: Fighter 9, hp 40")
	g.Do("/fight start foes:Elf | Gaunt: HD 2, Att 1 x claw (1 + paralysis (not elves))")
	g.Do("/character edit who:Elf stats:name Warden, hp 20")
	g.Dice(19).Do("/attack who:Gaunt target:Warden")
	g.WantSheet("Warden", "hp=19 conditions=[]")
}
