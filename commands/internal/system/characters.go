package system

import (
	"fleshwound/commands/card"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A Former is a [System] whose characters can be written into a form.
type Former interface {
	// Boxes follow the box for the name. The last takes a whole sheet too.
	Boxes() [4]Box
}

// A Box is one field of a character's form.
type Box struct {
	Label, Hint, Placeholder string
	// Items, if set, makes items of a stat line of what was typed: "hp 14" of "14".
	Items func(typed string) string
}

// A Maker is a [System] that can make a character from nothing.
type Maker interface {
	Classes() []Class
	// Make returns a character of a class, and the dice that made them. Level
	// is 0 if none was asked for.
	Make(class, name string, level int, source dice.Source) (encounter.Member, []card.Text, error)
}

// A Class is a kind of character that a [Maker] makes.
type Class struct{ Name, Hint string }

// A Trainer is a [System] with experience and levels.
type Trainer interface {
	// Worth is the experience for defeating a foe.
	Worth(foe encounter.Member) int
	// Award gives someone their share of an award, and says what it came to.
	Award(who encounter.Member, share int) card.Text
	// Earned says why someone is not due a level, if they are not.
	Earned(who encounter.Member) error
	// LevelUp gives someone their next level, earned or not.
	LevelUp(who encounter.Member, source dice.Source) (Passage, error)
}

// A Coroner is a [System] that can say how its characters came to grief.
type Coroner interface {
	// Blame returns the last harm that some events did to someone, as far as
	// players may know it, and whether they did any.
	Blame(who encounter.ID, events []encounter.Event) (cause Cause, harmed bool)
	// Standing is what someone has made of themselves, if anything: "Fighter 3".
	Standing(who encounter.Member) string
	// Losses lists the parts that someone has lost: "left arm".
	Losses(who encounter.Member) []string
}

// A Cause is what killed or maimed someone, in plain text. Either part may be unknown.
type Cause struct {
	// Blow is "Gnoll's flail", and Result what it came to, such as a chart's row.
	Blow   string `json:"blow,omitempty"`
	Result string `json:"result,omitempty"`
	// Delayed marks a result whose blow was struck by an earlier command.
	Delayed bool `json:"-"`
}

// BlowOf names a blow for a [Cause]. That of someone hidden has no name.
func BlowOf(attacker encounter.Ref, weapon string) string {
	if attacker.Hidden {
		return ""
	}
	return attacker.Name + "'s " + weapon
}
