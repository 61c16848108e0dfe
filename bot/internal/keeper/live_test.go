package keeper

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"time"

	"fleshwound/bot/internal/embeds"
	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands"
	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

func (tb *table) LivePosted(_ context.Context, _ id.Game, _ id.Channel, live int64, _ id.Message) error {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.lives = append(tb.lives, live)
	return nil
}

// post sends a live card, and returns the telling of it to the keeper.
func (tb *table) post(k *Keeper, live int64) (tell func()) {
	c := card.Card{To: card.ToChannel(), Game: "g", Live: live, Title: "New"}
	message, err := k.discord.Post(tb.t.Context(), id.Channel(tb.ID), embeds.Message(c, nil))
	if err != nil {
		tb.t.Fatal(err)
	}
	return func() { k.Posted(tb.t.Context(), id.Channel(tb.ID), c, Sent{Message: message}) }
}

func (tb *table) edit(live, revision int64, final bool) commands.Edit {
	return commands.Edit{
		Channel: id.Channel(tb.ID), Revision: revision, Final: final,
		Card: card.Card{Game: "g", Live: live, Title: card.Textf("State %d", revision)},
	}
}

func TestALiveCardsEditsWaitCoalesceAndEnd(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(time.Hour)
	tell := tb.post(k, 1)
	k.Edit(t.Context(), tb.edit(1, 3, false))
	k.Edit(t.Context(), tb.edit(1, 2, false))
	tell()
	tb.discord.User("ann").AwaitSeeing("State 3")
	k.Edit(t.Context(), tb.edit(1, 4, false))
	k.Edit(t.Context(), tb.edit(1, 5, true))
	k.Edit(t.Context(), tb.edit(1, 6, false))
	k.Close()
	tb.expect("State 5", "")
	if edits := tb.Messages()[0].Edits; edits != 2 {
		t.Errorf("%d edits, want 2", edits)
	}
}

func TestOnlyACardThatStaysLiveIsStored(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(time.Hour)
	for _, live := range []int64{1, 2, 4, 3} {
		tb.post(k, live)()
	}
	if k.Close(); !slices.Equal(tb.lives, []int64{4}) {
		t.Errorf("stored %v at shutdown, want only 4", tb.lives)
	}
	k = tb.keeper(0)
	tb.post(k, 5)()
	if k.busy.Wait(); !slices.Contains(tb.lives, 5) {
		t.Errorf("stored %v after the gap, want 5 too", tb.lives)
	}
}

func TestANewProcessEditsTheStoredCardAndLetsADeletedOneGo(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(0)
	tb.post(k, 1)
	tb.post(k, 2)
	messages := tb.Messages()
	tb.discord.Delete(messages[0])
	for i, m := range messages {
		e := tb.edit(int64(i+1), 7, true)
		e.Message = id.Message(m.ID)
		k.Edit(t.Context(), e)
	}
	k.Close()
	tb.expect("State 7", "")
}

func TestLiveCardsAreBoundedAndFreed(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(0)
	release := make(chan struct{})
	tb.discord.Intercept(func(*http.Request) testdiscord.Fault {
		<-release
		return testdiscord.Fault{}
	})
	for live := range int64(10 * liveLimit) {
		e := tb.edit(live+1, live, true)
		e.Message = "1"
		k.Edit(t.Context(), e)
	}
	k.mu.Lock()
	if slots := len(k.channels[id.Channel(tb.ID)]); slots > liveLimit || len(k.queue) > liveLimit {
		t.Errorf("%d slots, and %d queued", slots, len(k.queue))
	}
	k.mu.Unlock()
	close(release)
	k.Close()
	if k.Forget(-1); len(k.channels) != 0 {
		t.Error("an idle channel is remembered")
	}
}

func TestAGameBegunAfreshMayRepeatANumber(t *testing.T) {
	tb := newTable(t)
	k := tb.keeper(0)
	for _, revision := range []int64{9, 2} {
		tb.post(k, 1)()
		k.Edit(t.Context(), tb.edit(1, revision, true))
		k.busy.Wait()
	}
	tb.expect("State 9\n\nState 2", "")
}
