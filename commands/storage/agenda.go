package storage

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"fleshwound/commands/id"
)

// A Duty is something that the bot owes. It holds nothing about a person.
type Duty struct {
	Key string
	// Stamp only rises: of two duties with one key, the higher is the newer.
	Stamp int64
	// Game, if set, is the game that takes this duty with it when erased.
	Game   id.Game
	Server id.Guild
	// Due is kept to the millisecond.
	Due  time.Time
	Data []byte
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
func (m *Memory) Due(_ context.Context, by time.Time, shards Shards, limit int) (due []Duty, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, duty := range m.duties {
		if duty.Due.UnixMilli() <= by.UnixMilli() && shards.has(duty.Server) {
			due = append(due, duty)
		}
	}
	slices.SortFunc(due, func(a, b Duty) int { return cmp.Or(a.Due.Compare(b.Due), cmp.Compare(a.Key, b.Key)) })
	return due[:min(len(due), limit)], nil
}

func (m *Memory) updateDuties(change Change) {
	for _, done := range change.Settle {
		if m.duties[done.Key].Stamp <= done.Stamp {
			delete(m.duties, done.Key)
		}
	}
	for _, later := range change.Postpone {
		if duty, ok := m.duties[later.Key]; ok && duty.Stamp == later.Stamp {
			duty.Due = later.Due
			m.duties[later.Key] = duty
		}
	}
	for _, duty := range change.Owe {
		m.duties[duty.Key] = duty
	}
}
