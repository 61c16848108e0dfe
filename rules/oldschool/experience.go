package oldschool

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// maxExperience is the most that a sheet holds, and that a foe is worth.
const maxExperience = 99_999_999

// statedXP is "xp 1,200", "XP: 1200/2000" or "CL/XP 3/60". It has the label, the sign and the figure.
var statedXP = regexp.MustCompile(`(?i)^(?:(xp|x\.p\.|exp|experience)(?: value| points)?:? ?|(?:cl|challenge level|hde|level)/(?:xp|x\.p\.)(?: value)?:? ?\w+ ?/ ?)` +
	`([-+]?)(\d{1,3}(?:,\d{3})+|\d{1,12})(?: ?/ ?[\d,]+| each| xp)?\.?$`)

func figureOf(match []string) int { return number(strings.ReplaceAll(match[3], ",", "")) }

// notedXP returns the figure in the last note that states one.
func (c *Character) notedXP() (xp int, stated bool) {
	for _, note := range slices.Backward(c.Notes) {
		if m := statedXP.FindStringSubmatch(note); m != nil && m[2] == "" {
			return min(figureOf(m), maxExperience), true
		}
	}
	return 0, false
}

// Experience returns what c has earned. Release 1 kept that as a note.
func (c *Character) Experience() int {
	noted, _ := c.notedXP()
	return cmp.Or(c.XP, noted)
}

func (c *Character) setExperience(xp int) {
	c.XP, c.Notes = min(max(xp, 0), maxExperience), slices.DeleteFunc(c.Notes, statedXP.MatchString)
}

// experience reads "xp 1200" on a sheet of the party's, and "xp +50" in an edit.
// A foe's is its worth, and stays a note.
func (p *reader) experience(item string) (known bool, err error) {
	m := statedXP.FindStringSubmatch(item)
	switch {
	case m == nil:
		return false, nil
	case p.c.Side == encounter.Foes || m[1] == "":
		if p.editing && m[2] == "" {
			p.c.Notes = slices.DeleteFunc(p.c.Notes, statedXP.MatchString)
		}
		return false, nil
	}
	xp := figureOf(m)
	if m[2] == "-" {
		xp = -xp
	}
	if m[2] != "" && p.editing {
		xp += p.c.Experience()
	}
	p.c.setExperience(xp)
	return true, cmp.Or(within("experience", xp, 0, maxExperience), p.once("experience", item))
}

var starredDice = regexp.MustCompile(`^[-+/\dd½ *]+`)

// asterisks counts those of "4+1** (19hp)".
func asterisks(hitDice string) int {
	const most = 9
	return min(strings.Count(starredDice.FindString(hitDice), "*"), most)
}

// Worth returns the experience for defeating c: what its line states, or else
// the figure for its hit dice or level, and its asterisks.
func (c *Character) Worth() (worth int) {
	if stated, ok := c.notedXP(); ok {
		return stated
	}
	hd := c.hitDice()
	if hd.Count == 1 && hd.Bonus < 0 {
		hd = HitDice{}
	}
	for _, row := range careers().Worth {
		if hd.Count > row.HD || hd.Count == row.HD && (hd.Bonus > 0 || !row.Plus) {
			more := (hd.Count - row.HD) * row.Each
			worth = row.Base + more + c.Asterisks*(row.Star+more)
		}
	}
	return worth
}

// Earn gives c a share of an award, adjusted by so many percent for prime
// requisites. A hireling keeps half.
func (c *Character) Earn(share int) (gained, percent int) {
	percent = c.adjustment()
	if gained = share * (100 + percent) / 100; c.Ally {
		gained /= 2
	}
	c.setExperience(c.Experience() + gained)
	return gained, percent
}

func (c *Character) adjustment() (percent int) {
	k, ok := careerOf(c.Class)
	if !ok {
		return 0
	}
	score := func(name string) int { return c.Score(Ability(slices.Index(AbilityNames(), name))) }
	for _, row := range careers().Prime {
		if k.Prime != "" && score(k.Prime) >= row.From {
			return row.Percent
		}
	}
	for _, row := range k.Bonus {
		met := true
		for name, least := range row.Scores {
			met = met && score(name) >= least
		}
		if met {
			return row.Percent
		}
	}
	return 0
}

// NextLevelAt returns the experience that c's next level takes, or why there is none.
func (c *Character) NextLevelAt() (int, error) {
	k, ok := careerOf(c.Class)
	switch {
	case !ok:
		return 0, fmt.Errorf("%s has no class to advance in: give one with /character edit, as in Fighter 1", c.Name)
	case c.Level >= k.highest():
		return 0, fmt.Errorf("%s can go no higher: the %s's last level is %d", c.Name, k.Name, k.highest())
	}
	return k.threshold(c.Level + 1), nil
}

// LevelUp gives c the next level and its hit points, whatever c's experience.
func (c *Character) LevelUp(source dice.Source) (Gain, error) {
	if _, err := c.NextLevelAt(); err != nil {
		return Gain{}, err
	}
	k, _ := careerOf(c.Class)
	c.Level++
	g := k.gain(c, c.Level, c.Level, source)
	c.MaxHP = min(c.MaxHP+g.Total, maxNumber)
	c.HP = min(c.HP+g.Total, c.MaxHP)
	return g, nil
}

// drainExperience lowers experience to halfway through the level that c has been drained to.
func (c *Character) drainExperience() {
	if k, ok := careerOf(c.Class); ok {
		c.setExperience(min(c.Experience(), (k.threshold(c.Level)+k.threshold(c.Level+1))/2))
	}
}
