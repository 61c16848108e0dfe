package tribe8

import (
	"errors"
	"slices"
)

// plainArmor names the armor of a line that gives only its rating.
const plainArmor = "armor"

// readPlainArmor reads "armor 5", and "no armor" for none of any kind.
func readPlainArmor(c *Character, it item) error {
	if it.negated {
		c.Armor = nil
		return nil
	}
	return c.changePlainArmor(it)
}

// changePlainArmor sets one figure of the armor that has no name.
func (c *Character) changePlainArmor(figure item) error {
	a := c.plainArmor()
	err := a.readFigure(figure)
	if c.drop(plainArmor); a.Rating > 0 || a.Encumbrance < 0 {
		c.wear(a)
	}
	return err
}

func (c *Character) plainArmor() Armor {
	if at := slices.IndexFunc(c.Armor, func(a Armor) bool { return a.Name == plainArmor }); at >= 0 {
		return c.Armor[at]
	}
	return Armor{Name: plainArmor}
}

func (a *Armor) readFigure(figure item) (err error) {
	switch figure.key() {
	case plainArmor, "armour", "ar":
		a.Rating, err = figure.integer(0, maxFigure)
	case "enc", "encumbrance":
		a.Encumbrance, err = figure.integer(-maxModifier, maxModifier)
		a.Encumbrance = min(a.Encumbrance, -a.Encumbrance) // books print it with and without its sign
	default:
		err = errors.New("armor has only its rating and encumbrance, like leather (armor 5, ENC -1)")
	}
	return err
}

func describeArmor(c *Character, it item) error {
	a := Armor{Name: it.label}
	for _, text := range it.details {
		if err := a.readFigure(splitItem(text)); err != nil {
			return err
		}
	}
	c.wear(a)
	return nil
}
