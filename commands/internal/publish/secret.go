package publish

import (
	"slices"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
)

// tellSecretly returns the roller's private reply, which claims no delivery,
// and a direct message for each person entitled. It keeps the roll for each.
func (c *publisher) tellSecretly(secret call.Secrecy, public, full narration.Story, deed *game.Deed) []card.Card {
	var entitled []id.User
	if secret != call.Me {
		entitled = slices.Clone(c.Tx.GMs())
	}
	if secret != call.Blind && !slices.Contains(entitled, c.Caller.ID) {
		entitled = append(entitled, c.Caller.ID)
	}
	// The GMs' log has whatever changed the game, however secret.
	deed.Secret = &game.Secrecy{Roller: secret != call.Blind, GMs: secret != call.Me && len(c.Tx.GMs()) > 0 || c.Tx.Seal()}

	serial, roller := c.serials.next(c.Env.Now()), card.Named(c.Caller.ID, c.Caller.Name)
	cards := []card.Card{{Title: "Rolled blind", Lines: []card.Text{"The result is for the GM alone."}, Tone: card.Secret}}
	for _, user := range entitled {
		known := public
		if c.Tx.IsGM(user) {
			known = full
		}
		if len(known) == 0 {
			continue
		}
		result := known.Card()
		result.Tone = card.Secret
		c.keep(user, serial, result, public)
		if user == c.Caller.ID {
			cards[0] = c.ownSecret(result, secret, serial, known.Taps())
		}
		if c.Place.Guild != "" {
			result.Lines, result.SecretRoll = append(result.Lines, card.Textf("-# A secret roll by %s", roller)), true
			cards = append(cards, c.directMessage(user, result))
		}
	}
	if secret == call.Me && c.Tx.Seal() && !c.IsGM() {
		line := card.Textf("%s used /%s in secret, and it changed the game. `/fight log` has it.", roller, c.Command.Name)
		cards = append(cards, c.tellGMs(narration.Story{{Headline: "A player's secret roll", Lines: []card.Text{line}}})...)
	}
	return cards
}

func (c *publisher) ownSecret(result card.Card, secret call.Secrecy, serial int64, taps []system.Tap) card.Card {
	if secret == call.GMToo && len(c.Tx.GMs()) == 0 {
		result.Lines = append(slices.Clip(result.Lines), "-# There is no GM here, so this roll is for you alone.")
	}
	reveal := system.Tap{Label: "Reveal", Command: "reveal", Options: map[string]string{"which": strconv.FormatInt(serial, 36)}}
	result.Rows = []card.Row{c.Buttons(append([]system.Tap{reveal}, taps...)...)}
	return result
}

// keep adds a secret roll to a user's last few, as part of the commit.
func (c *publisher) keep(user id.User, serial int64, result card.Card, public narration.Story) {
	kept := game.KeptRoll{
		Time: c.Env.Now(), Roller: c.Caller.ID, Game: c.Tx.ID(), Channel: c.Place.Channel,
		Label: card.Shorten(oneLine(result.Words()), 70),
	}
	if c.Tx.Seal() {
		kept.Change = c.Tx.Changes()
	}
	if len(public) > 0 {
		kept.Public = new(public.Card())
	}

	game.Keep(c.Ctx, c.Tx, game.SecretsOf(user), serial, kept, game.MaxSecrets)
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " · ") }
