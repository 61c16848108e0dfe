package session

import (
	"context"
	"time"

	"fleshwound/bot/internal/gateway"
	"fleshwound/commands"
)

// serversEvery is how often a quiet bot looks for games that are due to go, and
// tries again what failed.
const serversEvery = time.Hour

// followServers passes on where the bot is, whenever that changes, until ctx ends.
func (s *session) followServers(ctx context.Context, servers *gateway.Servers, note func(context.Context, commands.Servers) (int, error)) {
	ticker := time.NewTicker(serversEvery)
	defer ticker.Stop()
	for note != nil {
		select {
		case <-ctx.Done():
			return
		case <-servers.Changed:
		case <-ticker.C:
		}
		in, known := servers.Now()
		deleted, err := note(ctx, commands.Servers{In: in, Known: known})
		if deleted > 0 {
			s.log.Info("deleted the games of servers that removed the bot", "games", deleted)
		}
		switch {
		case err == nil:
			s.log.Debug("noted the bot's servers", "count", len(in))
		case ctx.Err() == nil:
			s.log.Error("could not note the bot's servers", "error", err)
		}
	}
}
