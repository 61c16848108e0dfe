package commands

import (
	"fmt"
	"strconv"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/rules/encounter"
	"fleshwound/rules/names"
	"fleshwound/rules/rulebook"
)

func rulesCommands() []command {
	return []command{{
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
	}}
}

// adopt makes a book the game's house rules, and tells the table what changed.
func (c *call) adopt(book *rulebook.Book, err error) (outcome, error) {
	if err != nil {
		return outcome{}, err
	}
	var changes []card.Text
	for _, change := range rulebook.Diff(c.system().Book(), book) {
		changes = append(changes, card.Plain(change))
	}
	if changes == nil {
		return shown(card.Card{Title: "Nothing changed", Lines: []card.Text{"The game plays by those rules already."}})
	}
	if err := c.tx.SetBook(book); err != nil {
		return outcome{}, err
	}
	c.tx.Fights() // their trackers and turns follow the rules
	return told([]encounter.Event{say("The house rules change", changes...)}, nil)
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
