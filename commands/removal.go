package commands

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// Servers is what Discord says of where the bot is.
type Servers struct {
	// In has the servers that it is in, those in an outage among them.
	In map[id.Guild]bool
	// Known reports whether In would have a server if the bot were in it. That
	// is not so of another process's shard, or of one that is not connected.
	Known func(id.Guild) bool
}

// NoteServers stores which servers the bot has joined and been removed from. It
// deletes the games of those that removed it at least keep ago, unless keep is
// 0, and counts them. A server that it was never seen in never removed it.
func (s *Service) NoteServers(ctx context.Context, servers Servers, keep time.Duration) (deleted int, err error) {
	catalog, ok := s.env.Store.(storage.Catalog)
	if !ok {
		return 0, nil
	}
	stored, err := catalog.Servers(ctx)
	if err != nil {
		return 0, fmt.Errorf("listing the servers: %w", err)
	}
	now, changed := s.env.Now(), map[id.Guild]time.Time{}
	for server := range servers.In {
		if removed, seen := stored[server]; !seen || !removed.IsZero() {
			changed[server] = time.Time{}
		}
	}
	var due []id.Guild
	for server, removed := range stored {
		switch {
		case servers.In[server] || !servers.Known(server):
		case removed.IsZero():
			changed[server] = now
		case keep > 0 && now.Sub(removed) >= keep:
			due = append(due, server)
		}
	}
	if len(changed) > 0 {
		if err := catalog.SetServers(ctx, changed); err != nil {
			return 0, fmt.Errorf("storing the servers: %w", err)
		}
	}
	for _, server := range due {
		count, failure := s.deleteGames(ctx, catalog, server, now.Add(-keep))
		deleted, err = deleted+count, errors.Join(err, failure)
	}
	return deleted, err
}

// deleteGames spares a game that has been played since a time: a server can
// install the commands again without the bot, and Discord says nothing of that.
func (s *Service) deleteGames(ctx context.Context, catalog storage.Catalog, server id.Guild, since time.Time) (deleted int, err error) {
	games, err := catalog.GamesOf(ctx, server, since)
	if err != nil {
		return 0, fmt.Errorf("listing a server's games: %w", err)
	}
	for _, gameID := range games {
		if err := s.env.Games.Erase(ctx, gameID); err != nil {
			return deleted, fmt.Errorf("deleting game %s: %w", gameID, err)
		}
		deleted++
	}
	if left, err := catalog.GamesOf(ctx, server, s.env.Now().Add(locateEvery)); err != nil || len(left) > 0 {
		return deleted, err
	}
	return deleted, catalog.DropServer(ctx, server)
}

// locateEvery is how finely the time of a game's last command is stored.
const locateEvery = time.Hour

// located has the games whose server has been stored in the present period.
type located struct {
	mu     sync.Mutex
	period time.Time
	games  map[id.Game]bool
}

// mark sets whether a game is among them, and reports whether it was.
func (l *located) mark(gameID id.Game, period time.Time, done bool) (was bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.games == nil || !period.Equal(l.period) {
		l.period, l.games = period, map[id.Game]bool{}
	}
	was, l.games[gameID] = l.games[gameID], done
	return was
}

// locate stores which server a game is played in. A failure is no reason to
// fail a command, and the game's next one tries again.
func (s *Service) locate(ctx context.Context, gameID id.Game, server id.Guild) {
	catalog, ok := s.env.Store.(storage.Catalog)
	if !ok || gameID == "" || server == "" {
		return
	}
	period := s.env.Now().Truncate(locateEvery)
	if !s.located.mark(gameID, period, true) && catalog.Locate(ctx, gameID, server, period) != nil {
		s.located.mark(gameID, period, false)
	}
}
