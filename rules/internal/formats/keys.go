package formats

import "strings"

// Keys returns the sections that a file of a past format could have besides its
// settings, each with the keys at any depth of its entries or rows. It is nil
// for the present format, whose keys are those that the system decodes.
func Keys(system string, format int) map[string][]string {
	const listing = "source cost weight aliases "
	type past struct {
		system string
		format int
	}
	return map[past]map[string][]string{
		{"oldschool", 1}: {
			"maneuvers": strings.Fields("source text attack damage defense multiplier fighting classes melee shield set once"),
			"weapons":   strings.Fields(listing + "damage bx-damage missile thrown two-handed set reach awkward"),
			"armor":     strings.Fields(listing + "ac bx-ac"),
			"shields":   strings.Fields(listing + "defense pummel"),
			"spells":    strings.Fields("source heals full bones parts raises weeks"),
			"chart":     strings.Fields("dice repeat parts limbs rows from to result name text effects no-helm"),
		},
		{"tribe8", 1}: {
			"weapons": strings.Fields("source summary damage kind accuracy parry skill ranged set"),
			"shields": strings.Fields("source summary dm parry material"),
			"armor":   strings.Fields("source summary rating"),
			"maneuvers": strings.Fields("source summary accuracy initiative dodge parry accuracy-without-parry damage " +
				"flesh-threshold no-attack no-parry needs effect setting"),
		},
	}[past{system, format}]
}

// Essentials returns the keys of which an entry in a section needs one, to mean
// anything by itself. It is nil if any entry does, as a maneuver of one modifier.
func Essentials(system, section string) []string {
	return map[string]map[string][]string{
		"oldschool": {
			"weapons": {"damage"},
			"armor":   {"ac"},
			"powers":  {"effects"},
			"casters": {"spells", "as"},
			// A spell works effects, or heals, or is described for the GM to rule.
			"spells": strings.Fields("effects heals full bones parts raises weeks text level"),
		},
		"tribe8": {"weapons": {"damage"}},
	}[system][section]
}
