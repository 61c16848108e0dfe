package oldschool

import (
	"cmp"
	"slices"

	"fleshwound/rules/internal/books"
	"fleshwound/rules/names"
)

// When a power works.
const (
	onHit   = "hit"
	allHit  = "all hit"
	whenUse = "used"
)

// A powerEntry is a power as the book writes it.
type powerEntry struct {
	action
	When    string   `toml:"when"`
	Uses    int      `toml:"uses"`
	Strikes []string `toml:"strikes"`
}

func (r *Rules) loadPowers(written *contents) error {
	r.powers, r.powerNames = map[string]*powerEntry{}, map[string]string{}
	for _, name := range books.Names(written.Powers) {
		p := written.Powers[name]
		var fault *books.Fault
		if !PlainName(name) {
			fault = books.Faultf("effects", "a power needs a name of up to 32 letters")
		} else if len(p.Effects) == 0 {
			fault = books.Faultf("effects", `a power needs effects, such as effects = ["dead"]`)
		}
		when, uses := books.OneOf("when", p.When, onHit, allHit, whenUse), books.Within("uses", p.Uses, 0, maxBorne)
		if err := r.loadAction(&p.action, "powers", name, fault, when, uses); err != nil {
			return err
		}
		r.powers[name], r.powerNames[names.Fold(name)] = &p, name
		for _, alias := range p.Aliases {
			r.powerNames[names.Fold(alias)] = cmp.Or(r.powerNames[names.Fold(alias)], name)
		}
		if p.When == whenUse {
			r.usedPowers = append(r.usedPowers, name)
		}
	}
	return nil
}

// needsAmount reports whether the power leaves its damage to the stat line.
func (p *powerEntry) needsAmount() bool {
	return slices.ContainsFunc(p.steps, lacksDice)
}
