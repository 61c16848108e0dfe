package commands

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

// A command is one entry of the table.
type command struct {
	name, summary, example string
	options                []option
	run                    func(*call) (outcome, error)

	needs need
	// gm marks a command for GMs only.
	gm bool
	// openTo, if true of a call, lifts every limit to GMs.
	openTo func(*call) bool
	// system is the only system that has the command, if only one does.
	system string
	// unlisted marks a command that only controls can reach.
	unlisted bool
	// looks, if true of a request, says that it changes nothing and need not
	// wait its turn.
	looks func(Request) bool
	// unordered marks a command that need not wait its turn, although it may
	// make its caller the GM.
	unordered bool
	// alone, if true of a request, says that it has no use for a game.
	alone func(Request) bool
}

// A need is what must be in place before a handler runs.
type need int

const (
	needsGame    need = iota
	needsFight        // in this channel
	needsServer       // with or without a game
	needsNothing      // it works in direct messages too
)

func always(Request) bool { return true }

// An outcome is what a handler returns.
type outcome struct {
	// events are told to the channel on one card, as far as it may know them,
	// and logged. Among them may be notices.
	events []encounter.Event
	// taps go on that card.
	taps []system.Tap
	// cards are sent as they are, before it.
	cards []card.Card
	form  *card.Form
	// secret keeps the events from the channel.
	secret secrecy
	// announce calls out the turn although it has not moved.
	announce bool
	// later makes the answer once the game is unlocked, as work that may be heavy.
	later func() ([]card.Card, error)
}

// told is the outcome of a handler that only has events to tell.
func told(events []encounter.Event, err error) (outcome, error) { return outcome{events: events}, err }

// shown is the outcome of a handler that only has cards to show.
func shown(cards ...card.Card) (outcome, error) { return outcome{cards: cards}, nil }

// table lists every command, in the order of /help.
func table() []command {
	return slices.Concat(
		rollCommands(), checkCommands(),
		gameCommands(), archiveCommands(), characterCommands(), foeCommands(), fileCommands(),
		timeCommands(), rulesCommands(), undoCommands(),
		fightCommands(), turnCommands(), attackCommands(), aimCommands(), harmCommands(), effectCommands(),
		tribe8Commands(), oldschoolCommands(), oddsRollCommands(), oddsAttackCommands(), oddsFightCommands(), helpCommands(),
	)
}

// Specs returns every slash command, in the order of /help.
func Specs() []Spec {
	var specs []Spec
	for _, cmd := range table() {
		if !cmd.unlisted {
			specs = append(specs, cmd.spec())
		}
	}
	return specs
}

func (cmd command) spec() Spec {
	spec := Spec{Name: cmd.name, Summary: cmd.summary, Example: cmd.example, GM: cmd.gm, InDMs: cmd.needs == needsNothing}
	for _, o := range cmd.options {
		if !o.unlisted {
			spec.Options = append(spec.Options, o.Option)
		}
	}
	return spec
}

// GroupSummary describes the words that commands start with, such as "fight"
// or "game gm".
func GroupSummary(group string) string {
	return map[string]string{
		"game":      "Start and manage this channel's campaign",
		"game gm":   "Who runs the game",
		"game link": "Other channels that share the game",
		"character": "The party's sheets",
		"foe":       "The GM's private bestiary",
		"rules":     "Look up and change the house rules",
		"fight":     "Start, follow and end a fight",
		"effect":    "Timed modifiers, sleep and flight",
		"odds":      "Exact chances, before you commit",
	}[group]
}

func indexTable() map[string]*command {
	index := map[string]*command{}
	for _, cmd := range table() {
		index[cmd.name] = &cmd
	}
	return index
}
