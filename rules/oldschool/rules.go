package oldschool

import (
	_ "embed" // for rules.toml
	"maps"
	"slices"
	"sync"

	"fleshwound/rules/rulebook"
)

//go:embed rules.toml
var rulesFile []byte

var (
	builtinBook  = sync.OnceValue(func() *rulebook.Book { return must(rulebook.New(rulesFile, declareSettings())) })
	builtinRules = sync.OnceValue(func() *Rules { return must(NewRules(Book())) })
)

// must is for the embedded file, which only a broken build can get wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic("oldschool: rules.toml: " + err.Error())
	}
	return value
}

// Book returns the built-in house rules, for a GM to change.
func Book() *rulebook.Book { return builtinBook() }

// Default returns the rules of the built-in book.
func Default() *Rules { return builtinRules() }

// Rules are the rules of one game. They are immutable.
type Rules struct {
	book     *rulebook.Book
	settings settings
	weapons  map[string]weaponEntry
	armor    map[string]armorEntry
	shields  map[string]shieldEntry
	// gearNames leads from the gear key of a name or alias to the entry's name.
	gearNames map[string]string
	// maneuvers starts with the standard attack.
	maneuvers []Maneuver
	spells    []spell
	chart     chart
	// coreWord is [coreWord], unless a test makes a word newer than it is.
	coreWord func(name string) bool
}

// contents is a book as it is written.
type contents struct {
	Settings  settings               `toml:"settings"`
	Maneuvers map[string]Maneuver    `toml:"maneuvers"`
	Weapons   map[string]weaponEntry `toml:"weapons"`
	Armor     map[string]armorEntry  `toml:"armor"`
	Shields   map[string]shieldEntry `toml:"shields"`
	Spells    map[string]spell       `toml:"spells"`
	Chart     chart                  `toml:"chart"`
}

// NewRules checks a book and returns its rules. An error names the line at fault.
func NewRules(book *rulebook.Book) (*Rules, error) { return newRules(book, coreWord) }

func newRules(book *rulebook.Book, coreWord func(string) bool) (*Rules, error) {
	written, err := rulebook.Decode[contents](book)
	if err != nil {
		return nil, err
	}
	r := &Rules{book: book, settings: written.Settings, coreWord: coreWord}
	for _, load := range []func(*contents) error{r.loadGear, r.loadManeuvers, r.loadSpells, r.loadChart} {
		if err := load(written); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Book returns the book that the rules were made from.
func (r *Rules) Book() *rulebook.Book { return r.book }

func sortedNames[T any](section map[string]T) []string { return slices.Sorted(maps.Keys(section)) }

// maxModifier bounds each small number of a book or a sheet.
const maxModifier = 20

// A bound is a number of a book's entry, and the range that it must be in.
type bound struct {
	key              string
	value, low, high int
}

func (r *Rules) checkBounds(section, name string, bounds ...bound) error {
	for _, b := range bounds {
		if b.value < b.low || b.value > b.high {
			return r.book.Errorf([]string{section, name, b.key}, "the %s of %s must be from %d to %d", b.key, name, b.low, b.high)
		}
	}
	return nil
}
