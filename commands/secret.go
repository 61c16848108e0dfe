package commands

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"sync"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/storage"
)

// A secrecy is who may see a result.
type secrecy string

const (
	open  secrecy = ""
	me    secrecy = "me"    // the roller
	gmToo secrecy = "gm"    // the roller and the GMs
	blind secrecy = "blind" // the GMs
)

// maxSecrets is how many secret rolls are kept for each user.
const maxSecrets = 20

func secretOption() option {
	return choice("secret", "Who gets the result by DM: me, gm (you and the GMs) or blind (only the GMs)", string(me), string(gmToo), string(blind))
}

// secrecy checks that a result can be kept as secret as was asked.
func (c *call) secrecy(asked string) (secrecy, error) {
	if secrecy(asked) == blind && len(c.tx.GMs()) == 0 {
		return open, errors.New("a blind roll goes to the GM alone, and there is none here: use secret:me, or have the GM run /game start")
	}
	return secrecy(asked), nil
}

// A keptRoll is a secret roll, as one person who may see it keeps it.
type keptRoll struct {
	Time    time.Time  `json:"time"`
	Roller  id.User    `json:"roller"`
	Channel id.Channel `json:"channel"`
	// Label tells it from the others in a list.
	Label string `json:"label"`
	// Public is the roll as players may see it, if they may.
	Public *card.Card `json:"public,omitempty"`
}

func secretsOf(user id.User) storage.Span {
	return storage.Span{Journal: "secrets/" + string(user), Through: math.MaxInt64}
}

// tellSecretly returns the roller's private reply, which claims no delivery,
// and a direct message for each person entitled. It keeps the roll for each.
func (c *call) tellSecretly(secret secrecy, public, full narration.Story, deed *game.Deed) []card.Card {
	var entitled []id.User
	if secret != me {
		entitled = slices.Clone(c.tx.GMs())
	}
	if secret != blind && !slices.Contains(entitled, c.Caller.ID) {
		entitled = append(entitled, c.Caller.ID)
	}
	// The GMs' log has whatever changed the game, however secret.
	deed.Secret = &game.Secrecy{Roller: secret != blind, GMs: secret != me || c.tx.Seal()}

	serial := c.service.serials.next(c.service.now())
	cards := []card.Card{{Title: "Rolled blind", Lines: []card.Text{"The result is for the GM alone."}, Tone: card.Secret}}
	for _, user := range entitled {
		known := public
		if c.tx.IsGM(user) {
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
			result.Lines, result.SecretRoll = append(result.Lines, card.Textf("-# A secret roll by %s", card.User(c.Caller.ID))), true
			cards = append(cards, c.directMessage(user, result))
		}
	}
	if secret == me && c.tx.Seal() && !c.isGM() {
		line := card.Textf("%s used /%s in secret, and it changed the game. `/fight log` has it.", card.User(c.Caller.ID), c.command.name)
		cards = append(cards, c.tellGMs(narration.Story{{Headline: "A player's secret roll", Lines: []card.Text{line}}})...)
	}
	return cards
}

func (c *call) ownSecret(result card.Card, secret secrecy, serial int64, taps []system.Tap) card.Card {
	if secret == gmToo && len(c.tx.GMs()) == 0 {
		result.Lines = append(slices.Clip(result.Lines), "-# There is no GM here, so this roll is for you alone.")
	}
	reveal := system.Tap{Label: "Reveal", Command: "reveal", Options: map[string]string{"which": strconv.FormatInt(serial, 36)}}
	result.Rows = []card.Row{c.buttons(append([]system.Tap{reveal}, taps...)...)}
	return result
}

// keep adds a secret roll to a user's last few, as part of the commit.
func (c *call) keep(user id.User, serial int64, result card.Card, public narration.Story) {
	kept := keptRoll{Time: c.service.now(), Roller: c.Caller.ID, Channel: c.Place.Channel, Label: card.Shorten(oneLine(result.Words()), 70)}
	if len(public) > 0 {
		kept.Public = new(public.Card())
	}

	game.Keep(c.ctx, c.tx, secretsOf(user), serial, kept, maxSecrets)
}

// serials hands out numbers that rise with the clock and never repeat.
type serials struct {
	mu   sync.Mutex
	last int64
}

func (s *serials) next(now time.Time) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.last = max(s.last+1, now.UnixNano())
	return s.last
}
