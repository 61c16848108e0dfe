// Fleshwound is a Discord bot that runs tabletop combat under Tribe 8 and
// old-school rules. Run "fleshwound help" for its command line.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"

	"fleshwound/bot"
	"fleshwound/config"
)

const usage = `Fleshwound runs tabletop combat in Discord.

Usage:
  fleshwound          run the bot, with the settings in .env (see .env.example)
  fleshwound demo     play a sample fight of each system
  fleshwound console [--json] [--db PATH] [--seed N] [FILE]
                      type the bot's commands with no Discord, or play FILE
      --json          answer each line with one line of JSON
      --db PATH       keep games in this SQLite file; otherwise nothing is stored
      --seed N        roll the same dice on every run
  fleshwound doctor   check the settings, and print the invite link
  fleshwound backup PATH
                      copy the SQLite file to a new one, even while the bot runs
  fleshwound migrate URL
                      copy the SQLite file into an empty PostgreSQL database
  fleshwound adopt    take over the games of another Discord application
  fleshwound version  say which build this is
  fleshwound help     show this
`

const noToken = `DISCORD_TOKEN is not set. To get one, create an application at
https://discord.com/developers/applications and press Reset Token on its Bot page.
Then put it in a file named .env in this folder, as DISCORD_TOKEN=your-token`

// A usageError is a mistake in the command line or the settings: exit status 2.
type usageError struct{ error }

func misuse(problem string) error {
	return usageError{errors.New(problem + `: see "fleshwound help"`)}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second signal ends the process at once

	err := run(ctx, os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		fmt.Print(usage)
	case err == nil, ctx.Err() != nil && errors.Is(err, context.Canceled):
	default:
		fmt.Fprintln(os.Stderr, "fleshwound:", err)
		if errors.As(err, &usageError{}) {
			os.Exit(2)
		}
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 {
		return runBot(ctx)
	}
	switch args[0] {
	case "console":
		return runConsole(ctx, args[1:])
	case "demo":
		if _, err := operand(args, ""); err != nil {
			return err
		}
		return bot.Demo(ctx, os.Stdout)
	case "doctor":
		return withSettings(args, "", func(cfg config.Config, _ string) error { return bot.Doctor(ctx, cfg, os.Stdout) })
	case "backup":
		return withSettings(args, "PATH", func(cfg config.Config, path string) error { return bot.Backup(ctx, cfg, path, os.Stdout) })
	case "migrate":
		return withSettings(args, "URL", func(cfg config.Config, url string) error { return bot.Migrate(ctx, cfg, url, os.Stdout) })
	case "adopt":
		return withSettings(args, "", func(cfg config.Config, _ string) error { return bot.Adopt(ctx, cfg, os.Stdout) })
	case "version", "-version", "--version":
		if _, err := operand(args, ""); err != nil {
			return err
		}
		_, err := fmt.Println(version())
		return err
	case "help", "-h", "-help", "--help":
		return flag.ErrHelp
	}
	return misuse("there is no such subcommand") // not quoted: it may be the token
}

func runBot(ctx context.Context) error {
	cfg, err := config.Load(".", os.Getenv)
	switch {
	case err != nil:
		return usageError{err}
	case cfg.Token != "":
		return bot.Run(ctx, cfg, slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: cfg.LogLevel})))
	case bot.Interactive():
		fmt.Print(noToken, "\n\n")
		return runConsole(ctx, nil)
	}
	return usageError{errors.New(noToken)}
}

func runConsole(ctx context.Context, args []string) error {
	options := bot.ConsoleOptions{In: os.Stdin, Out: os.Stdout, Err: os.Stderr}
	flags := flag.NewFlagSet("console", flag.ContinueOnError)
	flags.BoolVar(&options.JSON, "json", false, "")
	flags.StringVar(&options.Database, "db", "", "")
	flags.Func("seed", "", func(text string) error {
		seed, err := strconv.ParseUint(text, 10, 64)
		if err != nil {
			return errors.New("it must be a whole number, 0 or more")
		}
		options.Seed = &seed
		return nil
	})
	files, err := parseFlags(flags, args, 1)
	if err != nil {
		return err
	}
	if len(files) > 0 {
		options.Script = files[0]
	}
	return bot.Console(ctx, options)
}

// withSettings runs a subcommand that needs the bot's settings.
func withSettings(args []string, operandName string, subcommand func(config.Config, string) error) error {
	value, err := operand(args, operandName)
	if err != nil {
		return err
	}
	cfg, err := config.Load(".", os.Getenv)
	if err != nil {
		return usageError{err}
	}
	return subcommand(cfg, value)
}

// operand returns the one argument of a subcommand that has no flags. If name
// is empty, it must have none.
func operand(args []string, name string) (string, error) {
	flags := flag.NewFlagSet(args[0], flag.ContinueOnError)
	if name == "" {
		_, err := parseFlags(flags, args[1:], 0)
		return "", err
	}
	others, err := parseFlags(flags, args[1:], 1)
	switch {
	case err != nil:
		return "", err
	case len(others) == 0:
		return "", misuse(args[0] + " needs a " + name)
	}
	return others[0], nil
}

// parseFlags returns up to limit other arguments, which may stand among the flags.
func parseFlags(flags *flag.FlagSet, args []string, limit int) (others []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		switch err := flags.Parse(args); {
		case errors.Is(err, flag.ErrHelp):
			return nil, err
		case err != nil && strings.Contains(err.Error(), "://"):
			return nil, misuse("a URL is not a flag") // not quoted: it may hold a password
		case err != nil:
			return nil, misuse(err.Error())
		case flags.NArg() == 0:
			return others, nil
		case len(others) == limit:
			return nil, misuse("there are too many arguments")
		}
		others, args = append(others, flags.Arg(0)), flags.Args()[1:]
	}
}
