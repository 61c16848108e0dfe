package bot

import (
	"context"
	"errors"
	"fmt"
	"io"

	"fleshwound/bot/internal/rest"
	"fleshwound/bot/internal/store"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/config"
)

// Doctor checks the database, the token and the application's settings, and
// prints what it finds and the invite link. It changes nothing and stays off
// the gateway, so it can run beside the bot. An error counts what failed.
func Doctor(ctx context.Context, cfg config.Config, out io.Writer) error {
	c := checkup{out: out}
	found, err := store.Check(ctx, cfg.DatabaseURL)
	c.report("database", describeDatabase(cfg.DatabaseURL, found.Games), err)
	c.checkDiscord(ctx, cfg, found.Applications)
	if c.failures > 0 {
		return fmt.Errorf("%s to fix", count(c.failures, "thing"))
	}
	return nil
}

var errNoToken = errors.New("DISCORD_TOKEN is not set: copy .env.example to .env, and paste the token there")

type checkup struct {
	out      io.Writer
	failures int
}

func (c *checkup) report(subject, finding string, err error) {
	verdict := "ok"
	if err != nil {
		verdict, finding = "FAIL", err.Error()
		c.failures++
	}
	c.print(verdict, subject, finding)
}

func (c *checkup) print(verdict, subject, finding string) {
	fmt.Fprintf(c.out, "%-4s  %-8s  %s\n", verdict, subject, finding)
}

func (c *checkup) checkDiscord(ctx context.Context, cfg config.Config, games storage.Census) {
	if cfg.Token == "" {
		c.report("token", "", errNoToken)
		return
	}
	discord, err := rest.New(string(cfg.Token), cfg.APIURL)
	if err != nil {
		c.report("token", "", err)
		return
	}
	defer discord.Close()
	app, err := discord.Application(ctx)
	if c.report("token", fmt.Sprintf("signs in as %q", app.Name), err); err != nil {
		return
	}

	c.checkGames(games, app)
	c.report("settings", "commands will reach the bot, and the invite link will work", checkSettings(app))
	if !app.DefaultsSuffice() {
		c.print("warn", "install", "Discord's Add App button would leave the bot unable to post or pin: use the invite link or, under Installation in the developer portal, "+
			"give Default Install Settings the bot scope and the link's permissions")
	}
	if cfg.GuildID != "" {
		_, err := discord.Registered(ctx, app, id.Guild(cfg.GuildID))
		if rest.Is(err, rest.MissingAccess) {
			err = errors.New("the bot is not in the server that DISCORD_GUILD_ID names: add it with the invite link")
		}
		c.report("server", "the bot is in the server that DISCORD_GUILD_ID names", err)
	}
	fmt.Fprintf(c.out, "\nInvite link: %s\n", app.InviteLink())
}

// checkGames says nothing if every game is the application's own.
func (c *checkup) checkGames(games storage.Census, app rest.Application) {
	const adopt = `"fleshwound adopt" makes every game this application's`
	if others := games.Others(app.ID); others > 0 {
		finding := fmt.Sprintf("another application has %s here, which this one will never delete: "+
			"check DISCORD_TOKEN and DATABASE_URL. If you have moved the bot, %s", count(others, "game"), adopt)
		if games[app.ID] == 0 {
			c.report("games", "", errors.New(finding))
		} else {
			c.print("warn", "games", finding)
		}
	}
	if unknown := games.Unknown(); unknown > 0 {
		c.print("warn", "games", fmt.Sprintf("%s may be another application's, and will not be deleted unless played through this one. "+
			"If this is the right token, %s", count(unknown, "game"), adopt))
	}
}

func checkSettings(app rest.Application) (err error) {
	if app.Endpoint != "" {
		err = errors.New("no command will reach the bot: clear Interactions Endpoint URL, under General Information in the developer portal")
	}
	if !app.InstallsInServers() {
		err = errors.Join(err, errors.New("no server can add the bot: turn on Guild Install, under Installation in the developer portal"))
	}
	if app.NeedsCodeGrant {
		err = errors.Join(err, errors.New("the invite link will not work: turn off Requires OAuth2 Code Grant, under Bot in the developer portal"))
	}
	return err
}

func describeDatabase(url string, games int) string {
	if url == store.InMemory {
		return "in memory: every game is lost when the bot stops"
	}
	if store.Absent(url) {
		return store.Name(url) + " does not exist yet: the bot will create it. If you expected games, check DATABASE_URL and the folder that you are in"
	}
	return store.Name(url) + " has " + count(games, "game")
}
