// Package session is the bot on Discord: it registers the commands, turns
// interactions into requests, and delivers the replies.
package session

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/gateway"
	"fleshwound/bot/internal/keeper"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands"
	"fleshwound/commands/id"
)

// A Service runs commands, as [commands.Service] does.
type Service interface {
	keeper.Games
	Run(ctx context.Context, r commands.Request) commands.Reply
	Complete(ctx context.Context, r commands.Request, option string) []commands.Suggestion
	Lane(r commands.Request) string
	Evict(idle time.Duration)
}

// Options say which bot to be.
type Options struct {
	Token string
	// APIURL, if set, replaces https://discord.com.
	APIURL string
	// Guild, if set, is the only server in which commands are registered.
	Guild id.Guild
	// Shards are those of ShardCount that this process runs: by default, all.
	ShardCount int
	Shards     []int
	// Connected, if set, hears whenever a shard goes up or down.
	Connected func(shard int, up bool)

	Specs        []commands.Spec
	GroupSummary func(group string) string

	// Timing's zero values stand for those that suit Discord.
	Timing Timing
}

// Timing is how long a session waits.
type Timing struct {
	// Defer is how long a command may take before its caller is asked to wait.
	Defer time.Duration
	// Tracker is the least time between two edits of a tracker or a live card.
	Tracker time.Duration
	Gateway gateway.Timing
}

const (
	// deferAfter leaves half of Discord's three seconds to the network.
	deferAfter = 1500 * time.Millisecond
	trackerGap = 2 * time.Second
	// grace is how long work in hand may go on after the bot is told to stop.
	grace = 8 * time.Second

	tidyEvery = time.Minute
	idleAfter = 30 * time.Minute
)

type session struct {
	service    Service
	discord    *rest.Client
	keeper     *keeper.Keeper
	links      embeds.Links
	log        *slog.Logger
	deferAfter time.Duration

	inHand inHand
	lanes  lanes
	limit  userLimit
	// files has an element for each attachment in memory.
	files chan struct{}
}

// Run serves commands until ctx ends, then finishes those in hand. An error
// says what the operator must fix.
func Run(ctx context.Context, service Service, options Options, log *slog.Logger) error {
	discord, err := rest.New(options.Token, options.APIURL)
	if err != nil {
		return err
	}
	defer discord.Close()

	options.ShardCount = max(options.ShardCount, 1)
	if len(options.Shards) == 0 {
		for shard := range options.ShardCount {
			options.Shards = append(options.Shards, shard)
		}
	}
	links, err := introduce(ctx, discord, options, log)
	if err != nil {
		if ctx.Err() != nil {
			return nil
		}
		return err
	}

	s := &session{
		service: service, discord: discord, log: log, files: make(chan struct{}, fileLimit),
		links:      links,
		keeper:     keeper.New(discord, service, links, cmp.Or(options.Timing.Tracker, trackerGap), log),
		deferAfter: cmp.Or(options.Timing.Defer, deferAfter),
	}
	work, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	ended := make(chan error)
	go func() {
		ended <- gateway.Gateway{
			NewSession:  discord.NewSession,
			Interaction: func(payload []byte) { s.receive(work, payload) },
			Connected:   options.Connected,
			ShardCount:  options.ShardCount,
			Shards:      options.Shards,
			Timing:      cmp.Or(options.Timing.Gateway, gateway.DiscordTiming()),
			Log:         log,
		}.Run(ctx)
	}()
	err = s.tidyUntil(ended)

	defer time.AfterFunc(grace, abandon).Stop()
	s.inHand.close()
	s.keeper.Close()
	log.Info("stopped")
	return err
}

// introduce checks the token, logs the invite link and registers the commands.
func introduce(ctx context.Context, discord *rest.Client, options Options, log *slog.Logger) (embeds.Links, error) {
	app, err := discord.Application(ctx)
	if err != nil {
		return nil, fmt.Errorf("signing in: %w", err)
	}
	log.Info("to add the bot to a server, open the invite link", "bot", app.Name, "link", app.InviteLink())
	if app.Endpoint != "" {
		log.Warn("no command will reach the bot until you clear Interactions Endpoint URL, under General Information in the developer portal")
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
	return links, nil
}

// tidyUntil frees idle memory now and then, until the gateway has ended.
func (s *session) tidyUntil(ended <-chan error) error {
	ticker := time.NewTicker(tidyEvery)
	defer ticker.Stop()
	for {
		select {
		case err := <-ended:
			return err
		case now := <-ticker.C:
			s.limit.forget(now)
			s.keeper.Forget(idleAfter)
			s.service.Evict(idleAfter)
		}
	}
}
