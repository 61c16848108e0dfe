package tribe8

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
)

func (s adapter) Guide() system.Guide {
	guide := system.Guide{
		Round: []card.Text{
			"Each round, everyone first declares what they will do, slowest first. Pick a target on the newest card, or press **Declare** for anything else. The GM presses **Declare for foes**.",
			"Then everyone acts, fastest first: press **As declared**. The GM presses **Run foes**.",
		},
		Commands: []string{"declare", "attack"},
		Topic:    "wounds",
		Items: []card.Text{
			"**Attributes:** `AGI +2`, `BLD -1`",
			"**Skills:** `Melee 3`, `Dodge 2`, `Notice 1`, or any other, `Lore (rivers) 2/+1`, with its modifier",
			"**Weapons:** `sword`, `bow`, or your own: `saber (AD+9, slashing, Parry +1)`",
			"**Protection:** `armor 5`, `wood shield`",
			"**Emergency Dice:** `ED 2`",
		},
	}
	if s.rules.Book().Value("declarations") == "off" {
		guide.Round = []card.Text{"Everyone acts in turn, fastest first, with the controls on the newest card. **Attack** offers weapons and maneuvers, and **Next** passes."}
		guide.Commands = []string{"attack"}
	}
	return guide
}
