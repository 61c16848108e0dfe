// Package help explains the other commands, from their declarations.
package help

import (
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/rules/names"
)

// Commands returns /help.
func Commands() []call.Command {
	return []call.Command{{
		Name: "help", Summary: "A first fight in five lines, or how any command works", Example: "/help topic:attack",
		Options: []call.Option{call.Text("topic", "A command").UpTo(call.MaxName).From(suggestHelp)},
		Needs:   call.NeedsNothing,
		Looks:   call.Always,
		Run:     help,
	}}
}

// helpTopics lists each command, after the word that it starts with.
func helpTopics(c *call.Call) (topics []string) {
	for _, cmd := range c.Env.Table.Listed() {
		group, _, _ := strings.Cut(cmd.Name, " ")
		for _, topic := range []string{group, cmd.Name} {
			if !slices.Contains(topics, topic) {
				topics = append(topics, topic)
			}
		}
	}
	return topics
}

func suggestHelp(c *call.Call, typed string) []call.Suggestion {
	return call.Matching(typed, helpTopics(c))
}

func help(c *call.Call) (call.Outcome, error) {
	if !c.Has("topic") {
		return call.Shown(firstFight(c))
	}
	topics := helpTopics(c)
	at, err := names.Match("command", strings.TrimPrefix(c.Options["topic"], "/"), topics)
	if err != nil {
		return call.Outcome{}, err
	}
	group := card.Card{Title: card.Plain("/" + topics[at]), Lines: []card.Text{card.Plain(GroupSummary(topics[at]))}}
	for _, cmd := range c.Env.Table.Listed() {
		if cmd.Name == topics[at] {
			return call.Shown(helpFor(cmd))
		}
		if strings.HasPrefix(cmd.Name, topics[at]+" ") {
			group.Lines = append(group.Lines, card.Textf("%s%s %s", card.Code("/"+cmd.Name), gmMark(cmd.GM), cmd.Summary))
		}
	}
	return call.Shown(group)
}

func firstFight(c *call.Call) card.Card {
	about := c.Examples()
	var all []card.Text
	for _, topic := range helpTopics(c) {
		if !strings.Contains(topic, " ") {
			all = append(all, card.Code("/"+topic))
		}
	}
	fields := []card.Field{{Name: "For more, /help with a topic", Value: card.Join(all, " ")}}
	for _, ruleset := range c.Env.Games.Systems() {
		other := ruleset.About()
		if c.Tx.Exists() || other == about {
			continue
		}
		lines := card.Code(other.Character) + "\n" + card.Code(other.Foes)
		fields = slices.Insert(fields, 0, card.Field{Name: card.Textf("For %s, use lines like these", other.Title), Value: lines})
	}
	return card.Card{Title: "A first fight", Lines: []card.Text{
		"1. Each player: " + card.Code("/character add stats:"+about.Character),
		"2. The GM: " + card.Code("/fight start foes:"+about.Foes),
		"3. On your turn, press **Attack** and pick a target, or type `/attack`.",
		"4. Press **Next** when you are done. `/undo` takes back a mistake.",
		"5. The GM finishes with `/fight end`. Wounds stay on the sheets.",
	}, Fields: fields}
}

func helpFor(cmd call.Command) card.Card {
	help := card.Card{Title: card.Plain("/"+cmd.Name) + gmMark(cmd.GM), Lines: []card.Text{card.Plain(cmd.Summary + "."), card.Code(cmd.Example)}}
	for _, o := range cmd.Options {
		line := card.Textf("**%s**%s: %s", o.Name, gmMark(o.GMOnly), o.Summary)
		if o.Choices != nil {
			line += card.Textf(" (%s)", strings.Join(o.Choices, ", "))
		}
		help.Lines = append(help.Lines, line)
	}
	return help
}

func gmMark(gmOnly bool) card.Text {
	if gmOnly {
		return " (GM)"
	}
	return ""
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
