package gateway

import (
	"encoding/json"
	"maps"
	"strconv"
	"sync"

	"fleshwound/commands/id"
)

// Servers follows which servers the bot is in. It is safe for concurrent use,
// and never blocks the gateway.
type Servers struct {
	// Changed is signaled when [Servers.Now] may have news.
	Changed chan struct{}

	mu sync.Mutex
	// in has the servers of each shard whose READY listed them.
	in []map[id.Guild]bool
	up []bool
}

// NewServers returns a list that knows nothing yet.
func NewServers(shardCount int) *Servers {
	return &Servers{Changed: make(chan struct{}, 1), in: make([]map[id.Guild]bool, shardCount), up: make([]bool, shardCount)}
}

// Now returns the servers of the shards that are connected, and a test of
// whether a server belongs to one of those shards.
func (s *Servers) Now() (in map[id.Guild]bool, known func(id.Guild) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	in = map[id.Guild]bool{}
	current := make([]bool, len(s.in))
	for shard, servers := range s.in {
		if current[shard] = s.up[shard] && servers != nil; current[shard] {
			maps.Copy(in, servers)
		}
	}
	return in, func(server id.Guild) bool {
		snowflake, err := strconv.ParseUint(string(server), 10, 64)
		return err == nil && current[snowflake>>22%uint64(len(current))]
	}
}

// hear takes one of a shard's events. A new login replays none that were
// missed, so its READY replaces all that was known.
func (s *Servers) hear(shard int, event string, payload []byte) {
	type server struct {
		ID id.Guild
		// Unavailable marks an outage, which is no removal.
		Unavailable bool
	}
	var data struct {
		server
		Guilds []server
	}
	readable := json.Unmarshal(payload, &data) == nil

	s.mu.Lock()
	defer s.mu.Unlock()
	switch in := s.in[shard]; {
	case event == "READY":
		s.in[shard], s.up[shard] = nil, true
		if readable && data.Guilds != nil {
			s.in[shard] = map[id.Guild]bool{}
			for _, listed := range data.Guilds {
				s.in[shard][listed.ID] = true
			}
		}
	case event == "RESUMED":
		s.up[shard] = true
	case in == nil || data.ID == "":
		return
	case event == "GUILD_CREATE" && !in[data.ID]:
		in[data.ID] = true
	case event == "GUILD_DELETE" && readable && !data.Unavailable:
		delete(in, data.ID)
	default:
		return
	}
	signal(s.Changed)
}

// lose notes that a shard's list may fall behind.
func (s *Servers) lose(shard int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.up[shard] = false
}
