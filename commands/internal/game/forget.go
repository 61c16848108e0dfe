package game

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
)

// forgetPage is how many entries of a journal are read, and rewritten, at once.
const forgetPage = 200

// Holdings are what is stored about one person.
type Holdings struct {
	// Kinds are those of which there is anything, and that can be told.
	Kinds []Holding
	// Games counts the games that hold some of it.
	Games int
}

// Empty reports whether nothing is stored.
func (h Holdings) Empty() bool { return h.Kinds == nil && h.Games == 0 }

// A Holding is how many items there are of one kind.
type Holding struct {
	Label card.Text
	Count int
}

// About counts what [Cache.Forget] would remove.
func (c *Cache) About(ctx context.Context, user id.User) (Holdings, error) {
	return (&sweep{cache: c, person: newPerson(user)}).run(ctx)
}

// Forget removes a person from everything stored, beyond any undo. A part that
// fails stops no other, and another call takes up what is left.
func (c *Cache) Forget(ctx context.Context, user id.User) (Holdings, error) {
	return (&sweep{cache: c, person: newPerson(user), erasing: true}).run(ctx)
}

// A sweep visits every trace of a person, to count it and perhaps to erase it.
type sweep struct {
	cache *Cache
	person
	erasing bool
	// found counts the items of each kind, and total all of them.
	found map[Kind]int
	total int
}

func (s *sweep) run(ctx context.Context) (held Holdings, err error) {
	found, err := s.cache.store.Search(ctx, string(s.stem))
	if err != nil {
		return held, fmt.Errorf("searching for a person: %w", err)
	}
	s.found = map[Kind]int{}
	games, journals := found.Games, found.Journals
	for _, t := range traces() {
		if t.home == inUserJournal { // its entries need not name their owner
			journals = append(journals, key{t.kind, string(s.id)}.String())
		}
	}
	slices.Sort(journals)
	for _, journal := range slices.Compact(journals) {
		k := parseKey(journal)
		if t, ok := traceOf(k.kind, inUserJournal); ok {
			err = errors.Join(err, s.journal(ctx, t, k, s.cache.store.Commit))
		} else if _, ok := traceOf(k.kind, inGameJournal); ok {
			games = append(games, id.Game(k.name))
		}
	}
	slices.Sort(games)
	for _, gameID := range slices.Compact(games) {
		before := s.total
		if failure := s.game(ctx, gameID); failure != nil {
			err = errors.Join(err, fmt.Errorf("game %s: %w", gameID, failure))
		}
		if s.total > before {
			held.Games++
		}
	}
	if s.erasing && s.total > 0 {
		err = errors.Join(err, s.cache.store.Commit(ctx, storage.Change{Scrub: true}))
	}
	for _, t := range traces() {
		if s.found[t.kind] > 0 && t.label != "" {
			held.Kinds = append(held.Kinds, Holding{t.label, s.found[t.kind]})
		}
	}
	return held, err
}

type committer func(context.Context, storage.Change) error

// game works on the stored game, and not through a [Tx], which would keep the
// old values for undo. Each commit raises the revision, so that no other
// process can write back what it had in memory.
func (s *sweep) game(ctx context.Context, gameID id.Game) error {
	if s.erasing {
		defer s.cache.seize(gameID)()
	}
	snapshot, err := s.cache.store.Load(ctx, gameID)
	if err != nil || snapshot.Revision == 0 {
		return err
	}
	commit := func(ctx context.Context, change storage.Change) error {
		snapshot.Revision++
		change.Game, change.Revision = gameID, snapshot.Revision
		return s.cache.store.Commit(ctx, change)
	}

	// Undo steps go before the records, to which an undo would return them.
	for _, t := range traces() {
		if t.home == inGameJournal {
			if err := s.journal(ctx, t, key{t.kind, string(gameID)}, commit); err != nil {
				return err
			}
		}
	}
	var change storage.Change
	for _, record := range snapshot.Records {
		t, ok := traceOf(parseKey(record.Key).kind, inRecords)
		if !ok {
			continue
		}
		switch rest, theirs, err := s.item(t, record.Format, record.Data); {
		case err != nil:
			return err
		case theirs && rest == nil:
			change.Delete = append(change.Delete, record.Key)
		case theirs:
			change.Put = append(change.Put, storage.Record{Key: record.Key, Format: record.Format, Data: rest})
		}
	}
	return s.apply(ctx, change, commit)
}

func (s *sweep) journal(ctx context.Context, t trace, k key, commit committer) error {
	own := t.home == inUserJournal && k.name == string(s.id)
	for span := (storage.Span{Journal: k.String(), From: math.MinInt64, Through: math.MaxInt64}); ; {
		entries, err := s.cache.store.Read(ctx, span, forgetPage)
		if err != nil {
			return err
		}
		var change storage.Change
		for _, entry := range entries {
			var rest []byte
			theirs := own
			if own {
				s.count(t)
			} else if rest, theirs, err = s.item(t, entry.Format, entry.Data); err != nil {
				return err
			}
			if theirs && rest == nil {
				change.Trim = append(change.Trim, storage.Span{Journal: entry.Journal, From: entry.Seq, Through: entry.Seq})
			} else if theirs {
				entry.Data = rest
				change.Write = append(change.Write, entry)
			}
		}
		if err := s.apply(ctx, change, commit); err != nil || len(entries) < forgetPage {
			return err
		}
		span.Through = entries[len(entries)-1].Seq - 1
	}
}

// item counts one record or entry if it has anything of the person's, and
// returns what would be left of it. That keeps its format, to be upgraded when it
// is read: every format spells a person alike, and erasing must not depend on a game's rules.
func (s *sweep) item(t trace, format int, data []byte) (rest []byte, theirs bool, err error) {
	if !bytes.Contains(data, s.stem) {
		return nil, false, nil
	}
	if err := checkFormat(format); err != nil {
		return nil, false, err
	}
	if rest, err = t.without(s.person, data); err != nil || bytes.Equal(rest, data) {
		return nil, false, err
	}
	s.count(t)
	return rest, true, nil
}

func (s *sweep) count(t trace) { s.found[t.kind]++; s.total++ }

func (s *sweep) apply(ctx context.Context, change storage.Change, commit committer) error {
	if !s.erasing || len(change.Delete)+len(change.Put)+len(change.Trim)+len(change.Write) == 0 {
		return nil
	}
	return commit(ctx, change)
}

// Erase removes a game for good, even one that cannot be read.
func (c *Cache) Erase(ctx context.Context, gameID id.Game) error {
	defer c.seize(gameID)()
	snapshot, err := c.store.Load(ctx, gameID)
	if err != nil || snapshot.Revision == 0 {
		return err
	}
	return c.store.Commit(ctx, storage.Change{Game: gameID, Revision: snapshot.Revision + 1, Erase: true})
}

// seize keeps commands off a game while it is changed in the store. After
// release, the next one reads it afresh.
func (c *Cache) seize(gameID id.Game) (release func()) {
	g := c.hold(gameID)
	g.writer.Lock()
	return func() {
		c.unload(g)
		g.writer.Unlock()
		c.release(g)
	}
}
