package game

import "fmt"

// These stop a game from growing. One that an earlier release let grow past them
// still opens, plays and can be imported.
const (
	// maxSize is the bytes of a game's records, which leaves its export room.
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
	size := 0
	for k, data := range t.written {
		size += counted(k, data) - counted(k, t.game.records.get(k))
	}
	if size <= slack || t.rewound || t.imported {
		return nil
	}
	for _, stored := range t.game.records {
		size += counted(stored.key, stored.data)
	}
	if size > maxSize {
		return fmt.Errorf("a game can hold at most %d MiB: remove some saved foes, characters or long notes first", maxSize>>20)
	}
	return nil
}

// counted is how much of the limit a record takes. A saved foe counts as its line, as it did
// before it had a reading, and an export that is short of room leaves the reading out.
func counted(k key, data []byte) int {
	if k.kind == kindSaved {
		return len(withoutReading(data))
	}
	return len(data)
}

func (t *Tx) checkFights() error {
	if len(t.names(kindFight)) >= maxFights {
		return fmt.Errorf("a game can have at most %d fights under way: finish one with /fight end, in its channel", maxFights)
	}
	return nil
}
