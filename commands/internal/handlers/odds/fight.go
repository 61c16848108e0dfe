package odds

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
	"fleshwound/rules/dice"
	"fleshwound/rules/encounter"
)

// A forecast plays this many fights, or as many as its budget pays for. It keeps
// nothing of them, so that is more than a command's. Its time is a second limit, for
// a machine that is slow or busy.
const (
	forecastFights = 10_000
	forecastWork   = 5 * call.CommandWork
	forecastTime   = 2800 * time.Millisecond // the collector takes the rest of 4 seconds
)

var errTooLarge = errors.New("this fight is too much work to play out even once: forecast it with fewer combatants, attacks or effects")

func oddsFightCommands() []call.Command {
	return []call.Command{{
		Name: "odds fight", Summary: "Play this fight out many times: who wins, and who dies", Example: "/odds fight",
		Needs: call.NeedsFight, GM: true,
		Looks: call.Always,
		Run:   fightOdds,
	}}
}

func fightOdds(c *call.Call) (call.Outcome, error) {
	fight := c.Fight()
	if fight.Scene.Tactics() == "" {
		return call.Outcome{}, system.ErrNoOdds
	}
	if _, over := encounter.Roster[encounter.Member](fight.Roster).Victor(); over {
		return call.Outcome{}, errors.New("a forecast needs someone standing on each side")
	}
	// The fight is this call's own copy, so it outlives the lock.
	return call.Outcome{Costly: true, Later: func() ([]card.Card, error) {
		ctx, cancel := context.WithTimeout(c.Ctx, forecastTime)
		defer cancel()
		source := call.NewBudget(ctx, forecastWork, "").Meter(c.Env.OwnDice())
		f := forecastOf(fight.Scene, len(fight.Roster), source, forecastFights)
		switch {
		case call.Stopping(c.Ctx) && f.fights < forecastFights:
			return nil, call.ErrStopped
		case f.fights == 0:
			return nil, errTooLarge
		}
		return []card.Card{f.card(fight)}, nil
	}}, nil
}

// A forecast counts how many playings of a fight came out each way.
type forecast struct {
	fights int
	wins   map[encounter.Side]int
	// lengths has the rounds that each took, from this one on.
	lengths []int
	// These are in the order of the roster.
	dead, dying, maimed []int
}

// forecastOf plays some fights, or those that end before the dice's budget does.
func forecastOf(scene system.Scene, combatants int, source dice.Source, fights int) forecast {
	f := forecast{wins: map[encounter.Side]int{}, dead: make([]int, combatants), dying: make([]int, combatants), maimed: make([]int, combatants)}
	for first := scene.Turn().Round; f.fights < fights; f.fights++ {
		var ending system.Ending
		if call.Within(func() { ending = scene.PlayOut(source) }) != nil {
			break
		}
		f.wins[ending.Victor]++
		f.lengths = append(f.lengths, ending.Round-first+1)
		for i, fate := range ending.Fates {
			switch {
			case fate.Status == encounter.Dead:
				f.dead[i]++
			case fate.Status == encounter.Dying:
				f.dying[i]++
			case fate.Maimed:
				f.maimed[i]++
			}
		}
	}
	slices.Sort(f.lengths)
	return f
}

// share words a count as a percentage. Never seeing a thing does not make it impossible.
func (f forecast) share(count int) string {
	switch percent := math.Round(100 * float64(count) / float64(f.fights)); percent {
	case 0:
		return "<1%"
	case 100:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}

// margin is the half-width of a 95% confidence interval at its widest, in
// percentage points.
func (f forecast) margin() float64 { return 100 * 1.96 * 0.5 / math.Sqrt(float64(f.fights)) }

func (f forecast) card(fight *game.Fight) card.Card {
	report := card.Card{Title: card.Textf("The party wins %s of the time", f.share(f.wins[encounter.Party])), Tone: card.Secret}
	outcomes := card.Textf("The foes win %s.", f.share(f.wins[encounter.Foes]))
	if f.wins[""] > 0 {
		outcomes += card.Textf(" %s are undecided after %d rounds, or leave nobody standing.", f.share(f.wins[""]), encounter.MaxPlayout)
	}
	report.Lines = []card.Text{outcomes, card.Textf("It takes about %s from this one on, and four times in five from %d to %d.",
		encounter.Count(f.lengths[f.fights/2], "round"), f.lengths[f.fights/10], f.lengths[f.fights*9/10])}

	for i, m := range fight.Roster {
		if self := m.Self(); (self.Side == encounter.Party || self.Named) && crowd.Alive(m) {
			report.Lines = append(report.Lines, card.Textf("**%s** · dead %s · dying %s · lasting injury %s",
				self.Name, f.share(f.dead[i]), f.share(f.dying[i]), f.share(f.maimed[i])))
		}
	}
	report.Lines = append(report.Lines, card.Textf("-# From %s fights, so each figure is within %.1f points, 19 times in 20. %s",
		narration.Thousands(f.fights), f.margin(), fight.Scene.Tactics()))
	return report
}
