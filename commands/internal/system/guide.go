package system

import "fleshwound/commands/card"

// A Guide is a system's own part of /help.
type Guide struct {
	// Round says how one is played by taps, in a step or two.
	Round []card.Text
	// Commands names those that a player types most in a fight.
	Commands []string
	// Topic is a rule worth looking up.
	Topic string
	// Items says what a stat line can hold, a line for each kind.
	Items []card.Text
}
