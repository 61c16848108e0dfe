package commands

import (
	"fmt"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/sheetfile"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
	"fleshwound/rules/rulebook"
)

func rulesCommands() []command {
	return []command{{
		name: "rules show", summary: "Look up a rule, maneuver or item as this game plays it", example: "/rules show topic:chart",
		options: []option{text("topic", "A rule, maneuver, weapon, armor, spell or setting").upTo(maxSuggestion).from(suggestTopics)},
		needs:   needsNothing,
		looks:   always,
		run:     showRule,
	}, {
		name: "rules set", summary: "Change a setting of this game", example: "/rules set setting:foe-numbers value:shown",
		options: []option{
			text("setting", "Which setting").required().upTo(maxName).from(suggestSettings),
			text("value", "Its new value").required().upTo(200).from(suggestValues),
		},
		gm: true,
		run: func(c *call) (outcome, error) {
			return c.adopt(c.system().Book().Set(c.values["setting"], c.values["value"]))
		},
	}, {
		name: "rules reset", summary: "Go back to the default rules", example: "/rules reset",
		gm:  true,
		run: func(c *call) (outcome, error) { return c.adopt(c.system().Book().Builtin(), nil) },
	}, {
		name: "rules export", summary: "Get the house rules as a file to edit", example: "/rules export",
		gm: true,
		run: func(c *call) (outcome, error) {
			return sendFile("This game's house rules", "/rules import", card.File{Name: "house-rules.toml", Data: c.system().Book().Export()})
		},
	}, {
		name: "rules import", summary: "Take back an edited export, or a file of only the changes", example: "/rules import file:house-rules.toml",
		options: []option{fileOption("A TOML file")},
		gm:      true,
		run:     importRules,
	}}
}

func importRules(c *call) (outcome, error) {
	file, err := sheetfile.Text(c.File)
	if err != nil {
		return outcome{}, err
	}
	out, err := c.adopt(c.system().Book().Apply([]byte(file)))
	if err != nil {
		return outcome{}, fmt.Errorf("the rules are unchanged. %s", system.Capital(err.Error()))
	}
	return out, nil
}

// adopt makes a book the game's house rules, and tells the table what changed.
func (c *call) adopt(book *rulebook.Book, err error) (outcome, error) {
	if err != nil {
		return outcome{}, err
	}
	changes := changesFrom(c.system().Book(), book)
	if changes == nil {
		return shown(card.Card{Title: "Nothing changed", Lines: []card.Text{"The game plays by those rules already."}})
	}
	if err := c.tx.SetBook(book); err != nil {
		return outcome{}, err
	}
	c.tx.Fights() // their trackers and turns follow the rules
	return told([]encounter.Event{narration.Say("The house rules change", changes...)}, nil)
}

func changesFrom(before, after *rulebook.Book) (lines []card.Text) {
	for _, change := range rulebook.Diff(before, after) {
		lines = append(lines, card.Plain(change))
	}
	return lines
}

func suggestSettings(c *call, typed string) []Suggestion {
	if !c.tx.Exists() {
		return nil
	}
	book := c.system().Book()
	var all []Suggestion
	for _, setting := range book.Settings() {
		all = append(all, Suggestion{Label: fmt.Sprintf("%s (%s): %s", setting.Name, book.Value(setting.Name), setting.Summary), Value: setting.Name})
	}
	return narrowed(typed, all)
}

func suggestValues(c *call, typed string) []Suggestion {
	if !c.tx.Exists() {
		return nil
	}
	settings := c.system().Book().Settings()
	list := make([]string, len(settings))
	for i, setting := range settings {
		list[i] = setting.Name
	}
	at, err := names.Match("setting", c.values["setting"], list)
	if err != nil {
		return nil
	}

	setting, before := settings[at], ""
	if at := strings.LastIndex(typed, ","); setting.List && at >= 0 {
		before = typed[:at+1] + " "
	}
	var all []Suggestion
	for _, value := range setting.Values {
		all = append(all, Suggestion{Label: before + value.Name + ": " + value.Summary, Value: before + value.Name})
	}
	for n := setting.Min; setting.Values == nil && n <= setting.Max; n++ {
		all = append(all, Suggestion{Label: fmt.Sprintf("%d: %s", n, setting.Summary), Value: strconv.Itoa(n)})
	}
	return narrowed(typed, all)
}
