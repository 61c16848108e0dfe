package system

import (
	"errors"

	"fleshwound/commands/card"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// Creation is the ways to make a character, other than a stat line.
type Creation interface {
	// Boxes follow the box for the name. The last takes a whole sheet too.
	Boxes() [4]Box
	// Classes lists what Make can make.
	Classes() []Class
	// Make returns a character of a class, and the dice that made them. Level
	// is 0 if none was asked for.
	Make(class, name string, level int, source dice.Source) (encounter.Member, []card.Text, error)
}

// A Box is one field of a character's form.
type Box struct {
	Label, Hint, Placeholder string
	// Items, if set, makes items of a stat line of what was typed: "hp 14" of "14".
	Items func(typed string) string
}

// A Class is a kind of character that can be made from nothing.
type Class struct{ Name, Hint string }

// Boxes take the items of a stat line as they are.
func (Defaults) Boxes() [4]Box {
	return [4]Box{{Label: "Attributes"}, {Label: "Skills"}, {Label: "Abilities"}, {Label: "Gear"}}
}

// Classes has none.
func (Defaults) Classes() []Class { return nil }

// Make refuses.
func (Defaults) Make(_, _ string, _ int, _ dice.Source) (encounter.Member, []card.Text, error) {
	return nil, nil, errors.New("this game's rules have no classes: use /character add")
}
