package game

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

// Import replaces the campaign with a vetted archive's, as one change that can
// be undone. The fight of the channel that it was exported in comes to here.
func (t *Tx) Import(archive Archive, here id.Channel) {
	// Its fights take numbers that no control or tracker has seen.
	offset, highest := t.ledger().LastFight, 0
	moved := archive.move(here)

	t.imported = true
	t.clear(archivedKinds()...)
	t.unpack(archive, moved)
	for _, fight := range t.Fights() {
		highest = max(highest, fight.Number)
		fight.Veils, fight.Orders = nil, nil // a file could make them say anything
		fight.Number, fight.Move, fight.Dormant = fight.Number+offset, 0, fight.Channel != here
	}
	for _, entry := range archive.Log[max(0, len(archive.Log)-MaxLog):] {
		highest = max(highest, entry.Fight)
		if entry.Fight > 0 {
			entry.Fight += offset
		}
		entry.Channel, entry.Public, entry.Full = moved(entry.Channel), defused(entry.Public), defused(entry.Full)
		t.Append(entry)
	}
	t.ledger().LastFight += highest
	for _, m := range t.Everyone() {
		t.ledger().LastID = max(t.ledger().LastID, m.Self().ID)
	}
}

// move returns where each of the archive's channels now is. Its own and here
// change places, so that two fights never meet in one.
func (a Archive) move(here id.Channel) func(id.Channel) id.Channel {
	return func(channel id.Channel) id.Channel {
		switch channel {
		case a.Channel:
			return here
		case here:
			return a.Channel
		}
		return channel
	}
}

func (t *Tx) unpack(archive Archive, moved func(id.Channel) id.Channel) {
	for name, data := range archive.Records {
		k := parseKey(name)
		if k.kind == kindFight || k.kind == kindLeavers {
			k.name = string(moved(id.Channel(k.name)))
		}
		data, err := Upgrade(k.kind, archive.Format, data)
		var compact bytes.Buffer
		if err == nil {
			err = json.Compact(&compact, data)
		}
		if !slices.Contains(archivedKinds(), k.kind) {
			err = errors.New("an archive has no such record")
		}
		t.fail(k, err)
		t.overwrite(k, compact.Bytes())
	}
}

// defused keeps the headlines of a logged text, and makes all else in it plain:
// a file can say anything.
func defused(text card.Text) card.Text {
	var lines []card.Text
	for line := range strings.SplitSeq(string(text), "\n") {
		plain := card.Plain(card.Text(line).Bare())
		if _, ok := Headline(card.Text(line)); ok {
			plain = "**" + plain + "**"
		}
		lines = append(lines, plain)
	}
	return card.Join(lines, "\n")
}
