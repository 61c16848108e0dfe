package session

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/id"
)

// Registrations remember where this installation has registered its commands.
// The empty server stands for all of them.
type Registrations interface {
	Registered(ctx context.Context, application string) ([]id.Guild, error)
	SetRegistered(ctx context.Context, application string, server id.Guild, registered bool) error
}

// introduce checks the token, logs the invite link and registers the commands.
// It waits for as long as Discord is failing or out of reach.
func introduce(ctx context.Context, discord *rest.Client, options Options, log *slog.Logger) (embeds.Links, error) {
	discord = discord.Persistent(func(why error, wait time.Duration) {
		log.Warn("cannot start yet, and will try again", "reason", why, "wait", wait.Round(time.Millisecond))
	})
	app, err := discord.Application(ctx)
	if err != nil {
		return nil, fmt.Errorf("signing in: %w", err)
	}
	log.Info("to add the bot to a server, open the invite link", "bot", app.Name, "link", app.InviteLink())
	if app.Endpoint != "" {
		log.Warn("no command will reach the bot until you clear Interactions Endpoint URL, under General Information in the developer portal")
	}
	if err := signIn(ctx, app, options, log); err != nil {
		return nil, err
	}
	if !slices.Contains(options.Shards, 0) { // one process registers for all
		links, err := discord.Registered(ctx, app, options.Guild)
		if err != nil {
			log.Warn("could not list the commands, so their names will not be links", "error", err)
		}
		return links, nil
	}
	links, err := discord.Register(ctx, app, options.Guild, embeds.Commands(options.Specs, options.GroupSummary))
	if options.Guild != "" && rest.Is(err, rest.MissingAccess) {
		return nil, fmt.Errorf("the bot is not in the server that DISCORD_GUILD_ID names: add it with %s and start it again", app.InviteLink())
	}
	if err != nil {
		return nil, fmt.Errorf("registering the commands: %w", err)
	}
	if err := clearOthers(ctx, discord, app, options); err != nil {
		log.Warn("commands may show twice until the next start: could not clear those of an earlier DISCORD_GUILD_ID", "error", err)
	} else if options.Guild != "" {
		if global, _ := discord.Registered(ctx, app, ""); len(global) > 0 { // a failure costs only this advice
			log.Warn("commands show twice, since the application has global ones that this database has no record of: " +
				"if no other bot uses them, start once without DISCORD_GUILD_ID, and then with it")
		}
	}
	return links, nil
}

// signIn tells the games which application this is.
func signIn(ctx context.Context, app rest.Application, options Options, log *slog.Logger) error {
	if options.SignIn == nil {
		return nil
	}
	others, err := options.SignIn(ctx, app.ID)
	if others > 0 {
		log.Warn("the database has games of another application, which this one will never delete: "+
			"check DISCORD_TOKEN and DATABASE_URL, or run fleshwound doctor", "games", others)
	}
	return err
}

// clearOthers removes the commands that this installation registered under
// another DISCORD_GUILD_ID, since Discord shows global and server ones side by
// side. Any others may be a second installation's, and stay.
func clearOthers(ctx context.Context, discord *rest.Client, app rest.Application, options Options) error {
	kept := options.Registrations
	if kept == nil {
		return nil
	}
	if err := kept.SetRegistered(ctx, app.ID, options.Guild, true); err != nil {
		return err
	}
	servers, err := kept.Registered(ctx, app.ID)
	if err != nil {
		return err
	}
	for _, server := range servers {
		if server == options.Guild {
			continue
		}
		// A server that removed the bot has dropped its commands.
		if _, err := discord.Register(ctx, app, server, nil); err != nil && !rest.Is(err, rest.MissingAccess) {
			return err
		}
		if err := kept.SetRegistered(ctx, app.ID, server, false); err != nil {
			return err
		}
	}
	return nil
}
