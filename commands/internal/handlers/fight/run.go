package fight

import (
	"errors"
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/crowd"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/pick"
	"fleshwound/commands/internal/system"
	"fleshwound/commands/internal/turns"
	"fleshwound/rules/encounter"
)

// These play turns as they were declared, or else in the obvious way.
func runCommands() []call.Command {
	return []call.Command{
		{Name: "run", Needs: call.NeedsFight, GM: true, Unlisted: true, Run: runFoes, Options: []call.Option{
			call.Choice("hidden", "What the hidden do before the round ends", hiddenAttack, hiddenWait),
		}},
		{Name: turns.AmbushCommand, Needs: call.NeedsFight, GM: true, Unlisted: true, Run: ambush, Options: []call.Option{
			call.Choice("side", "Whose hidden members attack", string(encounter.Party), string(encounter.Foes)),
		}},
		{Name: "declared", Needs: call.NeedsFight, Unlisted: true, Run: asDeclared},
	}
}

func asDeclared(c *call.Call) (call.Outcome, error) {
	fight := c.Fight()
	up := crowd.Visible(c.View(), fight.Scene.Waiting())
	if len(up) != 1 {
		return call.Outcome{}, system.ErrStale
	}
	m, scene := up[0], fight.Scene
	if err := c.RequireOwn(m); err != nil {
		return call.Outcome{}, err
	}
	if !scene.Intent(m, c.View()).Attacks {
		told := carriedOut(c, m) // before the round's end forgets it
		events, err := turns.EndTurn(fight, system.Next{GM: true})
		return call.Told(append([]encounter.Event{told}, events...), err)
	}
	if err := scene.MayAttack(m); err != nil {
		return call.Outcome{}, err
	}
	declared := func() encounter.Member { return pick.InSight(c, m, scene.DeclaredTarget(m)) }
	if declared() == nil {
		return picker(c, up, system.Move{}, "No declared target is standing, so any is free.")
	}
	events, err := attackAll(c, m, declared)
	if turns.EndsTurns(c) {
		turns.Close(c, m)
	}
	return call.Told(events, err)
}

// carriedOut tells of a declaration that takes no roll.
func carriedOut(c *call.Call, m encounter.Member) encounter.Event {
	words := c.Fight().Scene.Intent(m, c.Tx.PlayerView()).Words
	return narration.SayOf(m, card.Textf("%s, as declared: %s", m.Self().Name, words))
}

// attackAll makes each attack that someone has left, or has kept from hiding, for
// as long as there is a target and nobody has to be asked.
func attackAll(c *call.Call, m encounter.Member, target func() encounter.Member) (events []encounter.Event, err error) {
	scene := c.Fight().Scene
	for kept := scene.Kept(m); scene.Kept(m) == kept && !scene.Acted(m) && !scene.Held(m) && encounter.Standing(m); {
		order := system.Attack{Attacker: m, Target: target(), GM: c.IsGM()}
		if order.Target == nil {
			break
		}
		made, err := scene.Attack(order)
		if err != nil {
			return events, err
		}
		events = append(events, made...)
	}
	return events, nil
}

// runFoes plays the foes in sight until one of the party is up, a question is
// asked, the round is over or the fight is decided. Players see the same with
// anyone hidden as without, so what the GM is asked about them comes first.
func runFoes(c *call.Call) (call.Outcome, error) {
	fight := c.Fight()
	scene, round := fight.Scene, fight.Scene.Turn().Round
	if passed := passedByRun(c); passed != nil && !c.Has("hidden") {
		return confirmPassing(c, passed)
	}
	var events []encounter.Event
	if scene.Turn().Who.Hidden { // a fight was stored so
		events = scene.Settle()
	}
	for turn := scene.Turn(); turn.Round == round && turn.Phase == encounter.Act && turn.Who.Side == encounter.Foes; turn = scene.Turn() {
		playing := callUp(c)
		events = append(events, playFoes(c, playing)...)
		if fight.Decided() || slices.ContainsFunc(playing, scene.Held) {
			if turns.EndsTurns(c) {
				turns.Close(c, playing...)
			}
			break
		}
		if turn.Who.ID == 0 && !turns.EndsTurns(c) {
			break
		}
		passed, err := turns.EndTurn(fight, system.Next{GM: true})
		if err != nil {
			return call.Outcome{}, err
		}
		events = append(events, passed...)
	}
	if events == nil {
		return call.Outcome{}, errors.New("no foe has anything to do just now: answer what is asked, or press Attack or Next")
	}
	return call.Told(events, nil)
}

func improvise(scene system.Scene, m encounter.Member) []encounter.Event {
	if encounter.Standing(m) {
		return scene.Improvise(m)
	}
	return nil
}

// playFoes has each foe do what its system thinks best, or go for its declared
// target, or its last, or else anyone.
func playFoes(c *call.Call, foes crowd.Crowd) (events []encounter.Event) {
	fight := c.Fight()
	scene := fight.Scene
	var idle, crowded crowd.Crowd
	for _, m := range foes.Where(func(m encounter.Member) bool { return !scene.Acted(m) }) {
		if !scene.Intent(m, c.View()).Attacks {
			events = append(events, carriedOut(c, m))
			continue
		}
		if made := improvise(scene, m); made != nil {
			events = append(events, made...)
			continue
		}
		if scene.Crowded(m) {
			crowded = append(crowded, m)
			continue
		}
		made, err := attackAll(c, m, func() encounter.Member {
			if declared := pick.InSight(c, m, scene.DeclaredTarget(m)); declared != nil {
				return declared
			}
			if last := pick.InSight(c, m, m.Self().LastTarget); last != nil && last.Self().Side != m.Self().Side && scene.InFront(last) {
				return last
			}
			return pick.AnyEnemy(c, m)
		})
		if events = append(events, made...); err != nil { // out of reach, say: Attack gives the reason
			idle = append(idle, m)
		}
	}
	if idle != nil {
		events = append(events, leftOut(idle, "%s holds back.", "%s hold back."))
	}
	if crowded != nil {
		events = append(events, leftOut(crowded, "%s cannot reach: the way is too narrow.", "%s cannot reach: the way is too narrow."))
	}
	return events
}

// leftOut says why some foes made no attack, in words for one and for several.
func leftOut(foes crowd.Crowd, one, several string) encounter.Event {
	return narration.Notice(func(view system.View) (p system.Passage) {
		if seen := crowd.Visible(view, foes); seen != nil {
			p.Lines = []card.Text{card.Textf(string(narration.Plural(len(seen), card.Text(one), card.Text(several))), crowd.Name(seen))}
		}
		return p
	})
}
