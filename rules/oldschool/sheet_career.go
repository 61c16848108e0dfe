package oldschool

import (
	_ "embed"
	"fmt"
	"slices"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"fleshwound/rules/dice"
)

//go:embed classes.toml
var classesFile []byte

// lastHitDie is the last level for which a die is rolled.
const lastHitDie = 9

// careerTables is classes.toml, which explains its keys.
type careerTables struct {
	Usual map[string]string
	Prime []struct{ From, Percent int }
	Worth []struct {
		HD, Base, Star, Each int
		Plus                 bool
	}
	Class []career
}

type career struct {
	Career
	Prime string
	Least map[string]int
	Bonus []struct {
		Scores  map[string]int
		Percent int
	}
	Flat   int
	Levels []int
}

// A Career is a class that a character can be rolled up in, with its starting kit and spell.
type Career struct{ Name, Kit, Spell string }

var careers = sync.OnceValue(func() (tables careerTables) {
	if err := toml.Unmarshal(classesFile, &tables); err != nil {
		panic(err)
	}
	return tables
})

// Careers lists what can be rolled up.
func Careers() (list []Career) {
	for _, entry := range careers().Class {
		list = append(list, entry.Career)
	}
	return list
}

func careerOf(class Class) (career, bool) {
	all := careers().Class
	at := slices.IndexFunc(all, func(entry career) bool {
		named, _ := ClassNamed(entry.Name)
		return named == class
	})
	return all[max(at, 0)], at >= 0
}

func (k career) highest() int { return len(k.Levels) + 1 }

// threshold is the experience at which a level starts.
func (k career) threshold(level int) int {
	if level < 2 {
		return 0
	}
	return k.Levels[min(level, k.highest())-2]
}

// A Gain is the hit points of one or more levels.
type Gain struct {
	Sides int
	Faces []int
	// CON is added to each die, which then gives at least 1. Flat is for the levels with no die.
	CON, Flat, Total int
}

// gain rolls the hit points of the levels from first through last.
func (k career) gain(c *Character, first, last int, source dice.Source) Gain {
	g := Gain{Sides: c.Class.hitDie(), CON: AbilityModifier(c.Score(CON))}
	for level := first; level <= last; level++ {
		if level > lastHitDie {
			g.Flat += k.Flat
			continue
		}
		face := source.Roll(g.Sides)
		g.Faces, g.Total = append(g.Faces, face), g.Total+max(1, face+g.CON)
	}
	g.Total += g.Flat
	return g
}

// RolledUp is how a character was made.
type RolledUp struct {
	// Abilities are as they fell, before any was raised to the class's minimum.
	Abilities [6]dice.Throw
	HP        Gain
	Kit       string
}

// FindCareer returns the one of the [Careers] that a word names, if it has a level.
func FindCareer(class string, level int) (Career, Training, error) {
	named, _ := ClassNamed(class)
	k, ok := careerOf(named)
	switch {
	case !ok:
		return Career{}, Training{}, fmt.Errorf("%q is not a class that can be rolled up", class)
	case level < 1 || level > k.highest():
		return Career{}, Training{}, fmt.Errorf("the %s's levels go from 1 to %d", k.Name, k.highest())
	}
	return k.Career, Training{named, level}, nil
}

// RollUp gives a character with a career 3d6 for each ability in order, and then its hit points.
func (c *Character) RollUp(source dice.Source) RolledUp {
	k, _ := careerOf(c.Class)
	rolls := RolledUp{Kit: k.Kit}
	for i, ability := range AbilityNames() {
		rolls.Abilities[i] = dice.Simple{Count: 3, Sides: 6}.Roll(source)
		c.Abilities[i] = max(rolls.Abilities[i].Total, k.Least[ability])
	}
	rolls.HP = k.gain(c, 1, c.Level, source)
	c.HP, c.MaxHP = rolls.HP.Total, rolls.HP.Total
	return rolls
}
