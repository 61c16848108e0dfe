// Package session is the bot on Discord: it registers the commands, turns
// interactions into requests, and delivers the replies.
package session

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/gateway"
	"fleshwound/bot/internal/keeper"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// A Service runs commands, as [commands.Service] does.
type Service interface {
	keeper.Games
	Run(ctx context.Context, r wire.Request) wire.Reply
	Complete(ctx context.Context, r wire.Request, option string) []wire.Suggestion
	Lane(r wire.Request) string
	Evict(idle time.Duration)
	Due(ctx context.Context, shards storage.Shards) ([]storage.Owed, error)
	Perform(ctx context.Context, owed storage.Owed, faces []int) wire.Reply
	Delivered(ctx context.Context, c card.Card) error
}

// Options say which bot to be.
type Options struct {
	Token string
	// APIURL, if set, replaces https://discord.com.
	APIURL string
	// Guild, if set, is the only server in which commands are registered.
	Guild id.Guild
	// Registrations, if set, let commands be cleared once Guild has changed.
	Registrations Registrations
	// Shards are those of ShardCount that this process runs: by default, all.
	ShardCount int
	Shards     []int
	// Connected, if set, hears whenever a shard goes up or down.
	Connected func(shard int, up bool)
	// SignIn, if set, hears which application the bot is before any command
	// comes, and counts the games of others.
	SignIn func(ctx context.Context, application string) (others int, err error)
	// NoteServers, if set, hears where the bot is.
	NoteServers func(context.Context, commands.Servers) (commands.Removals, error)

	Specs        []wire.Spec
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
	// Due is how often an idle bot asks what is due.
	Due     time.Duration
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

	inHand  inHand
	lanes   lanes
	files   files
	sending sending
	// limit counts commands, and typing the requests for suggestions.
	limit, typing userLimit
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
		service: service, discord: discord, log: log,
		limit: userLimit{most: commandLimit}, typing: userLimit{most: typingLimit},
		links:      links,
		keeper:     keeper.New(discord, service, links, cmp.Or(options.Timing.Tracker, trackerGap), log),
		deferAfter: cmp.Or(options.Timing.Defer, deferAfter),
	}
	work, abandon := context.WithCancel(commands.WindDown(context.WithoutCancel(ctx), ctx))
	defer abandon()
	servers := gateway.NewServers(options.ShardCount)
	following, stopFollowing := context.WithCancel(ctx)
	var follower sync.WaitGroup
	follower.Go(func() { s.followServers(following, servers, options.NoteServers) })
	shards := storage.Shards{Count: options.ShardCount, IDs: options.Shards}
	follower.Go(func() { s.deliverOwed(following, work, shards, cmp.Or(options.Timing.Due, dueEvery)) })

	ended := make(chan error)
	go func() {
		ended <- gateway.Gateway{
			NewSession:  discord.NewSession,
			Interaction: func(payload []byte, replayed bool) { s.receive(work, payload, replayed) },
			Connected:   options.Connected,
			Servers:     servers,
			ShardCount:  options.ShardCount,
			Shards:      options.Shards,
			Timing:      cmp.Or(options.Timing.Gateway, gateway.DiscordTiming()),
			Log:         log,
		}.Run(ctx)
	}()
	err = s.tidyUntil(ended)

	defer time.AfterFunc(grace, abandon).Stop()
	stopFollowing()
	s.inHand.close()
	follower.Wait()
	s.keeper.Close()
	log.Info("stopped")
	return err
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
			s.typing.forget(now)
			s.keeper.Forget(idleAfter)
			s.service.Evict(idleAfter)
		}
	}
}
