package call

import "strings"

// A system whose stat blocks are pasted from books may have either of these methods.
type (
	blockSplitter interface {
		// Blocks splits a paste into its creatures, each as one line.
		Blocks(paste string) []string
	}
	remedier interface {
		// Remedy adds to the refusal of a line whatever can be done about it.
		Remedy(refusal error) error
	}
)

// Blocks splits a paste or a list into its stat lines and names. Unless the
// system knows better, they are split by bars.
func (c *Call) Blocks(paste string) (blocks []string) {
	if s, ok := c.System().(blockSplitter); ok {
		return s.Blocks(paste)
	}
	for block := range strings.SplitSeq(paste, "|") {
		if block = strings.TrimSpace(block); block != "" {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// Remedy returns a refusal with any buttons that the system offers for it.
func (c *Call) Remedy(refusal error) error {
	if s, ok := c.System().(remedier); ok {
		return s.Remedy(refusal)
	}
	return refusal
}
