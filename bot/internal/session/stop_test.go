package session

import (
	"context"
	"testing"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands"
	"fleshwound/commands/storage"
	"fleshwound/commands/wire"
)

// An interrupted service stops the bot on any command, and then sets up a fight
// and forecasts it.
type interrupted struct {
	*fake
	signal func()
}

func (s interrupted) Run(ctx context.Context, r wire.Request) (reply wire.Reply) {
	s.signal()
	games := commands.New(storage.NewMemory(), commands.Options{})
	for _, step := range []struct{ command, option, value string }{
		{"character add", "stats", "Brom: Fighter 3, hp 14, sword"},
		{"fight start", "foes", "6 Goblin"},
	} {
		r.Command, r.Options = step.command, map[string]string{step.option: step.value}
		r.ID += "1"
		if games.Run(ctx, r).Refusal != "" {
			return replying(private("Light work was refused"))
		}
	}
	r.Command, r.Options = "odds fight", nil
	return games.Run(ctx, r)
}

func TestStoppingCancelsHeavyWorkAndSaysSo(t *testing.T) {
	f := &fake{Server: testdiscord.New(t)}
	ctx, signal := context.WithCancel(t.Context())
	defer signal()
	ended := make(chan error, 1)
	go func() { ended <- Run(ctx, interrupted{f, signal}, options(f.Server), f.NewLog().Logger()) }()
	f.AwaitOnline()

	gm := f.User("gm")
	gm.Send("/say")
	if err := <-ended; err != nil {
		t.Fatal(err)
	}
	gm.AwaitSeeing("The bot stopped before that was done")
}
