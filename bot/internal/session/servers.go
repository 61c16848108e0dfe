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

type noteServers = func(context.Context, commands.Servers) (commands.Removals, error)

// followServers passes on where the bot is, whenever that changes, until ctx ends.
func (s *session) followServers(ctx context.Context, servers *gateway.Servers, note noteServers) {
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
		removals, err := note(ctx, commands.Servers{In: in, Known: known})
		for _, server := range removals.Marked {
			s.log.Warn("the bot was removed from a server, whose games are now marked: "+
				"unless it is invited back, they are deleted after KEEP_REMOVED_DAYS, if that is above 0", "server", server)
		}
		if removals.Deleted > 0 {
			s.log.Info("deleted the games of servers that removed the bot", "games", removals.Deleted)
		}
		switch {
		case err == nil:
			s.log.Debug("noted the bot's servers", "count", len(in))
		case ctx.Err() == nil:
			s.log.Error("could not note the bot's servers", "error", err)
		}
	}
}
