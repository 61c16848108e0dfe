package commands

import (
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/rules/names"
)

func helpCommands() []command {
	return []command{{
		name: "help", summary: "A first fight in five lines, or how any command works", example: "/help topic:attack",
		options: []option{text("topic", "A command").upTo(maxName).from(func(_ *call, typed string) []Suggestion { return matching(typed, helpTopics()) })},
		needs:   needsNothing,
		looks:   always,
		run:     help,
	}}
}

// helpTopics lists each command, after the word that it starts with.
func helpTopics() (topics []string) {
	for _, spec := range Specs() {
		group, _, _ := strings.Cut(spec.Name, " ")
		for _, topic := range []string{group, spec.Name} {
			if !slices.Contains(topics, topic) {
				topics = append(topics, topic)
			}
		}
	}
	return topics
}

func help(c *call) (outcome, error) {
	if !c.has("topic") {
		return shown(c.firstFight())
	}
	topics := helpTopics()
	at, err := names.Match("command", strings.TrimPrefix(c.values["topic"], "/"), topics)
	if err != nil {
		return outcome{}, err
	}
	group := card.Card{Title: card.Plain("/" + topics[at]), Lines: []card.Text{card.Plain(GroupSummary(topics[at]))}}
	for _, spec := range Specs() {
		if spec.Name == topics[at] {
			return shown(helpFor(spec))
		}
		if strings.HasPrefix(spec.Name, topics[at]+" ") {
			group.Lines = append(group.Lines, card.Textf("%s%s %s", card.Code("/"+spec.Name), gmMark(spec.GM), spec.Summary))
		}
	}
	return shown(group)
}

func (c *call) firstFight() card.Card {
	about := c.borrow(oldschoolSystem).About()
	var all []card.Text
	for _, topic := range helpTopics() {
		if !strings.Contains(topic, " ") {
			all = append(all, card.Code("/"+topic))
		}
	}
	fields := []card.Field{{Name: "For more, /help with a topic", Value: card.Join(all, " ")}}
	if other := c.systemNamed(tribe8System).About(); !c.tx.Exists() {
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

func helpFor(spec Spec) card.Card {
	help := card.Card{Title: card.Plain("/"+spec.Name) + gmMark(spec.GM), Lines: []card.Text{card.Plain(spec.Summary + "."), card.Code(spec.Example)}}
	for _, o := range spec.Options {
		line := card.Textf("**%s**%s: %s", o.Name, gmMark(o.GM), o.Summary)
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
