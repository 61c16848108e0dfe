package commands

import (
	"context"
	"encoding/json"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/handlers/sheets"
	"fleshwound/commands/wire"
	"fleshwound/rules/encounter"
)

// Sheet returns everything about a character or combatant, as JSON and as a
// card. It is the operator's view, and hides nothing from whoever asks.
func (s *Service) Sheet(ctx context.Context, place wire.Place, name string) (report json.RawMessage, sheet card.Card, err error) {
	defer call.Recover(&err)
	c := call.New(ctx, s.env, wire.Request{Place: place}, &call.Command{})
	if err := c.Open(true); err != nil {
		return nil, sheet, err
	}
	defer c.Tx.Close()
	if !c.Tx.Exists() {
		return nil, sheet, call.ErrNoGame
	}

	var among crowd.Crowd
	if fight := c.Fight(); fight != nil {
		among = fight.Roster
	}
	among = append(among, crowd.Crowd(c.Tx.Everyone()).Where(func(m encounter.Member) bool { return !among.Has(m) })...)
	m, err := among.One(name)
	if err != nil {
		return nil, sheet, err
	}
	report, err = c.System().Report(m)
	return report, sheets.Card(c, m).Fit(), err
}
