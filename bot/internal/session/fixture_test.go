package session

import (
	"context"
	"sync"
	"testing"
	"time"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

func TestMain(m *testing.M) { testdiscord.Main(m) }

// A fake is a service with one lane for each channel, and a bot that runs it.
type fake struct {
	*testdiscord.Server
	log *testdiscord.Log
	// stop ends the bot, once it has delivered everything.
	stop func()

	handle func(wire.Request) wire.Reply
	mu     sync.Mutex
	missed map[id.User][]card.Card
	live   id.Message
}

func (f *fake) Run(_ context.Context, r wire.Request) wire.Reply { return f.handle(r) }
func (*fake) Lane(r wire.Request) string                         { return string(r.Place.Channel) }
func (*fake) Evict(time.Duration)                                {}

func (*fake) WordTracker(_ context.Context, t wire.Tracker) (wire.Tracker, bool, error) {
	return t, true, nil
}

func (*fake) TrackerPosted(context.Context, wire.Tracker, id.Message) error { return nil }

func (*fake) TrackerShown(context.Context, wire.Tracker) error            { return nil }
func (*fake) Delivered(context.Context, card.Card) error                  { return nil }
func (*fake) Due(context.Context, storage.Shards) ([]storage.Owed, error) { return nil, nil }

func (*fake) Perform(context.Context, storage.Owed, []int) wire.Reply {
	return wire.Reply{}
}

func (f *fake) LivePosted(_ context.Context, _ id.Game, _ id.Channel, _ int64, message id.Message) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.live = message
	return nil
}

func (*fake) Complete(_ context.Context, r wire.Request, option string) []wire.Suggestion {
	if r.Options[option] == "" {
		return nil
	}
	return []wire.Suggestion{{Label: option, Value: r.Options[option] + "lin"}}
}

func (f *fake) Undelivered(_ context.Context, user id.User, c card.Card) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.missed[user] = append(f.missed[user], c)
	return nil
}

func options(discord *testdiscord.Server) Options {
	return Options{
		Token: testdiscord.Token, APIURL: discord.URL,
		GroupSummary: func(group string) string { return "About " + group },
		Specs: []wire.Spec{
			{Name: "say", Summary: "Say", InDMs: true, Options: []wire.Option{{Name: "what", Summary: "What", Completes: true}}},
			{Name: "game show", Summary: "Show"},
			{Name: "game gm add", Summary: "Add", GM: true, Options: []wire.Option{
				{Name: "user", Summary: "Who", Kind: wire.UserOption, Required: true},
				{Name: "by", Summary: "How much", Kind: wire.IntegerOption, Min: -5},
				{Name: "sure", Summary: "Really", Kind: wire.BooleanOption},
				{Name: "in", Summary: "Where", Kind: wire.ChannelOption},
				{Name: "file", Summary: "What", Kind: wire.FileOption},
				{Name: "how", Summary: "How", Choices: []string{"fast", "slow"}},
			}},
		},
	}
}

func start(t testing.TB, timing Timing, handle func(wire.Request) wire.Reply) *fake {
	f := &fake{Server: testdiscord.New(t), handle: handle, missed: map[id.User][]card.Card{}}
	f.log = f.NewLog()
	o := options(f.Server)
	o.Timing = timing
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error, 1)
	go func() { ended <- Run(ctx, f, o, f.log.Logger()) }()
	f.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			t.Errorf("Run: %v", err)
		}
	})
	t.Cleanup(f.stop)
	f.AwaitOnline()
	return f
}

func replying(cards ...card.Card) wire.Reply { return wire.Reply{Cards: cards} }

func public(title string) card.Card  { return card.Card{To: card.ToChannel(), Title: card.Plain(title)} }
func private(title string) card.Card { return card.Card{Title: card.Plain(title)} }
