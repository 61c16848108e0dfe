package bot

import (
	"context"
	"errors"
	"log/slog"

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
		Token:        string(cfg.Token),
		APIURL:       cfg.APIURL,
		Guild:        id.Guild(cfg.GuildID),
		ShardCount:   cfg.ShardCount,
		Shards:       cfg.ShardIDs,
		Specs:        commands.Specs(),
		GroupSummary: commands.GroupSummary,
		Timing:       timing,
	}
	if cfg.HTTPAddr == "" {
		return session.Run(ctx, commands.New(games, options), discord, log)
	}

	watch := monitor.New(cfg.ShardIDs)
	stop, err := watch.Serve(cfg.HTTPAddr, log)
	if err != nil {
		return err
	}
	defer stop()
	discord.Connected = watch.Connected
	return session.Run(ctx, watch.Service(commands.New(watch.Store(games), options), discord.Specs), discord, log)
}
