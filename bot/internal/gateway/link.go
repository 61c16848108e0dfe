package gateway

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

var (
	errSilent  = errors.New("no answer in time")
	errDropped = errors.New("the connection was lost")
)

// A link is one session with Discord, which may span several connections.
type link struct {
	session   *discordgo.Session
	timing    Timing
	log       *slog.Logger
	connected func(up bool)

	// wire is the current connection.
	wire atomic.Pointer[wire]
	// accepted and dropped carry discordgo's news of it.
	accepted, dropped chan struct{}
	// established is set once Discord has a session to resume; spoiled, once
	// either side cannot.
	established, spoiled bool
}

func (g Gateway) newLink(shard int) *link {
	s := g.NewSession()
	l := &link{
		session: s, timing: g.Timing, log: g.Log.With("shard", shard),
		accepted: make(chan struct{}, 1), dropped: make(chan struct{}, 1),
	}
	l.connected = func(up bool) {
		if g.Connected != nil {
			g.Connected(shard, up)
		}
	}
	s.ShardID, s.ShardCount = shard, g.ShardCount
	s.Identify.Intents = discordgo.IntentsNone
	s.Compress = false  // the wire must be able to read opcodes
	s.SyncEvents = true // a goroutine for each event would lose their order
	s.Dialer = g.route.dialer(l.wire.Load)
	s.AddHandler(func(*discordgo.Session, *discordgo.Connect) { l.wire.Load().opened.Store(true) })
	s.AddHandler(func(*discordgo.Session, *discordgo.Disconnect) { signal(l.dropped) })
	s.AddHandler(func(_ *discordgo.Session, e *discordgo.Event) {
		switch e.Type {
		case "INTERACTION_CREATE":
			g.Interaction(e.RawData)
		case "READY", "RESUMED":
			signal(l.accepted)
		}
	})
	return l
}

func (l *link) resumable() bool { return l.established && !l.spoiled }

// serve connects, and returns when the connection or ctx has ended.
func (l *link) serve(ctx context.Context) error {
	w := newWire(ctx, l.timing.Silence)
	defer w.cut()
	l.wire.Store(w)
	drain(l.accepted)
	drain(l.dropped)

	err := l.watch(ctx, w)
	l.connected(false)
	if verdict := w.verdict.Load(); verdict != nil {
		err = *verdict
	}
	if errors.Is(err, errInvalidSession) || errors.Is(err, discordgo.ErrWSAlreadyOpen) ||
		websocket.IsCloseError(err, closeBadSequence, closeTimedOut) {
		l.spoiled = true
	}
	return err
}

func (l *link) watch(ctx context.Context, w *wire) error {
	opening := make(chan error, 1)
	go func() { opening <- l.session.Open() }() // it has no deadline, but cutting the wire ends it
	watchdog := time.NewTimer(l.timing.Ready)
	defer watchdog.Stop()
	for {
		select {
		case err := <-opening:
			if err != nil {
				return err
			}
		case <-l.accepted:
			watchdog.Stop()
			l.established = true
			l.connected(true)
			l.log.Info("connected to Discord")
		case <-watchdog.C:
			l.spoiled = true // Open may still hold the session's lock
			return errSilent
		case <-l.dropped:
			return errDropped
		case <-ctx.Done():
			l.hangUp(w)
			return ctx.Err()
		}
	}
}

// hangUp tells Discord that the bot is going offline. discordgo sleeps for a
// second after it has said so, which nobody need wait for.
func (l *link) hangUp(w *wire) {
	if !w.opened.Load() {
		return
	}
	go l.session.Close()
	select {
	case <-w.goodbye:
	case <-time.After(time.Second):
	}
}

func signal(c chan struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func drain(c chan struct{}) {
	select {
	case <-c:
	default:
	}
}
