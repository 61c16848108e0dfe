package bot

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"fleshwound/bot/internal/console"
	"fleshwound/bot/internal/store"
	"fleshwound/commands"
	"fleshwound/rules/dice"
)

const consoleGreeting = `Fleshwound's console plays the bot's commands with no Discord.
Try /roll 2d6 or /help; .help lists the console's own lines. Tab completes, and Ctrl-D leaves.
`

// ConsoleOptions say how the console runs.
type ConsoleOptions struct {
	// In supplies the lines, unless Script names a file of them. If both In and
	// Out are the terminal, lines have history and completion.
	In     io.Reader
	Script string
	// Out gets the messages, and Err any failure of the bot itself.
	Out, Err io.Writer
	// JSON prints one line of JSON for each line read, in place of cards.
	JSON bool
	// Database is the path of a SQLite file. Without it nothing is stored.
	Database string
	// Dir is where files are read and written: by default, the current folder.
	Dir string
	// Seed, if set, makes the dice the same on every run.
	Seed *uint64
}

// Console plays commands with no Discord, until its lines or ctx end. A line
// that is refused is not an error.
func Console(ctx context.Context, options ConsoleOptions) (err error) {
	in := options.In
	if options.Script != "" {
		script, err := os.Open(options.Script)
		if err != nil {
			return err
		}
		defer script.Close()
		in = script
	}

	url, greeting := options.Database, consoleGreeting
	if url == "" {
		url, greeting = store.InMemory, greeting+"Nothing is stored: start with --db PATH to keep your games.\n"
	}
	games, err := store.Open(ctx, url)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, games.Close()) }()

	var source dice.Source
	if options.Seed != nil {
		source = seededDice(*options.Seed)
	}
	var sitting *console.Session
	service := commands.New(games, commands.Options{Dice: source, Now: func() time.Time { return sitting.Now() }})
	sitting = console.New(service, commands.Specs(), cmp.Or(options.Dir, "."))
	loop := console.Loop{
		Session: sitting,
		Printer: console.NewCards(options.Out),
		Faults:  options.Err,
	}
	switch {
	case options.JSON:
		loop.Printer = console.JSON{Out: options.Out}
	case in == os.Stdin && options.Out == os.Stdout && Interactive():
		fmt.Fprintln(options.Out, greeting)
		defer fmt.Fprintln(options.Out) // leave the last prompt's line
		return loop.Converse(ctx)
	}
	return loop.Play(ctx, in)
}

// Interactive reports whether the process reads from and writes to a terminal.
func Interactive() bool { return console.IsTerminal(os.Stdin) && console.IsTerminal(os.Stdout) }

func seededDice(seed uint64) dice.Source {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	return dice.NewRandom(key)
}
