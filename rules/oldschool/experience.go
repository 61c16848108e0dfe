package oldschool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/statline"
)

// maxExperience is the most that a sheet holds, and that a foe is worth.
const maxExperience = 99_999_999

// Experience returns what c has earned, which release 1 kept as a note, or the
// least for c's level if that is more. The least is looked up and never stored,
// so it follows the level and the table however either changes.
func (c *Character) Experience() int {
	noted, _ := c.notedXP()
	earned := cmp.Or(c.XP, noted)
	if k, ok := c.career(); ok {
		return max(earned, k.threshold(c.Level))
	}
	return earned
}

// career returns the class in which c has experience. A foe has none: its figure is its worth.
func (c *Character) career() (career, bool) {
	k, ok := careerOf(c.Class)
	return k, ok && c.Side != encounter.Foes
}

// notedXP returns the figure in the last note that states one.
func (c *Character) notedXP() (xp int, stated bool) {
	for _, note := range slices.Backward(c.Notes) {
		if x, ok := readXP(note); ok && x.sign == "" {
			return min(x.figure+x.perHP*c.MaxHP, maxExperience), true
		}
	}
	return 0, false
}

// setExperience takes the place of any noted figure, but keeps a remark on it.
func (c *Character) setExperience(xp int) {
	c.XP = min(max(xp, 0), maxExperience)
	for _, note := range c.Notes {
		x, _ := readXP(note)
		statline.Note(&c.Combatant, x.remark)
	}
	c.Notes = slices.DeleteFunc(c.Notes, statesXP)
}

// asterisks counts those of "4+1** (19hp)".
func asterisks(hitDice string) int {
	const most = 9
	figure := strings.TrimSuffix(hitDice, strings.TrimLeft(hitDice, "-+/0123456789d½ *"))
	return min(strings.Count(figure, "*"), most)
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
		return 0, fmt.Errorf("%s has no class to advance in: give one with /character edit who:%[1]s stats:Fighter 1", c.Name)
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
	if k, ok := c.career(); ok {
		c.setExperience((k.threshold(c.Level) + k.threshold(c.Level+1)) / 2)
	}
}
