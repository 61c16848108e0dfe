package storage

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"fleshwound/commands/id"
)

// Owed is a row that says what the bot has yet to do. It is committed with its
// cause, and holds nothing about a person. Its JSON is a stored format.
type Owed struct {
	Key string `json:"-"`
	// Stamp only rises: of two rows with one key, the higher is the newer.
	Stamp int64 `json:"-"`
	// Game, if set, is the game that takes this row with it when erased.
	Game   id.Game  `json:"-"`
	Server id.Guild `json:"-"`
	// Due is kept to the millisecond.
	Due time.Time `json:"-"`

	// Since is when it was first owed. The older it is, the slower its retries.
	Since   time.Time  `json:"since"`
	Channel id.Channel `json:"channel"`

	// One of the rest is set, or none if the row is damaged.

	// Card numbers an entry of the journal of cards owed.
	Card    int64        `json:"card,omitempty"`
	Tracker *OwedTracker `json:"tracker,omitempty"`
	// Clocks is a look at those of the channel's fight.
	Clocks bool `json:"clocks,omitempty"`
	// Erase is the end of a deleted game.
	Erase bool `json:"erase,omitempty"`
}

// An OwedTracker is a message that may not show its fight's newest state.
type OwedTracker struct {
	Game  id.Game `json:"game"`
	Fight int     `json:"fight"`
	// Ended has Message retired, which the game no longer knows of.
	Ended   bool       `json:"ended,omitempty"`
	Message id.Message `json:"message,omitempty"`
}

// Shards are those of Count that a process runs. The zero value is all.
type Shards struct {
	Count int
	IDs   []int
	// Only, if set, narrows them to one server.
	Only id.Guild
}

// has reports whether a server is on one of the shards.
func (s Shards) has(server id.Guild) bool {
	return (s.Only == "" || s.Only == server) && (s.Count == 0 || slices.Contains(s.IDs, int(ShardKey(server)%int64(s.Count))))
}

// ShardKey is the number whose remainder is a server's shard. Direct messages
// have no server, and are on shard 0.
func ShardKey(server id.Guild) int64 {
	snowflake, _ := strconv.ParseUint(string(server), 10, 64)
	return int64(snowflake >> 22)
}

// Due implements [Store].
func (m *Memory) Due(_ context.Context, by time.Time, shards Shards, limit int) (due []Owed, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, owed := range m.owed {
		if owed.Due.UnixMilli() <= by.UnixMilli() && shards.has(owed.Server) {
			due = append(due, owed)
		}
	}
	slices.SortFunc(due, func(a, b Owed) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Key, b.Key)) })
	return due[:min(len(due), limit)], nil
}

func (m *Memory) updateOwed(change Change) {
	for _, done := range change.Settle {
		if m.owed[done.Key].Stamp <= done.Stamp {
			delete(m.owed, done.Key)
		}
	}
	for _, later := range change.Postpone {
		if owed, ok := m.owed[later.Key]; ok && owed.Stamp == later.Stamp {
			owed.Due = later.Due
			m.owed[later.Key] = owed
		}
	}
	for _, owed := range change.Owe {
		m.owed[owed.Key] = owed
	}
}
