package tribe8

import (
	"cmp"
	"slices"
	"strings"

	"fleshwound/rules/names"
)

// What the name of a piece of gear implies is noted when it enters a book or a
// sheet. Play goes by that note, and never by the words.

// NoteGear notes what the names of c's gear imply.
func (c *Character) NoteGear() {
	for i, w := range c.Weapons {
		c.Weapons[i].Long = NamesLongWeapon(w.Name)
	}
	c.Shield.Rigid = c.Shield.namesRigid()
}

// NamesLongWeapon reports whether a name is that of a weapon that can be set against a charge.
func NamesLongWeapon(name string) bool {
	name = strings.ReplaceAll(names.Fold(name), " ", "")
	return strings.Contains(name, "longspear") || strings.Contains(name, "poleax")
}

// namesRigid reports whether s's material, or else its name, says wood or metal.
func (s Shield) namesRigid() bool {
	return slices.ContainsFunc(strings.Fields(names.Fold(cmp.Or(s.Material, s.Name))), func(word string) bool {
		return slices.Contains([]string{"wood", "wooden", "oak", "oaken", "metal", "iron", "steel", "bronze"}, word)
	})
}
