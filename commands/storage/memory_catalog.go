package storage

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"fleshwound/commands/id"
)

// Search implements [Catalog].
func (m *Memory) Search(_ context.Context, text string) (found Found, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	wanted := []byte(text)
	for gameID, g := range m.games {
		for _, record := range g.records {
			if bytes.Contains(record.Data, wanted) {
				found.Games = append(found.Games, gameID)
				break
			}
		}
	}
	for name, entries := range m.journals {
		if slices.ContainsFunc(entries, func(e Entry) bool { return bytes.Contains(e.Data, wanted) }) {
			found.Journals = append(found.Journals, name)
		}
	}
	return found, nil
}

// Locate implements [Catalog].
func (m *Memory) Locate(_ context.Context, game id.Game, server id.Guild, at time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if g := m.games[game]; g != nil {
		g.server, g.located = server, at
	}
	return nil
}

// GamesOf implements [Catalog].
func (m *Memory) GamesOf(_ context.Context, server id.Guild, before time.Time) (games []id.Game, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for gameID, g := range m.games {
		if server != "" && g.server == server && g.located.Before(before) {
			games = append(games, gameID)
		}
	}
	return games, nil
}

// Servers implements [Catalog].
func (m *Memory) Servers(context.Context) (map[id.Guild]time.Time, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return maps.Clone(m.servers), nil
}

// SetServers implements [Catalog].
func (m *Memory) SetServers(_ context.Context, servers map[id.Guild]time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	maps.Copy(m.servers, servers)
	return nil
}

// DropServer implements [Catalog].
func (m *Memory) DropServer(_ context.Context, server id.Guild) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.servers, server)
	return nil
}
