package sheetfile

import (
	"strings"
	"unicode"

	"fleshwound/rules/names"
)

// A Field is what a column holds. Any but these is a figure, which a [Dialect] names.
type Field string

// The fields that every system has.
const (
	Unknown Field = "" // "Melee" over "2" is the item "Melee 2"
	Name    Field = "name"
	Gear    Field = "gear"
	Notes   Field = "notes"

	player      Field = "player"
	count       Field = "count"
	stats       Field = "stats" // the rest of a stat line, or a whole one
	description Field = "description"
)

func (f Field) isFigure() bool {
	switch f {
	case Unknown, Name, Gear, Notes, player, count, stats, description:
		return false
	}
	return true
}

// fieldOf looks up a heading, however it is spelled.
func (d Dialect) fieldOf(heading string) Field {
	key := KeyOf(opening(heading))
	switch key {
	case "name", "character", "charactername", "charname", "monster", "monstername", "foe", "foename",
		"creature", "creaturename", "npc", "npcname":
		return Name
	case "player", "owner", "playerid":
		return player
	case "count", "number", "qty", "quantity":
		return count
	case "stats", "statline", "statblock":
		return stats
	case "gear", "equipment", "items", "inventory", "weapon", "weapons", "weapon1", "weapon2", "weapon3",
		"meleeweapon", "rangedweapon", "missileweapon", "skills", "attributes", "tags":
		return Gear
	case "note", "notes":
		return Notes
	case "description", "desc", "biography", "lore", "flavor", "flavortext":
		return description
	}
	return d.Headings[key]
}

// KeyOf returns what all the spellings of a heading share: "armor_class",
// "armorClass" and "Armour Class:" give "armorclass".
func KeyOf(heading string) string {
	return strings.ReplaceAll(lettersOf(heading), "armour", "armor")
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, names.Fold(text))
}

// spaced returns "combat_sense" or "combatSense" as words.
func spaced(heading string) string {
	var words strings.Builder
	previous := ' '
	for _, r := range strings.ReplaceAll(heading, "_", " ") {
		if unicode.IsLower(previous) && unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
		previous = r
	}
	return strings.Join(strings.Fields(words.String()), " ")
}

// A Column is a heading, and what it was taken to mean.
type Column struct {
	Heading string
	Field   Field
	// Second marks "Dmg short", which gives way to a plain "Dmg".
	Second bool
	// Remark marks "Damage notes", which is about a figure and is not that figure.
	Remark bool
}

// maxHeading is the longest heading that is looked up, in bytes.
const maxHeading = 100

func (d Dialect) columnOf(heading string) Column {
	if len(heading) > maxHeading {
		return Column{Heading: strings.ToValidUTF8(heading[:maxHeading], ""), Remark: true}
	}
	c := Column{Heading: spaced(heading), Field: d.fieldOf(heading)}
	if c.Field != Unknown {
		return c
	}
	words := strings.Fields(c.Heading)
	for n := min(len(words)-1, 3); n > 0; n-- {
		like := d.fieldOf(strings.Join(words[:n], ""))
		if !like.isFigure() {
			continue
		}
		switch KeyOf(strings.Join(words[n:], "")) {
		case "short", "long", "text", "value", "score", "total", "dice", "average", "avg":
			c.Field, c.Second = like, true
		default:
			c.Remark = true
		}
		break
	}
	return c
}
