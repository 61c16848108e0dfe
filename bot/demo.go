package bot

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"io"

	"fleshwound/bot/internal/console"
	"fleshwound/commands"
	"fleshwound/commands/storage"
)

//go:embed demo/*.txt
var demoScripts embed.FS

// Demo plays a short fight of each system through the console. It stores
// nothing, and fails if a line is refused.
func Demo(ctx context.Context, out io.Writer) error {
	for _, system := range []string{"tribe8", "oldschool"} {
		script, err := demoScripts.ReadFile("demo/" + system + ".txt")
		if err != nil {
			return err
		}
		service := commands.New(storage.NewMemory(), commands.Options{Dice: seededDice(8)})
		loop := console.Loop{
			Session: console.New(service, commands.Specs(), "."),
			Printer: console.Tour{Cards: console.NewCards(out)},
			Faults:  out,
			Strict:  true,
		}
		if err := loop.Play(ctx, bytes.NewReader(script)); err != nil {
			return fmt.Errorf("the %s demo: %w", system, err)
		}
	}
	return nil
}
