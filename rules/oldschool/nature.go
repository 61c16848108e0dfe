package oldschool

import (
	"slices"
	"strings"
	"sync"

	"fleshwound/rules/encounter"
	"fleshwound/rules/internal/books"
	"fleshwound/rules/names"
	"fleshwound/rules/rulebook"
)

// The kinds of damage that get past "only magic" and "only silver or magic".
const (
	magicKind  = "magic"
	silverKind = "silver"
)

// damageTable is the book's [damage].
type damageTable struct {
	Kinds []string `toml:"kinds"`
	Burns []string `toml:"burns"`
}

// A tagEntry is a sort of creature, such as undead.
type tagEntry struct {
	Source rulebook.Source `toml:"source"`
	Text   string          `toml:"text"`
	Immune []string        `toml:"immune"`
}

func (r *Rules) loadKinds(written *contents) error {
	for _, kind := range written.Damage.Kinds {
		r.addKind(kind)
	}
	for _, kind := range written.Damage.Burns {
		r.burns = append(r.burns, r.addKind(kind))
	}
	r.tags = map[string]tagEntry{}
	for _, name := range books.Names(written.Tags) {
		tag := written.Tags[name]
		if !plainName(name) || r.reserved(name) {
			return r.book.Errorf([]string{"tags", name}, "a stat line could not hold %q: use up to 32 letters, and no word that has a meaning there", name)
		}
		for i, word := range tag.Immune {
			tag.Immune[i] = names.Fold(word)
		}
		r.tags[names.Fold(name)] = tag
	}
	return nil
}

// addKind makes a kind of harm known, and returns it as the rules spell it.
func (r *Rules) addKind(kind string) string {
	if kind = names.Fold(kind); kind != "" && !slices.Contains(r.kinds, kind) {
		r.kinds = append(r.kinds, kind)
	}
	return kind
}

// Kinds lists the kinds of harm that the book names.
func (r *Rules) Kinds() []string { return slices.Clone(r.kinds) }

// A nature is what a character's powers and notes come to. It is worked out and
// never stored, so a sheet gains from a note whatever the rules learn to read.
type nature struct {
	tags, immune, half []string
	// only is the least that a weapon must be: silver or magic.
	only                   string
	regenerates, surprises int
	charges                bool
	onHit, used            []Power
	spells                 []Memorized
	// items are those that count, and unread those that are left to the GM.
	items, unread []string
	// idle are the notes in which nothing was read.
	idle []string

	// powers and notes are what it was worked out from.
	powers, notes []string
}

// nature returns what c's powers and notes come to. It may be shared, so never change it.
func (r *Rules) nature(c *Character) *nature {
	if len(c.Powers)+len(c.Notes) == 0 {
		return &r.plain
	}
	n := &nature{powers: slices.Clone(c.Powers), notes: slices.Clone(c.Notes)}
	run := ""
	for i, item := range slices.Concat(c.Powers, c.Notes) {
		if i <= len(c.Powers) {
			run = ""
		}
		var read reading
		read, run = r.readTraits(item, run)
		if folk := Class(strings.ToLower(item)); folk == Dwarf || folk == Elf || folk == Halfling { // a monster has these for a tag
			read.traits = []trait{{sort: tagTrait, word: string(folk)}}
		}
		if !read.whole() && !idleNote(item) {
			n.unread = append(n.unread, item)
		}
		if len(c.Attacks()) == 0 && slices.ContainsFunc(read.traits, func(t trait) bool { return t.strikes(r) }) {
			n.unread, read = append(n.unread, item), reading{} // there is no strike for it to go with
		}
		if read.traits == nil && i >= len(c.Powers) {
			n.idle = append(n.idle, item)
		}
		for _, t := range read.traits {
			switch {
			case r.settings.Powers == off && t.sort != tagTrait && t.sort != spellTrait && !t.used(r):
				n.unread = append(n.unread, t.String())
			default:
				n.add(r, t)
			}
		}
	}
	return n
}

