//go:build unix

package bot

import (
	"fmt"
	"regexp"
	"strings"

	"fleshwound/bot/internal/testdiscord"
)

// A slowGame has a deadline that falls due, and secret rolls that are made, in
// one life of the bot.
type slowGame struct {
	*brawl
	player *testdiscord.User
	rolls  []*testdiscord.Interaction
}

func (v *venue) newSlowGame(life int) *slowGame {
	name := fmt.Sprint("slow", life)
	channel := v.Channel(name)
	g := &slowGame{brawl: &brawl{v: v, channel: channel, gm: v.User(name + "-gm").In(channel)}, player: v.User(name + "-player").In(channel)}
	v.do(g.gm, "/game start system:oldschool")
	v.do(g.player, "/character add stats:Brom: Fighter 3, hp 14, sword")
	v.do(g.gm, "/rules set setting:skip-after value:1 day")
	v.do(g.gm, "/fight start surprised:foes foes:Ogre: AC 5, HD 4, hp 900, D 1d10")
	v.do(g.player, "/orders set target:Ogre")
	return g
}

// age makes the wait years old, since the binary's clock cannot be moved.
func (g *slowGame) age() {
	db := g.v.database("rw")
	defer db.Close()
	var game string
	var pace []byte
	err := db.QueryRow(`SELECT game, data FROM records WHERE name = $1`, "pace/"+g.channel.ID).Scan(&game, &pace)
	if err == nil {
		pace = regexp.MustCompile(`"since":"\d{4}-\d\d-\d\d`).ReplaceAll(pace, []byte(`"since":"2001-01-01`))
		_, err = db.Exec(`UPDATE records SET data = $1 WHERE name = $2`, pace, "pace/"+g.channel.ID)
	}
	if err == nil {
		const now = `UPDATE duties SET due_at = 0 WHERE game = $1 AND name LIKE 'clocks/%'`
		_, err = db.Exec(now, game)
	}
	if err != nil {
		g.v.t.Fatal(err)
	}
}

// secretDie tells a game's rolls apart.
func secretDie(n int) string { return fmt.Sprint("1d", 770+n) }

// roll returns once the first of a few blind rolls is answered.
func (g *slowGame) roll() {
	for n := range inFlight {
		g.rolls = append(g.rolls, g.player.Send("/roll secret:blind dice:"+secretDie(n)))
	}
	g.rolls[0].Wait()
}

// auditSlowGames checks, once nothing is owed, that every answered roll reached
// its GM once, and that every deadline acted and was told once.
func (v *venue) auditSlowGames(games []*slowGame) (answered int) {
	for _, g := range games {
		for n, roll := range g.rolls {
			if _, ok := roll.Reply(); ok {
				answered++
				g.gm.AwaitSeeing(secretDie(n))
			}
		}
		v.Await("a deadline in "+g.channel.Name, func() bool { return messagesWith(g.channel.Messages(), "Time is up") > 0 })
	}
	for _, g := range games {
		for n := range g.rolls {
			if copies := messagesWith(g.gm.Sees(), secretDie(n)); copies > 1 {
				v.t.Errorf("%s: the GM got roll %d %d times", g.channel.Name, n, copies)
			}
		}
		acted := 0
		for _, entry := range g.export().Log {
			acted += strings.Count(entry.Public, "Brom follows orders")
		}
		if told := messagesWith(g.channel.Messages(), "Time is up"); acted != 1 || told != 1 {
			v.t.Errorf("%s: the deadline acted %d times, and was told %d times", g.channel.Name, acted, told)
		}
	}
	return answered
}

func messagesWith(messages []testdiscord.Message, words string) (count int) {
	for _, m := range messages {
		if strings.Contains(m.Text(), words) {
			count++
		}
	}
	return count
}
