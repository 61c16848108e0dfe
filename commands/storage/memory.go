package storage

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"fleshwound/commands/id"
)

// Memory is a [Store] that lasts as long as the process.
type Memory struct {
	mu       sync.Mutex
	games    map[id.Game]*memoryGame
	channels map[id.Channel]id.Game
	journals map[string][]Entry // each in order of Seq
	servers  map[Home]time.Time
	owed     map[string]Owed

	// Interactions are remembered in two generations of an hour each.
	recent, older map[id.Interaction]bool
	recentSince   time.Time
}

type memoryGame struct {
	revision int64
	records  map[string]Record
	home     Home
	located  time.Time
}

// NewMemory returns an empty store.
func NewMemory() *Memory {
	return &Memory{
		games:    map[id.Game]*memoryGame{},
		channels: map[id.Channel]id.Game{},
		journals: map[string][]Entry{},
		servers:  map[Home]time.Time{},
		owed:     map[string]Owed{},
	}
}

// GameIn implements [Store].
func (m *Memory) GameIn(_ context.Context, channel id.Channel) (id.Game, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.channels[channel], nil
}

// Load implements [Store].
func (m *Memory) Load(_ context.Context, game id.Game) (Snapshot, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	g := m.games[game]
	if g == nil {
		return Snapshot{}, nil
	}
	return Snapshot{Revision: g.revision, Records: slices.Collect(maps.Values(g.records))}, nil
}

// Read implements [Store].
func (m *Memory) Read(_ context.Context, span Span, limit int) ([]Entry, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	from, to := m.bounds(span)
	entries := slices.Clone(m.journals[span.Journal][max(from, to-max(limit, 0)):to])
	slices.Reverse(entries)
	return entries, nil
}

// Commit implements [Store].
func (m *Memory) Commit(_ context.Context, change Change) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	if err := m.check(change); err != nil {
		return err
	}
	m.remember(change.Interaction)
	switch {
	case change.Game == "":
	case change.Erase:
		m.erase(change.Game)
	default:
		m.updateGame(change)
	}
	for _, span := range change.Trim {
		from, to := m.bounds(span)
		m.journals[span.Journal] = slices.Delete(m.journals[span.Journal], from, to)
	}
	for _, entry := range change.Write {
		from, to := m.bounds(Span{Journal: entry.Journal, From: entry.Seq, Through: entry.Seq})
		m.journals[entry.Journal] = slices.Replace(m.journals[entry.Journal], from, to, entry)
	}
	m.updateOwed(change)
	return nil
}

func (m *Memory) check(change Change) error {
	if m.recent[change.Interaction] || m.older[change.Interaction] {
		return ErrDuplicate
	}
	var stored int64
	if g := m.games[change.Game]; g != nil {
		stored = g.revision
	}
	if change.Game != "" && change.Revision != stored+1 {
		return ErrConflict
	}
	for _, channel := range change.Bind {
		owner := m.channels[channel]
		freed := owner == change.Game && slices.Contains(change.Unbind, channel)
		if owner != "" && !freed {
			return ErrConflict
		}
	}
	return nil
}

func (m *Memory) remember(interaction id.Interaction) {
	if interaction == "" {
		return
	}
	if time.Since(m.recentSince) > time.Hour {
		m.older, m.recent, m.recentSince = m.recent, map[id.Interaction]bool{}, time.Now()
	}
	m.recent[interaction] = true
}

func (m *Memory) updateGame(change Change) {
	g := m.games[change.Game]
	if g == nil {
		g = &memoryGame{records: map[string]Record{}}
		m.games[change.Game] = g
	}
	g.revision = change.Revision
	for _, key := range change.Delete {
		delete(g.records, key)
	}
	for _, record := range change.Put {
		g.records[record.Key] = record
	}
	for _, channel := range change.Unbind {
		if m.channels[channel] == change.Game {
			delete(m.channels, channel)
		}
	}
	for _, channel := range change.Bind {
		m.channels[channel] = change.Game
	}
}

func (m *Memory) erase(game id.Game) {
	delete(m.games, game)
	maps.DeleteFunc(m.owed, func(_ string, owed Owed) bool { return owed.Game == game })
	maps.DeleteFunc(m.channels, func(_ id.Channel, g id.Game) bool { return g == game })
	for name, entries := range m.journals {
		m.journals[name] = slices.DeleteFunc(entries, func(e Entry) bool { return e.Game == game })
	}
	maps.DeleteFunc(m.journals, func(_ string, entries []Entry) bool { return len(entries) == 0 })
}

// bounds returns the part of a journal that a span covers, as slice indexes.
func (m *Memory) bounds(span Span) (from, to int) {
	bySeq := func(e Entry, seq int64) int { return cmp.Compare(e.Seq, seq) }
	entries := m.journals[span.Journal]
	from, _ = slices.BinarySearchFunc(entries, span.From, bySeq)
	to, found := slices.BinarySearchFunc(entries, span.Through, bySeq)
	if found {
		to++
	}
	return from, max(from, to)
}
