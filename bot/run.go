package bot

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"fleshwound/bot/internal/monitor"
	"fleshwound/bot/internal/session"
	"fleshwound/bot/internal/store"
	"fleshwound/commands"
	"fleshwound/commands/id"
	"fleshwound/config"
)

// Run is the bot on Discord. When ctx ends it finishes the commands in hand
// and returns nil. An error says what to fix, and never holds the token.
func Run(ctx context.Context, cfg config.Config, log *slog.Logger) error {
	return run(ctx, cfg, log, commands.Options{}, session.Timing{})
}

func run(ctx context.Context, cfg config.Config, log *slog.Logger, options commands.Options, timing session.Timing) (err error) {
	games, err := store.Open(ctx, cfg.DatabaseURL)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()

	discord := session.Options{
		Token:         string(cfg.Token),
		APIURL:        cfg.APIURL,
		Guild:         id.Guild(cfg.GuildID),
		Registrations: games,
		ShardCount:    cfg.ShardCount,
		Shards:        cfg.ShardIDs,
		Specs:         commands.Specs(),
		GroupSummary:  commands.GroupSummary,
		Timing:        timing,
	}
	newService := func(games store.Store) *commands.Service {
		service := commands.New(games, options)
		discord.SignIn = service.SignIn
		discord.NoteServers = func(ctx context.Context, servers commands.Servers) (commands.Removals, error) {
			return service.NoteServers(ctx, servers, time.Duration(cfg.KeepRemovedDays)*24*time.Hour)
		}
		return service
	}
	if cfg.HTTPAddr == "" {
		service := newService(games)
		return session.Run(ctx, service, discord, log)
	}

	watch := monitor.New(cfg.ShardIDs)
	stop, err := watch.Serve(cfg.HTTPAddr, log)
	if err != nil {
		return err
	}
	defer stop()
	discord.Connected = watch.Connected
	service := watch.Service(newService(watch.Store(games)), discord.Specs)
	return session.Run(ctx, service, discord, log)
}
