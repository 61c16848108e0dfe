package oldschool

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/system"
)

func (adapter) Guide() system.Guide {
	return system.Guide{
		Round: []card.Text{
			"On your turn, pick a target from the menu on the newest card. **Again** repeats your last attack, **Attack** offers weapons and maneuvers, and **Next** passes.",
			"**Cast** lists the spells that you have left.",
			"For the foes, the GM presses **All attack**.",
		},
		Commands: []string{"attack", castCommand},
		Topic:    "chart",
		Items: []card.Text{
			"**Class and level:** `Fighter 3`, `Magic-User 2`",
			"**Numbers:** `hp 14`, `STR 16`, `AC 6`, `THAC0 17`",
			"**Gear:** `chain`, `shield`, `helm`, `rapier`",
			"**Spells:** `spells (sleep, 2 magic missile)`",
			"**Monsters**, as modules print them: `HD 4+1`, `Att 2 x claw (1d4)`, `D 1-6`, `ML 9`",
		},
	}
}
