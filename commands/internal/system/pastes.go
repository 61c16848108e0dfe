package system

import (
	"strings"

	"fleshwound/rules/encounter"
)

// Pastes is what a system makes of text beyond one plain stat line.
type Pastes interface {
	// Blocks splits a paste into its creatures, each as one line.
	Blocks(paste string) []string
	// IdleNotes lists those of someone's notes that the rules give no meaning.
	IdleNotes(who encounter.Member) []string
	Converter
}

// A Converter deals with lines whose reading depends on a setting.
type Converter interface {
	// Settled rewrites a foe's line so that it reads the same under any settings.
	Settled(line string) string
	// Remedy returns the ways to read a line that was refused, if a setting
	// would settle it. Each tap has the options setting and value.
	Remedy(refusal error) (advice string, taps []Tap)
}

// Blocks splits a paste at its bars.
func (Defaults) Blocks(paste string) (blocks []string) {
	for block := range strings.SplitSeq(paste, "|") {
		if strings.TrimSpace(block) != "" {
			blocks = append(blocks, strings.TrimSpace(block))
		}
	}
	return blocks
}

// IdleNotes is all of them.
func (Defaults) IdleNotes(who encounter.Member) []string { return who.Self().Notes }

// Settled leaves the line as it is.
func (Defaults) Settled(line string) string { return line }

// Remedy offers no setting.
func (Defaults) Remedy(error) (string, []Tap) { return "", nil }
