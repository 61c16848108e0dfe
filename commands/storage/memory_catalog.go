package storage

import (
	"bytes"
	"context"
	"slices"
	"time"

	"fleshwound/commands/id"
)

// Search implements [Store].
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

// Locate implements [Store].
func (m *Memory) Locate(_ context.Context, game id.Game, home Home, at time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if g := m.games[game]; g != nil {
		g.home, g.located = home, at
	}
	return nil
}

// GamesOf implements [Store].
func (m *Memory) GamesOf(_ context.Context, home Home, before time.Time) (games []id.Game, _ error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for gameID, g := range m.games {
		if home.Server != "" && g.home == home && g.located.Before(before) {
			games = append(games, gameID)
		}
	}
	return games, nil
}

// Applications implements [Store].
func (m *Memory) Applications(context.Context) (Census, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	census := Census{}
	for _, g := range m.games {
		if g.home.Server != "" {
			census[g.home.Application]++
		}
	}
	return census, nil
}

// Servers implements [Store].
func (m *Memory) Servers(_ context.Context, application string) (map[id.Guild]time.Time, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	servers := map[id.Guild]time.Time{}
	for home, removed := range m.servers {
		if home.Application == application {
			servers[home.Server] = removed
		}
	}
	return servers, nil
}

// SetServers implements [Store].
func (m *Memory) SetServers(_ context.Context, application string, servers map[id.Guild]time.Time) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for server, removed := range servers {
		m.servers[Home{application, server}] = removed
	}
	return nil
}

// DropServer implements [Store].
func (m *Memory) DropServer(_ context.Context, home Home) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.servers, home)
	return nil
}
