//go:build unix

package bot

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"syscall"
	"testing"
	"time"

	"fleshwound/bot/internal/testdiscord"
)

var (
	kills    = flag.Int("kills", 3, "how often the crash test kills the bot")
	killSeed = flag.Uint64("kill-seed", 1, "chooses when the crash test kills the bot")
)

const (
	// The load is this many games, each with this many commands unanswered.
	crashGames, inFlight = 6, 4
	// A life is at most this many commands a game, which its GMs may send
	// between them without meeting the limit on one user.
	longestLife, crashGMs = 60, 3
	// After this many kills new games begin, so that no log overflows.
	killsPerGame = 20
)

// A victim is a game that is being played when the bot dies.
type victim struct {
	*brawl
	gms []*testdiscord.User
	// sent holds this life's commands: the nth deals n damage to every ogre.
	sent []*testdiscord.Interaction
	// blows are those that earlier lives stored.
	blows []int
}

// A toll counts commands by how far they had come when the bot died.
type toll struct{ answered, storedOnly, notStored int }

func testCrashes(t *testing.T, binary string) {
	v, random := newVenue(t), rand.New(rand.NewPCG(*killSeed, 0))
	bot := v.launch(binary)
	v.AwaitOnline()

	var games []*victim
	var slow []*slowGame
	var total toll
	for kill := range *kills {
		if kill%killsPerGame == 0 {
			games = v.newVictims(kill)
		}
		slow = append(slow, v.newSlowGame(kill))
		slow[kill].age()
		playUntil(games, 1+random.IntN(longestLife))
		slow[kill].roll()
		time.Sleep(time.Duration(random.IntN(4000)) * time.Microsecond)
		v.signal(bot, syscall.SIGKILL)

		bot = v.relaunch(binary, random)
		for _, game := range games {
			game.audit(&total)
		}
		if t.Failed() {
			t.Fatalf("at kill %d, with -kill-seed=%d", kill+1, *killSeed)
		}
	}

	t.Logf("%d answered secret rolls each reached their GM, and %d deadlines each acted", v.auditSlowGames(slow), len(slow))
	v.signal(bot, syscall.SIGTERM)
	t.Logf("%d kills: %d commands answered and stored, %d stored but not answered, %d neither", *kills, total.answered, total.storedOnly, total.notStored)
}

func (v *venue) newVictims(round int) (games []*victim) {
	for n := range crashGames {
		game := &victim{brawl: v.newBrawl(fmt.Sprintf("game%d-%d", round, n))}
		game.gms = append(game.gms, game.gm)
		for len(game.gms) < crashGMs {
			gm := v.User(fmt.Sprint(game.gm.Name, "-", len(game.gms))).In(game.channel)
			v.do(game.gm, "/game gm add user:"+gm.Name)
			game.gms = append(game.gms, gm)
			game.otherSteps++
		}
		games = append(games, game)
	}
	return games
}

// playUntil returns as soon as each game's last command is sent.
func playUntil(games []*victim, commands int) {
	for n := range commands {
		for _, game := range games {
			if n >= inFlight {
				game.sent[n-inFlight].Wait()
			}
			game.sent = append(game.sent, game.gms[n%crashGMs].Send(blow(n+1)))
		}
	}
}

// relaunch starts the bot again. Now and then it is first killed while it is
// starting, which is when the database recovers.
func (v *venue) relaunch(binary string, random *rand.Rand) *exec.Cmd {
	if random.IntN(4) == 0 {
		bot := v.launch(binary)
		time.Sleep(time.Duration(random.IntN(30_000)) * time.Microsecond)
		v.signal(bot, syscall.SIGKILL)
	}
	// The dead process's last IDENTIFY may yet arrive, and pass for this one's.
	v.Await("the dead bot's sockets to close", func() bool { return len(v.Sockets()) == 0 })
	bot := v.launch(binary)
	v.AwaitOnline()
	return bot
}

// audit checks that the game holds the first so many of the commands sent,
// each one whole, and that every answered one is among them.
func (g *victim) audit(total *toll) {
	t := g.v.t
	logged := g.export().blows()
	stored := len(logged) - len(g.blows)
	if stored < 0 || stored > len(g.sent) {
		t.Fatalf("%s: %d blows are logged, after %d and %d more sent", g.channel.Name, len(logged), len(g.blows), len(g.sent))
	}
	for n, sent := range g.sent {
		switch reply, answered := sent.Reply(); {
		case answered && isRefusal(reply):
			t.Errorf("%s: command %d was refused: %s", g.channel.Name, n+1, reply.Text())
		case answered && n >= stored:
			t.Errorf("%s: command %d was answered, and is lost", g.channel.Name, n+1)
		case answered:
			total.answered++
		case n < stored:
			total.storedOnly++
		default:
			total.notStored++
		}
	}
	g.blows = slices.Concat(g.blows, countTo(stored))
	if stored > 0 {
		g.sent[stored-1].Resend() // the new process must know it too
	}
	g.sent = nil
	g.holds(g.blows...)

	if len(g.blows) > 0 {
		g.v.do(g.gm, "/undo")
		g.export().wantDamage(g.blows[:len(g.blows)-1])
		g.v.do(g.gm, "/redo")
	}
}
