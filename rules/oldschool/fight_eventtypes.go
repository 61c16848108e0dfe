package oldschool

import "fleshwound/rules/encounter"

// Type implements [encounter.Event].
func (Attacked) Type() string { return "attack" }

// Concerns implements [encounter.Event].
func (e Attacked) Concerns() []encounter.Ref { return []encounter.Ref{e.Attacker, e.Target} }

// Type implements [encounter.Event].
func (Damaged) Type() string { return "damage" }

// Concerns implements [encounter.Event].
func (e Damaged) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (ChartRolled) Type() string { return "chart" }

// Concerns implements [encounter.Event].
func (e ChartRolled) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (ChartAsked) Type() string { return "chart-asked" }

// Concerns implements [encounter.Event].
func (e ChartAsked) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Relocated) Type() string { return "relocated" }

// Concerns implements [encounter.Event].
func (e Relocated) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Healed) Type() string { return "heal" }

// Concerns implements [encounter.Event].
func (e Healed) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Rested) Type() string { return "rest" }

// Concerns implements [encounter.Event].
func (e Rested) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Recovered) Type() string { return "recovered" }

// Concerns implements [encounter.Event].
func (e Recovered) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Tested) Type() string { return "test" }

// Concerns implements [encounter.Event].
func (e Tested) Concerns() []encounter.Ref { return append([]encounter.Ref{e.Who}, e.With...) }

// Type implements [encounter.Event].
func (Reacted) Type() string { return "reaction" }

// Concerns implements [encounter.Event].
func (Reacted) Concerns() []encounter.Ref { return nil }

// Type implements [encounter.Event].
func (SurpriseRolled) Type() string { return "surprise" }

// Concerns implements [encounter.Event].
func (e SurpriseRolled) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (MoraleDue) Type() string { return "morale-due" }

// Concerns implements [encounter.Event].
func (MoraleDue) Concerns() []encounter.Ref { return nil }

// Type implements [encounter.Event].
func (InitiativeRolled) Type() string { return "initiative" }

// Concerns implements [encounter.Event].
func (e InitiativeRolled) Concerns() (who []encounter.Ref) {
	for _, roll := range e.Rolls {
		who = append(who, roll.Who)
	}
	return who
}

// Type implements [encounter.Event].
func (Afflicted) Type() string { return "afflicted" }

// Concerns implements [encounter.Event].
func (e Afflicted) Concerns() []encounter.Ref { return []encounter.Ref{e.Attacker, e.Target} }

// Type implements [encounter.Event].
func (Cast) Type() string { return "cast" }

// Concerns implements [encounter.Event].
func (e Cast) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Stricken) Type() string { return "stricken" }

// Concerns implements [encounter.Event].
func (e Stricken) Concerns() []encounter.Ref { return append([]encounter.Ref{e.Who}, e.With...) }

// Type implements [encounter.Event].
func (Unaffected) Type() string { return "unaffected" }

// Concerns implements [encounter.Event].
func (e Unaffected) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (SaveAsked) Type() string { return "save-asked" }

// Concerns implements [encounter.Event].
func (e SaveAsked) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Regrew) Type() string { return "regrew" }

// Concerns implements [encounter.Event].
func (e Regrew) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Refreshed) Type() string { return "refreshed" }

// Concerns implements [encounter.Event].
func (e Refreshed) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Readied) Type() string { return "readied" }

// Concerns implements [encounter.Event].
func (e Readied) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Overruled) Type() string { return "overruled" }

// Concerns implements [encounter.Event].
func (e Overruled) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (Reminded) Type() string { return "reminded" }

// Concerns implements [encounter.Event].
func (e Reminded) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (TooLate) Type() string { return "too-late" }

// Concerns implements [encounter.Event].
func (e TooLate) Concerns() []encounter.Ref { return []encounter.Ref{e.Who} }

// Type implements [encounter.Event].
func (MoraleBroke) Type() string { return "morale-broke" }

// Concerns implements [encounter.Event].
func (e MoraleBroke) Concerns() []encounter.Ref { return append([]encounter.Ref{e.Who}, e.With...) }
