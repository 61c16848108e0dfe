package keeper

import (
	"context"
	"slices"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/rest"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

// A Venue is the kind of channel that a tracker is in.
type Venue int

// The venues.
const (
	Unknown Venue = iota
	Ordinary
	// PrivateThread is closed to the bot until someone adds it.
	PrivateThread
	// VoiceChat has no pins.
	VoiceChat
)

// maxPinless bounds the channels that are remembered as having no pins.
const maxPinless = 10_000

// remedy says what a GM can do about a refusal, if anything.
func remedy(err error, venue Venue, permissions string) card.Text {
	switch {
	case rest.Is(err, rest.MissingAccess) && venue == PrivateThread:
		return "It is a private thread, and I have not been added: @mention me in it."
	case rest.Is(err, rest.MissingAccess) && venue == Unknown:
		return card.Textf("If it is a private thread, @mention me in it. Otherwise allow me %s there.", permissions)
	case rest.Is(err, rest.MissingAccess, rest.MissingPermissions):
		return card.Textf("Allow me %s there.", permissions)
	case rest.Is(err, rest.TooManyPins):
		return "The channel is full of pins: unpin one."
	case rest.Is(err, rest.LockedThread):
		return "The thread is locked: unlock it."
	}
	return ""
}

// pinRemedy is [remedy] for a pin. That a voice channel has none is said once,
// and not for every fight, since nobody can change it.
func (k *Keeper) pinRemedy(err error, channel id.Channel, venue Venue) card.Text {
	if !rest.Refused(err) || rest.Temporary(err) || venue != VoiceChat && !rest.Is(err, rest.WrongChannelKind) {
		return remedy(err, venue, "Pin Messages and Read Message History")
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.pinless[channel] {
		return ""
	}
	if k.pinless == nil || len(k.pinless) == maxPinless {
		k.pinless = map[id.Channel]bool{}
	}
	k.pinless[channel] = true
	return "A voice channel's chat has no pins. The tracker is kept up to date all the same."
}

// explain gives the GMs a remedy, once.
func (k *Keeper) explain(ctx context.Context, m *message, t wire.Tracker, verb string, remedy card.Text) {
	if remedy == "" || slices.Contains(m.told, remedy) {
		return
	}
	m.told = append(m.told, remedy)
	notice := card.Card{Title: card.Textf("I could not %s the tracker", verb), Tone: card.Refused, Lines: []card.Text{
		card.Textf("The fight in %s goes on, and `/fight status` shows it.", card.Channel(t.Channel)), remedy,
	}}
	for _, gm := range t.GMs {
		if k.discord.DM(ctx, gm, embeds.Message(notice, k.links)) == nil {
			continue
		}
		if err := k.games.Undelivered(ctx, gm, notice); err != nil {
			k.log.Error("could not keep a notice for a GM", "error", err)
		}
	}
}