func (n *nature) add(r *Rules, t trait) {
	if t.sort != spellTrait && !slices.Contains(n.items, t.String()) {
		n.items = append(n.items, t.String())
	}
	switch t.sort {
	case tagTrait:
		n.tags, n.immune = append(n.tags, t.word), append(n.immune, r.tags[t.word].Immune...)
	case onlyTrait:
		n.only = t.word
	case immuneTrait:
		n.immune = append(n.immune, t.word)
	case halfTrait:
		n.half = append(n.half, t.word)
	case regeneratesTrait:
		n.regenerates = t.count
	case surprisesTrait:
		n.surprises = t.count
	case chargesTrait:
		n.charges = true
	case spellTrait:
		n.spells = memorize(n.spells, t.word, t.count)
	case powerTrait:
		list := &n.onHit
		if t.used(r) {
			list = &n.used
		}
		if !slices.ContainsFunc(*list, func(p Power) bool { return p.Name == t.power.Name }) {
			*list = append(*list, t.power)
		}
	}
}

func (n *nature) immuneTo(word string) bool { return among(n.immune, word) }
func (n *nature) halves(word string) bool   { return among(n.half, word) }

func among(folded []string, word string) bool {
	return len(folded) > 0 && word != "" && slices.Contains(folded, names.Fold(word))
}

// shrugsOff reports whether a weapon that is or is not silver or magic does nothing.
func (n *nature) shrugsOff(silver, magic bool) bool {
	return n.only != "" && !magic && (!silver || n.only != silverKind)
}

// bears reports whether a word such as "undead" or "elves" is c's tag, class or
// note. A name is none of those: an Undead Hunter is alive.
func (n *nature) bears(c *Character, word string) bool {
	if slices.Contains(n.tags, word) {
		return true
	}
	is := sameSort(word)
	return slices.ContainsFunc(n.tags, is) || is(string(c.Class)) || slices.ContainsFunc(c.Notes, is)
}

// hasBane reports whether a weapon made against "undead" or "dragons" is made
// against c. Here alone a name counts, unless a player chose it.
func (n *nature) hasBane(c *Character, word string) bool {
	is := sameSort(word)
	return n.bears(c, word) || !c.PlayerCharacter() && (is(c.Name) || is(c.Group) || slices.ContainsFunc(strings.Fields(c.Name), is))
}

// sameSort returns a test for a word, in the singular or the plural.
func sameSort(word string) func(string) bool {
	word = singular(names.Fold(word))
	return func(other string) bool { return singular(names.Fold(other)) == word }
}

// Powers lists the powers that count for c, from its items and its notes.
func (r *Rules) Powers(c *Character) []string { return r.nature(c).items }

// IdleNotes lists those of c's notes that give it no power, no spell and no worth in experience.
func (r *Rules) IdleNotes(c *Character) []string {
	return slices.DeleteFunc(slices.Clone(r.nature(c).idle), statesXP)
}

// Unread lists what c's line says that is left to the GM.
func (r *Rules) Unread(c *Character) []string {
	list := r.nature(c).unread
	for _, routine := range r.routines(c) {
		for _, s := range routine {
			words := r.readExtra(s.Extra).unread
			if r.settings.Powers == off {
				words = s.Extra
			}
			if words = strings.TrimLeft(words, "+ "); words != "" && !slices.Contains(list, words) && r.routineArm(routine).power == nil {
				list = append(list, words)
			}
		}
	}
	return list
}

// A memo keeps what a fight has read from words. Its clones share it, so a
// forecast reads each line once and not in every playing.
type memo struct {
	sync.Mutex
	natures map[encounter.ID]*nature
	extras  map[string]extra
}

func (f *Fight) nature(c *Character) *nature {
	if len(c.Powers)+len(c.Notes) == 0 {
		return &f.rules.plain
	}
	m := f.memo
	m.Lock()
	defer m.Unlock()
	n := m.natures[c.ID]
	if n == nil || !slices.Equal(n.powers, c.Powers) || !slices.Equal(n.notes, c.Notes) {
		n = f.rules.nature(c)
		m.natures[c.ID] = n
	}
	return n
}

func (f *Fight) readExtra(text string) extra {
	m := f.memo
	m.Lock()
	defer m.Unlock()
	e, ok := m.extras[text]
	if !ok {
		e = f.rules.readExtra(text)
		m.extras[text] = e
	}
	return e
}
