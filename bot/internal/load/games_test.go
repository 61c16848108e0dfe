package load

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"fleshwound/bot/internal/store"
	"fleshwound/commands"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

// Game n is in the channel numbered firstID+n, and its GM has that number too.
const firstID = 1_000_000_000_000_000_000

func request(game int, command string, options map[string]string) wire.Request {
	number := strconv.Itoa(firstID + game)
	return wire.Request{Caller: wire.Caller{ID: id.User(number)}, Place: wire.Place{Guild: "7", Channel: id.Channel(number)}, Command: command, Options: options}
}

func play(b *testing.B, service *commands.Service, r wire.Request) wire.Reply {
	reply := service.Run(b.Context(), r)
	if reply.Refusal != "" {
		b.Errorf("/%s: %s %v", r.Command, reply.Refusal, reply.Fault)
	}
	return reply
}

// An opening is who is surprised.
type opening string

const eitherFirst, partyFirst opening = "", "foes"

// startFight gives a game a fight of 4 against 6 that can take any number of hits.
func startFight(b *testing.B, service *commands.Service, game int, surprised opening) {
	play(b, service, request(game, "character add", map[string]string{"stats": "4 Hero: Fighter 3, hp 900000, STR 16, chain, shield, helm, rapier, dirk"}))
	reply := play(b, service, request(game, "fight start", map[string]string{"foes": "6 Goblin: AC 6, HD 1-1, hp 900000, Att 1 x spear (1d6), ML 7", "surprised": string(surprised)}))
	for _, tracker := range service.HandOver(b.Context(), reply).Trackers {
		if err := service.TrackerPosted(b.Context(), tracker, "5"); err != nil {
			b.Error(err)
		}
	}
}

func openStore(b *testing.B, path string) store.Store {
	games, err := store.Open(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	return games
}

// databaseOf returns the path of a SQLite file with so many fights under way.
func databaseOf(b *testing.B, fights int, surprised opening) string {
	const atOnce = 64
	path := filepath.Join(b.TempDir(), "games.db")
	games := openStore(b, path)
	defer games.Close()
	service := commands.New(games, commands.Options{})
	var makers sync.WaitGroup
	for first := range atOnce {
		makers.Go(func() {
			for game := first; game < fights && !b.Failed(); game += atOnce {
				startFight(b, service, game, surprised)
			}
		})
	}
	makers.Wait()
	return path
}

// The attack nearly always hits, so that it changes a sheet and the tracker.
func attackOptions() map[string]string {
	return map[string]string{"who": "Goblin 1", "target": "Hero 2", "modifier": "20"}
}

// attacks goes round the games, so that no GM meets the limit on commands.
func attacks(games int) func(int) interaction {
	var options []string
	for name, value := range attackOptions() {
		options = append(options, name, value)
	}
	data := slash("attack", options...)
	return func(n int) interaction {
		return interaction{user: firstID + n%games, channel: firstID + n%games, data: data}
	}
}

func rolls(n int) interaction {
	const people = 10_000
	return interaction{user: 2*firstID + n%people, channel: firstID, data: slash("roll", "dice", "2d6+1")}
}

// BenchmarkAttackInABigGame compares a game with a full bestiary and log to a
// new one, through the commands and SQLite, turn and turn about.
func BenchmarkAttackInABigGame(b *testing.B) {
	const small, big = 0, 1
	games := openStore(b, filepath.Join(b.TempDir(), "games.db"))
	defer games.Close()
	service := commands.New(games, commands.Options{})
	startFight(b, service, small, eitherFirst)
	startFight(b, service, big, eitherFirst)

	var bestiary strings.Builder
	for n := range 2000 {
		fmt.Fprintf(&bestiary, "Beast no. %d: AC 6, HD 2, Att 2 x claw (1d4), ML 7\n", n)
	}
	load := request(big, "foe import", map[string]string{"file": "foes.txt"})
	load.File = []byte(bestiary.String())
	play(b, service, load)
	for range 10_000 {
		play(b, service, request(big, "attack", attackOptions()))
	}

	var spent [2]time.Duration
	for range 2000 {
		for game := range spent {
			start := time.Now()
			play(b, service, request(game, "attack", attackOptions()))
			spent[game] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[big])/float64(spent[small]), "big/new")
	b.ReportMetric(spent[small].Seconds()/2, "ms-new")
}
