package oldschool

import (
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
	"fleshwound/rules/oldschool"
)

func (adapter) Worth(foe encounter.Member) int { return character(foe).Worth() }

func (adapter) Award(who encounter.Member, share int) card.Text {
	c := character(who)
	gained, percent := c.Earn(share)
	why := card.Join([]card.Text{when(percent != 0, card.Textf("%+d%% for prime requisites", percent)), when(c.Ally, "half, as a hireling")}, ", ")
	return card.Textf("**%s** gains %s", c.Name, narration.Thousands(gained)) + when(why != "", " ("+why+")") + " · " + progress(c)
}

// progress is "xp 1,200 of 2,000".
func progress(c *oldschool.Character) card.Text {
	text := card.Textf("xp %s", narration.Thousands(c.Experience()))
	if needed, err := c.NextLevelAt(); err == nil {
		text += card.Textf(" of %s", narration.Thousands(needed))
	}
	return text
}

func (adapter) Earned(who encounter.Member) error {
	c := character(who)
	needed, err := c.NextLevelAt()
	if err == nil && c.Experience() < needed {
		return fmt.Errorf("%s has %s xp, and level %d takes %s", c.Name, narration.Thousands(c.Experience()), c.Level+1, narration.Thousands(needed))
	}
	return err
}

func (s adapter) LevelUp(who encounter.Member, source dice.Source) (system.Passage, error) {
	c := character(who)
	gain, err := c.LevelUp(source)
	if err != nil {
		return system.Passage{}, err
	}
	var stated []string
	if c.StatedTHAC0 != nil {
		stated = append(stated, "THAC0")
	}
	if c.StatedSaves != (oldschool.Saves{}) || c.SavesAs.Class != "" {
		stated = append(stated, "saves")
	}
	return system.Passage{Headline: card.Textf("%s reaches level %d", c.Name, c.Level), Lines: lines(
		gainWords(gain),
		card.Textf("%s · %s · THAC0 %d · %s", c.Title(), s.Vitals(c), s.rules.THAC0(c), progress(c)),
		when(stated != nil, card.Textf("-# The sheet states its own %s, which a level does not change.", strings.Join(stated, " and "))),
	)}, nil
}
