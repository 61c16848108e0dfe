package game

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

// A trace is one kind of record or journal that can hold something about a person.
type trace struct {
	kind Kind
	home home
	// label is what people are told that it counts. A kind has none if its count
	// would move with a secret blow.
	label card.Text
	// without returns an item with nothing of the person in it, or nil if the
	// whole item must go. An item that has nothing of theirs comes back as it is.
	without func(person, []byte) ([]byte, error)
}

// A home is where the items of a kind are kept.
type home int

const (
	inRecords     home = iota // of a game
	inGameJournal             // KIND/GAME
	// inUserJournal is KIND/USER, or else one KIND for everybody. A person's own
	// goes whole. Others' entries can only stay or go, since no lock guards them.
	inUserJournal
)

// traces is everything that is stored about people. Whatever stores a person's
// ID or name needs a row here, and one in docs/privacy.md.
func traces() []trace {
	return []trace{
		{"secrets", inUserJournal, "Secret rolls, counting each reader's copy", person.outOfMessage},
		{"owed", inUserJournal, "Undelivered cards", person.outOfMessage},
		{"held", inUserJournal, "Undelivered cards", person.outOfMessage}, // an earlier release's, until they join those owed
		{"macros", inUserJournal, "Saved rolls", person.outOfMessage},
		{"drafts", inUserJournal, "Drafts", person.outOfMessage},
		{kindGMs, inRecords, "Games that you run", edited(person.outOfGMs)},
		{kindCharacter, inRecords, "Characters that are yours or mention you", person.outOfMember},
		{kindExtra, inRecords, "Foes and allies that are yours or mention you", person.outOfMember},
		{kindFight, inRecords, "", person.outOfMember},
		{kindVeils, inRecords, "", person.outOfMember},
		{kindFallen, inRecords, "", person.outOfMember},
		{kindLive, inRecords, "Live cards that name you or wait for you", edited(person.outOfLiveCard)},
		{kindPace, inRecords, "Fights that time a wait for you", edited(person.outOfPace)},
		{kindLog, inGameJournal, "Log entries", edited(person.outOfEntry)},
		{kindUndo, inGameJournal, "", edited(person.outOfStep)},
		{kindAside, inGameJournal, "Game files that wait to be imported", edited(person.outOfArchive)},
	}
}

func traceOf(family Kind, in home) (trace, bool) {
	all := traces()
	at := slices.IndexFunc(all, func(t trace) bool { return t.kind == family && t.home == in })
	return all[max(at, 0)], at >= 0
}

// A person is a user, and the ways in which stored JSON spells them.
type person struct {
	id id.User
	// stem is in every spelling.
	stem []byte
	// mentions matches each escape too, so that no match starts inside one.
	mentions *regexp.Regexp
}

func newPerson(user id.User) person {
	stem := string(user)
	if end := strings.IndexFunc(stem, func(r rune) bool { return !strings.ContainsRune(alphanumerics, r) }); end >= 0 {
		stem = stem[:end] // a console's names may have characters that get escaped
	}
	// A mention may be live, or escaped because it was typed, or bare in a summary.
	const escape, opens, closes = `(?:\\\\)?`, `(?:\\u003c|<)`, `(?:\\u003e|>)`
	name := "@(?:" + regexp.QuoteMeta(inJSON(user)) + "|" + regexp.QuoteMeta(inJSON(card.Plain(string(user)))) + ")"
	return person{user, []byte(stem), regexp.MustCompile(escape + opens + escape + name + closes + "|" + escape + name + `\b|\\.`)}
}

const alphanumerics = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// inJSON returns text as it stands between a JSON string's quotes.
func inJSON[T ~string](text T) string {
	data, _ := json.Marshal(text) // a string cannot fail
	return string(data[1 : len(data)-1])
}

func (p person) unmentioned(data []byte) []byte {
	return p.mentions.ReplaceAllFunc(data, func(match []byte) []byte {
		if bytes.ContainsRune(match, '@') {
			return []byte(card.User(""))
		}
		return match
	})
}

// edited is the rule for a kind that decodes as a T: mentions go, and edit does the rest.
func edited[T any](edit func(person, *T) error) func(person, []byte) ([]byte, error) {
	return func(p person, data []byte) ([]byte, error) {
		var value T
		if err := json.Unmarshal(data, &value); err != nil {
			return nil, err
		}
		before, _ := json.Marshal(value) // it came from JSON
		if err := edit(p, &value); err != nil {
			return nil, err
		}
		after, err := json.Marshal(value)
		switch after = p.unmentioned(after); {
		case err != nil, bytes.Equal(before, after):
			return data, err
		case string(after) == "[]": // an empty record is none at all
			return nil, nil
		}
		return after, nil
	}
}

// outOfMessage drops what is kept for someone else, if the person rolled it, is
// to read it or is mentioned in it: it may have their display name too.
func (p person) outOfMessage(data []byte) ([]byte, error) {
	for _, field := range []string{"roller", "reader"} {
		if bytes.Contains(data, p.as(field)) {
			return nil, nil
		}
	}
	if !bytes.Equal(data, p.unmentioned(data)) {
		return nil, nil
	}
	return data, nil
}

// as is a field whose value is the person. Nothing typed can pass for one,
// since JSON escapes the quotes in a string.
func (p person) as(field string) []byte { return []byte(`"` + field + `":"` + inJSON(p.id) + `"`) }

// outOfMember leaves, of every sheet in a record, the very bytes that its system
// would write with no player. Otherwise the next reading would count as a change.
func (p person) outOfMember(data []byte) ([]byte, error) {
	field := p.as("player")
	data = bytes.ReplaceAll(data, slices.Concat([]byte(","), field), nil)
	return p.unmentioned(bytes.ReplaceAll(data, slices.Concat(field, []byte(",")), nil)), nil
}

func (p person) outOfGMs(gms *[]id.User) error {
	*gms = slices.DeleteFunc(*gms, func(gm id.User) bool { return gm == p.id })
	return nil
}

func (p person) outOfLiveCard(live *LiveCard) error {
	live.Awaited = slices.DeleteFunc(live.Awaited, func(wait string) bool { return strings.HasSuffix(wait, " "+string(p.id)) })
	return nil
}

// outOfEntry keeps what the table saw, and nothing of a secret roll.
func (p person) outOfEntry(e *Entry) error {
	if e.User != p.id {
		return nil
	}
	if e.User = ""; e.Secret != nil {
		e.Public, e.Full = "", ""
	}
	return nil
}

func (p person) outOfStep(step *Step) error {
	if err := p.outOfEntry(&step.Entry); err != nil {
		return err
	}
	return p.outOfRecords(step.Records)
}

func (p person) outOfArchive(archive *Archive) error {
	for i := range archive.Log {
		if err := p.outOfEntry(&archive.Log[i]); err != nil {
			return err
		}
	}
	return p.outOfRecords(archive.Records)
}

func (p person) outOfRecords(held map[string]json.RawMessage) (err error) {
	for name, data := range held {
		if t, ok := traceOf(parseKey(name).kind, inRecords); ok {
			if held[name], err = t.without(p, data); err != nil {
				return err
			}
		}
	}
	return nil
}
