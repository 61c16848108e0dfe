package names

import (
	"math/bits"
)

// A Speller is some candidates, ready to be compared with many words.
type Speller []spelling

type spelling struct {
	name, folded string
	length       int
	// letters has a bit for each letter in it. A slip adds at most one, and takes at most one away.
	letters uint64
}

func spellingOf(name string) spelling {
	s := spelling{name: name, folded: Fold(name)}
	for _, r := range s.folded {
		s.length++
		s.letters |= 1 << (r % 64)
	}
	return s
}

// NewSpeller prepares candidates.
func NewSpeller(candidates []string) Speller {
	speller := make(Speller, len(candidates))
	for i, candidate := range candidates {
		speller[i] = spellingOf(candidate)
	}
	return speller
}

// Nearest returns the candidate that typed most likely misspells, if any is
// close enough.
func (s Speller) Nearest(typed string) (string, bool) {
	want := spellingOf(typed)
	best, least := "", slips(want.folded)+1
	for i := range s {
		c := &s[i]
		if max(want.length-c.length, c.length-want.length) >= least ||
			max(bits.OnesCount64(want.letters&^c.letters), bits.OnesCount64(c.letters&^want.letters)) >= least {
			continue
		}
		if d := distance(want.folded, c.folded); d < least {
			best, least = c.name, d
		}
	}
	return best, best != ""
}

// Same reports whether two names are equal once folded. Most pairs are told
// apart, with no folding, by the first letter or digit in which they differ.
func Same(a, b string) bool {
	plain := func(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|' ' && c|' ' <= 'z' }
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	if at < min(len(a), len(b)) && plain(a[at]) && plain(b[at]) && a[at]|' ' != b[at]|' ' {
		return false
	}
	return Fold(a) == Fold(b)
}
