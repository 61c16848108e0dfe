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

// Removals are what came of noting where the bot is.
type Removals struct {
	// Marked has the servers that are newly known to have removed it.
	Marked []id.Guild
	// Deleted counts games.
	Deleted int
}

// SignIn says which Discord application the service runs as, and counts the games
// that were last played through another. Call it before any other method.
func (s *Service) SignIn(ctx context.Context, application string) (others int, err error) {
	s.application = application
	census, err := s.env.Store.Applications(ctx)
	if err != nil {
		return 0, fmt.Errorf("counting the games: %w", err)
	}
	return census.Others(application), nil
}

func (s *Service) home(server id.Guild) storage.Home {
	return storage.Home{Application: s.application, Server: server}
}

// NoteServers stores which servers the bot has joined and been removed from. It
// deletes the games of those that removed it at least keep ago, unless keep is 0.
// A server that this application was never seen in never removed it, and a game
// that was last played through another is not its to delete.
func (s *Service) NoteServers(ctx context.Context, servers Servers, keep time.Duration) (removals Removals, err error) {
	stored, err := s.env.Store.Servers(ctx, s.application)
	if err != nil {
		return Removals{}, fmt.Errorf("listing the servers: %w", err)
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
			removals.Marked = append(removals.Marked, server)
		case keep > 0 && now.Sub(removed) >= keep:
			due = append(due, server)
		}
	}
	if len(changed) > 0 {
		if err := s.env.Store.SetServers(ctx, s.application, changed); err != nil {
			return Removals{}, fmt.Errorf("storing the servers: %w", err)
		}
	}
	for _, server := range due {
		count, failure := s.deleteGames(ctx, s.home(server), now.Add(-keep))
		removals.Deleted, err = removals.Deleted+count, errors.Join(err, failure)
	}
	return removals, err
}

// deleteGames spares a game that has been played since a time: a server can
// install the commands again without the bot, and Discord says nothing of that.
func (s *Service) deleteGames(ctx context.Context, home storage.Home, since time.Time) (deleted int, err error) {
	games, err := s.env.Store.GamesOf(ctx, home, since)
	if err != nil {
		return 0, fmt.Errorf("listing a server's games: %w", err)
	}
	for _, gameID := range games {
		if err := s.env.Games.Erase(ctx, gameID); err != nil {
			return deleted, fmt.Errorf("deleting game %s: %w", gameID, err)
		}
		deleted++
	}
	if left, err := s.env.Store.GamesOf(ctx, home, s.env.Now().Add(locateEvery)); err != nil || len(left) > 0 {
		return deleted, err
	}
	return deleted, s.env.Store.DropServer(ctx, home)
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

// locate stores where a game is played. A failure is no reason to
// fail a command, and the game's next one tries again.
func (s *Service) locate(ctx context.Context, gameID id.Game, server id.Guild) {
	if gameID == "" || server == "" {
		return
	}
	period := s.env.Now().Truncate(locateEvery)
	if !s.located.mark(gameID, period, true) && s.env.Store.Locate(ctx, gameID, s.home(server), period) != nil {
		s.located.mark(gameID, period, false)
	}
}
