package commands

import (
	"strings"
	"testing"

	"fleshwound/commands/internal/call"
)

const (
	bromLine   = "Brom: Fighter 3, hp 14, STR 16, chain, shield, helm, rapier, dirk"
	ysoldeLine = "Ysolde: Magic-User 2, hp 4, CHA 13, dagger"
	goblinLine = "Goblin: AC 6, HD 1-1, hp 4, Att 1 x spear (1d6), ML 7"
	manaLine   = "Mana: AGI +2, FIT +2, Melee 3, Dodge 2, Combat Sense 2, sword, ED 2"
	junipLine  = "Juniper: AGI +1, Melee 1, Dodge 2, Combat Sense 1, quarterstaff, armor 5"
	raiderLine = "Raider: Melee 2, Dodge 1, Combat Sense 1, club"
)

// goblinFight is alice's Brom and bob's Ysolde against six goblins, with the
// party up.
func goblinFight(t testing.TB) *group {
	t.Helper()
	g := newGroup(t, "/game start system:oldschool",
		"/character add player:alice stats:"+bromLine, "/character add player:bob stats:"+ysoldeLine, "/foe save stats:"+goblinLine)
	g.dice(6, 1).do("/fight start foes:6 Goblin")
	return g
}

// raiderFight is alice's Mana (initiative 5) and bob's Juniper (3) against a
// raider (6), with Juniper to declare.
func raiderFight(t testing.TB) *group {
	t.Helper()
	g := newGroup(t, "/game start system:tribe8",
		"/character add player:alice stats:"+manaLine, "/character add player:bob stats:"+junipLine, "/foe save stats:"+raiderLine)
	g.dice(5, 2, 3, 6).do("/fight start foes:Raider")
	return g
}

// anyStats returns the least that a stat line needs in this channel's game.
func (g *group) anyStats() string {
	if strings.Contains(g.records()["game"], "tribe8") {
		return "Melee 1, club"
	}
	return "HD 1, club"
}

// call returns a line's call with its own copy of the game, and no lock.
func (g *group) call(line string) *call.Call {
	c, err := g.service.begin(g.t.Context(), g.request(line))
	if err != nil {
		g.t.Fatal(err)
	}
	c.Fight()
	c.Tx.Close()
	return c
}
