package bot

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"fleshwound/bot/internal/store"
	"fleshwound/bot/internal/testdiscord"
)

const (
	pastKeeping = 31 * 24 * time.Hour
	markWarning = `level=WARN msg="the bot was removed from a server.* server=` + testdiscord.Guild
)

// playedVenue has one game, and a bot that has stopped.
func playedVenue(t *testing.T) *venue {
	v := newVenue(t)
	v.config.KeepRemovedDays = 30
	v.start()
	v.awaitServers(1)
	v.do(v.gm, "/game start system:tribe8")
	v.stop()
	return v
}

// otherApplication returns a venue with the same database, server and people.
func (v *venue) otherApplication() *venue {
	discord := testdiscord.NewFor(v.t, "900000000000000077")
	other := &venue{Server: discord, t: v.t, log: discord.NewLog(), gm: discord.User("gm"), config: v.config}
	other.config.APIURL = discord.URL
	return other
}

func (v *venue) hasGames(want int) {
	v.t.Helper()
	if found, err := store.Check(v.t.Context(), v.config.DatabaseURL); found.Games != want || err != nil {
		v.t.Errorf("%d games are left, want %d: %v", found.Games, want, err)
	}
}

func (v *venue) logged(pattern string) bool {
	return regexp.MustCompile(pattern).MatchString(v.log.String())
}

// beRemoved has the bot removed from the server, and runs it now and once its games are due to go.
func (v *venue) beRemoved() {
	v.Kick()
	v.visitAfter(0)
	v.visitAfter(pastKeeping)
}

func TestAnotherApplicationMarksAndDeletesNothing(t *testing.T) {
	v := playedVenue(t)
	other := v.otherApplication()
	other.beRemoved()
	v.hasGames(1)
	if other.logged(markWarning) || !other.logged("WARN.*games of another application") {
		t.Error("want a warning of the other application, and no mark")
	}
	var said strings.Builder
	if err := Doctor(t.Context(), other.config, &said); err == nil || !strings.Contains(said.String(), "another application has 1 game") {
		t.Errorf("the doctor ended with %v, saying:\n%s", err, &said)
	}

	v.beRemoved()
	v.hasGames(0)
	if !v.logged(markWarning) {
		t.Error("the true removal was not logged")
	}
}

func TestAnotherApplicationsOwnRemovalDeletesOnlyItsOwnGames(t *testing.T) {
	for name, c := range map[string]struct {
		meanwhile func(*venue)
		games     int
	}{
		"it only came and went": {func(*venue) {}, 1},
		"the game moved to it":  {func(other *venue) { other.do(other.gm, "/game show") }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			other := playedVenue(t).otherApplication()
			other.start()
			other.awaitServers(1)
			c.meanwhile(other)
			other.stop()
			other.beRemoved()
			other.hasGames(c.games)
		})
	}
}

func TestAnAdoptedGameGoesIfItsServerNeverInvitesTheNewBot(t *testing.T) {
	other := playedVenue(t).otherApplication()
	var said strings.Builder
	if err := Adopt(t.Context(), other.config, &said); err != nil || !strings.Contains(said.String(), "adopted 1 game") {
		t.Fatalf("it ended with %v, saying %s", err, &said)
	}
	if err := Doctor(t.Context(), other.config, &said); err != nil {
		t.Errorf("the doctor ended with %v, saying:\n%s", err, &said)
	}
	other.Kick()
	other.visitAfter(0)
	other.hasGames(1)
	other.visitAfter(pastKeeping)
	other.hasGames(0)
}
