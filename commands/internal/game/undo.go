package game

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/storage"
)

// MaxUndo is how many changes can be taken back. The steps are a ring of that
// many journal entries.
const MaxUndo = 50

// A Step is one change, and what it takes to go to the other side of it.
type Step struct {
	// Deed has only the first line of each text.
	Deed
	// Records holds the old values, or once undone the new ones. A record
	// that did not exist is null.
	Records map[string]json.RawMessage `json:"records"`

	number int64
}

// A Direction is a way to go through a game's steps.
type Direction int

// The directions.
const (
	Undo Direction = -1
	Redo Direction = 1
)

func (t *Tx) pushStep(deed Deed, old map[string]json.RawMessage) {
	l := t.ledger()
	l.Step, l.Undos, l.Redos = l.Step+1, min(l.Undos+1, MaxUndo), 0
	deed.Public, deed.Full = firstLine(deed.Public), firstLine(deed.Full)
	write(t, t.journal(kindUndo), l.Step%MaxUndo, Step{Deed: deed, Records: old})
}

func firstLine(text card.Text) card.Text {
	line, _, _ := strings.Cut(string(text), "\n")
	return clipped(card.Text(line))
}

// Step returns the step that lies in a direction.
func (t *Tx) Step(ctx context.Context, direction Direction) (Step, error) {
	l := t.ledger()
	number := l.Step
	switch {
	case direction == Undo && l.Undos == 0:
		return Step{}, fmt.Errorf("there is nothing more to undo: a game keeps its last %d changes", MaxUndo)
	case direction == Redo && l.Redos == 0:
		return Step{}, errors.New("there is nothing to redo: /redo follows an /undo, until something else changes")
	case direction == Redo:
		number++
	}
	slot := number % MaxUndo
	steps, err := read[Step](ctx, t, storage.Span{Journal: t.journal(kindUndo), From: slot, Through: slot}, 1)
	if err == nil && len(steps) == 0 {
		err = errors.New("an undo step is missing")
		t.fail(key{kind: "journal"}, err)
	}
	if err != nil {
		return Step{}, err
	}
	steps[0].number = number
	return steps[0], nil
}

// Cross takes a step in the direction in which it was found. It swaps the
// step's records with the game's, so nothing is ever rolled again.
func (t *Tx) Cross(step Step, direction Direction) {
	t.flush()
	clear(t.copies)
	t.fights, t.rewound = nil, true
	for name, data := range step.Records {
		k := parseKey(name)
		if string(data) == "null" {
			data = nil
		}
		step.Records[name] = t.raw(k)
		t.overwrite(k, data)
	}
	write(t, t.journal(kindUndo), step.number%MaxUndo, step)

	l := t.ledger()
	l.Step += int64(direction)
	l.Undos += int(direction)
	l.Redos -= int(direction)
}

// Rewound reports whether the transaction is an undo or a redo.
func (t *Tx) Rewound() bool { return t.rewound }
