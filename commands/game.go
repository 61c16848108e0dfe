package commands

import (
	"errors"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
)

func gameCommands() []command {
	user := ofKind(UserOption, "user", "Who").required()
	channel := ofKind(ChannelOption, "channel", "Which channel").required()
	managers := func(c *call) bool { return c.Caller.ManagesServer }
	return []command{{
		name: "game start", summary: "Start a game in this channel, and be its GM", example: "/game start system:oldschool",
		options: []option{systemOption("The rules").required()},
		needs:   needsServer,
		run:     startGame,
	}, {
		name: "game show", summary: "Show the GMs, rules, channels and clock", example: "/game show",
		looks: always,
		run:   showGame,
	}, {
		name: "game gm add", summary: "Make someone a GM; a server manager may too", example: "/game gm add user:alice",
		options: []option{user},
		gm:      true, openTo: managers,
		run: addGM,
	}, {
		name: "game gm remove", summary: "Make a GM a player again; a server manager may too", example: "/game gm remove user:alice",
		options: []option{user},
		gm:      true, openTo: managers,
		run: removeGM,
	}, {
		name: "game link add", summary: "Let another channel share this game", example: "/game link add channel:cellar",
		options: []option{channel},
		gm:      true,
		run:     link,
	}, {
		name: "game link remove", summary: "Stop a channel sharing this game", example: "/game link remove channel:cellar",
		options: []option{channel},
		gm:      true,
		run:     unlink,
	}}
}

func systemOption(summary string) option {
	return choice("system", summary, tribe8System, oldschoolSystem)
}

func startGame(c *call) (outcome, error) {
	if c.tx.Exists() && !slices.Contains(c.tx.Channels(), c.Place.Channel) {
		// This is a thread, parting from its parent's game.
		if c.fight() != nil {
			return outcome{}, errors.New("this thread has a fight in its parent's game: end it before starting another game here")
		}
		c.tx.Close()
		c.Place.Parent = ""
		if err := c.open(false); err != nil {
			return outcome{}, err
		}
	}
	if err := c.requireGM("restart or change a game that has one"); err != nil {
		return outcome{}, err
	}
	var dropped card.Text
	if c.tx.Prepared() && c.values["system"] != c.system().About().Name {
		dropped = "The house rules and saved foes of the other system are gone. `/undo` brings them back."
	}
	if err := c.ensureGame(c.values["system"]); err != nil {
		return outcome{}, err
	}
	about := c.system().About()
	return told([]encounter.Event{narration.Say(card.Textf("This game plays %s", about.Title),
		"Each player: "+card.Code("/character add stats:"+about.Character),
		"Then the GM: "+card.Code("/fight start foes:"+about.Foes),
		dropped,
	)}, nil)
}

func showGame(c *call) (outcome, error) {
	var gms, channels []card.Text
	for _, user := range c.tx.GMs() {
		gms = append(gms, card.User(user))
	}
	if gms == nil {
		gms = []card.Text{"None yet: `/game start` makes you it"}
	}
	for _, channel := range c.tx.Channels() {
		channels = append(channels, card.Channel(channel))
	}
	book := c.system().Book()
	return shown(card.Card{To: card.ToChannel(), Title: card.Plain(system.Capital(c.system().About().Title)), Lines: []card.Text{c.clockWords()}, Fields: []card.Field{
		{Name: "GMs", Value: card.Join(gms, ", "), Inline: true},
		{Name: "Channels", Value: card.Join(channels, ", "), Inline: true},
		{Name: "Changed from the default rules", Value: card.Join(changesFrom(book.Builtin(), book), "\n")},
	}})
}

func addGM(c *call) (outcome, error) {
	user := id.User(c.values["user"])
	if c.tx.IsGM(user) && !c.claiming {
		return outcome{}, errors.New("they are a GM of this game already")
	}
	if !c.tx.IsGM(user) {
		c.tx.SetGMs(append(c.tx.GMs(), user))
	}
	return told([]encounter.Event{narration.Say("A new GM", card.Textf("%s is now a GM, and sees everything in this game.", card.User(user)))}, nil)
}

func removeGM(c *call) (outcome, error) {
	user := id.User(c.values["user"])
	if !c.tx.IsGM(user) {
		return outcome{}, errors.New("they are not a GM of this game: /game show says who is")
	}
	c.tx.SetGMs(slices.DeleteFunc(c.tx.GMs(), func(gm id.User) bool { return gm == user }))
	lines := []card.Text{card.Textf("%s is no longer a GM.", card.User(user))}
	if len(c.tx.GMs()) == 0 {
		lines = append(lines, "The game has none now: the first to use a GM's command becomes it.")
	}
	return told([]encounter.Event{narration.Say("A GM steps down", lines...)}, nil)
}

var errNotManager = errors.New("linking channels takes the Manage Channels permission: ask someone who has it to be a GM for a moment")

func link(c *call) (outcome, error) {
	channel := id.Channel(c.values["channel"])
	if !c.Caller.ManagesChannels {
		return outcome{}, errNotManager
	}
	switch other, err := c.service.cache.Find(c.ctx, channel); {
	case err != nil:
		return outcome{}, readFault(err)
	case other == c.tx.ID():
		return outcome{}, errors.New("that channel shares this game already")
	case other != "":
		return outcome{}, errors.New("that channel has a game of its own: its GM would have to delete that first")
	}
	c.tx.SetChannels(append(c.tx.Channels(), channel))
	return told([]encounter.Event{narration.Say("A channel is linked", card.Textf("%s now shares this game.", card.Channel(channel)))}, nil)
}

func unlink(c *call) (outcome, error) {
	channel := id.Channel(c.values["channel"])
	switch channels := c.tx.Channels(); {
	case !c.Caller.ManagesChannels:
		return outcome{}, errNotManager
	case !slices.Contains(channels, channel):
		return outcome{}, errors.New("that channel is not linked to this game: /game show lists those that are")
	case len(channels) == 1:
		return outcome{}, errors.New("that is this game's only channel: /game delete removes the game")
	case c.tx.Fight(channel) != nil:
		return outcome{}, errors.New("that channel has a fight: end it first")
	}
	c.tx.SetChannels(slices.DeleteFunc(c.tx.Channels(), func(other id.Channel) bool { return other == channel }))
	return told([]encounter.Event{narration.Say("A channel is unlinked", card.Textf("%s no longer shares this game.", card.Channel(channel)))}, nil)
}
