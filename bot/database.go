package bot

import (
	"context"
	"fmt"
	"io"

	"fleshwound/bot/internal/rest"
	"fleshwound/bot/internal/store"
	"fleshwound/config"
)

// Backup copies the bot's SQLite file to a new one, even while the bot runs.
func Backup(ctx context.Context, cfg config.Config, path string, out io.Writer) error {
	games, err := store.Backup(ctx, cfg.DatabaseURL, path)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Copied %s to %s.\n", count(games, "game"), path)
	return err
}

// Migrate copies the SQLite file of a stopped bot into an empty PostgreSQL
// database: all of it, or nothing.
func Migrate(ctx context.Context, cfg config.Config, url string, out io.Writer) error {
	games, err := store.Transfer(ctx, cfg.DatabaseURL, url)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Copied %s to PostgreSQL, and checked every row. Now set DATABASE_URL to that URL, and start the bot.\n", count(games, "game"))
	return err
}

// Adopt makes every game that of the token's application, for a host who has
// moved the bot to a new one.
func Adopt(ctx context.Context, cfg config.Config, out io.Writer) error {
	if cfg.Token == "" {
		return errNoToken
	}
	discord, err := rest.New(string(cfg.Token), cfg.APIURL)
	if err != nil {
		return err
	}
	defer discord.Close()
	app, err := discord.Application(ctx)
	if err != nil {
		return err
	}
	games, err := store.Adopt(ctx, cfg.DatabaseURL, app.ID)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "%q has adopted %s. At its next start, any server that it is not in counts as having removed it.\n",
		app.Name, count(games, "game"))
	return err
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
