package game

import (
	"encoding/json"
	"fmt"
)

// These stop a game from growing. One that an earlier release let grow past them
// still opens, plays and can be imported.
const (
	// maxSize is the bytes of a game's records without their readings, which leaves its export room.
	maxSize = 6 << 20
	// maxFights is how many fights a game can have under way.
	maxFights = 50
	// maxLeavers is how many extras of fights that are over a game keeps.
	maxLeavers = 500
)

// Size is the bytes of the game's records, as last committed.
func (t *Tx) Size() (size int) {
	for _, stored := range t.game.records {
		size += len(stored.data)
	}
	return size
}

// CheckSize refuses, once the transaction is sealed, a change that adds much to a
// game that is full. The few bytes that a blow adds always pass.
func (t *Tx) CheckSize() error {
	const slack = 4 << 10
	over := func(size func(Kind, json.RawMessage) int) bool {
		total := 0
		for k, data := range t.written {
			total += size(k.kind, data) - size(k.kind, t.game.records.get(k))
		}
		if total <= slack {
			return false
		}
		for _, stored := range t.game.records {
			total += size(stored.kind, stored.data)
		}
		return total > maxSize
	}
	// Readings do not count, so that a game has the room that it had in format 1. To
	// leave them out takes decoding, which only a large game needs.
	whole := func(_ Kind, data json.RawMessage) int { return len(data) }
	words := func(family Kind, data json.RawMessage) int { return len(unread(t.System(), family, data)) }
	if !t.rewound && !t.imported && over(whole) && over(words) {
		return fmt.Errorf("a game can hold at most %d MiB: remove some saved foes, characters or long notes first", maxSize>>20)
	}
	return nil
}

func (t *Tx) checkFights() error {
	if len(t.names(kindFight)) >= maxFights {
		return fmt.Errorf("a game can have at most %d fights under way: finish one with /fight end, in its channel", maxFights)
	}
	return nil
}
