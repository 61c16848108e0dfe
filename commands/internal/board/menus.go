package board

import (
	"fmt"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// MoveKey names a move in few enough characters for a control.
func MoveKey(move system.Move) string {
	sum := fnv.New32a()
	sum.Write([]byte(move.Weapon + "\n" + move.Maneuver))
	return strconv.FormatUint(uint64(sum.Sum32()), 36)
}

// MoveName is a move as a menu shows it.
func MoveName(move system.Move) string {
	return strings.TrimSuffix(system.Capital(system.Spoken(move.Maneuver))+": "+move.Weapon, ": ")
}

// MoveTaps offers each weapon and each maneuver of some members once. With no
// who, they work for whichever of them belongs to the person who taps.
func MoveTaps(scene system.Scene, members crowd.Crowd, who string) (taps []system.Tap) {
	var offered []system.Move
	for _, m := range members {
		moves := scene.Moves(m)
		for _, move := range moves[min(1, len(moves)):] {
			if slices.Contains(offered, move) {
				continue
			}
			label := MoveName(move)
			if move.Maneuver == moves[0].Maneuver {
				label = system.Capital(move.Weapon)
			}
			offered = append(offered, move)
			taps = append(taps, system.Tap{Label: label, Hint: move.Hint, Command: "aim", Options: map[string]string{"move": MoveKey(move), "who": who}, Lasts: system.ThisTurn})
		}
	}
	return taps[:min(len(taps), 2*card.MaxEntries)]
}

// SwitchTaps offers a command's menu for the others who are ready, and for
// whole groups of them.
func SwitchTaps(c *call.Call, ready crowd.Crowd, current encounter.Member, command string, lasts system.Lifetime) (taps []system.Tap) {
	offer := func(label string, m encounter.Member, group string) {
		taps = append(taps, system.Tap{Label: label, Command: command, Options: map[string]string{"who": system.Handle(m.Self().ID), "group": group}, Lasts: lasts})
	}
	for _, name := range ready.Groups() {
		if group := ready.Group(name); len(group) > 1 {
			offer(fmt.Sprintf("Every %s (%d)", name, len(group)), group[0], "true")
		}
	}
	for _, m := range ready {
		if m != current || c.Flag("group") {
			offer("Switch to "+m.Self().Name, m, "")
		}
	}
	return taps
}
