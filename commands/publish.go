package commands

import (
	"slices"

	"fleshwound/commands/card"
	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/narration"
	"fleshwound/commands/internal/system"
)

// settle finishes what a handler began: turns that can no longer be taken pass
// on, and the rounds that went by count for everyone.
func (c *call) settle(out *outcome) {
	if c.tx.Rewound() || c.onlyLooks() {
		return
	}
	for _, fight := range c.tx.OpenFights() {
		out.events = append(out.events, fight.Scene.Settle()...)
		if fight.Channel == c.Place.Channel && len(out.events) > 0 {
			fight.Dormant = false
		}
		if !fight.Moved() {
			continue
		}
		fight.Move = c.tx.Changes() + 1
		out.announce = out.announce || fight.Channel == c.Place.Channel
		if rounds := fight.Scene.Turn().Round - max(fight.Opened.Round, 1); rounds > 0 {
			out.events = append(out.events, c.passRounds(rounds)...)
		}
	}
}

// publish words an outcome for each audience, and commits it.
func (c *call) publish(out outcome) (Reply, error) {
	if out.form != nil {
		return Reply{Form: out.form}, nil
	}
	reply := Reply{Cards: out.cards, Events: slices.DeleteFunc(slices.Clone(out.events), narration.IsNotice)}
	ruleset := c.narrator()
	public := narration.Tell(ruleset, out.events, c.tx.PlayerView())
	full, asides := narration.Tell(ruleset, out.events, system.View{GM: true}).Split()

	changed, deed := !c.onlyLooks() && c.tx.Seal(), c.deed(public, full)
	if out.secret != open {
		reply.Cards = append(reply.Cards, c.tellSecretly(out.secret, public, full, &deed)...)
		c.discreet = true
		public, full = nil, nil // the channel hears only of a new turn, or a new GM
	}
	reply.Cards = c.ordered(slices.Concat(reply.Cards, c.tellOpenly(out, public, full), c.tellGMs(asides)), out.later != nil)
	if c.onlyLooks() {
		return reply, nil
	}

	trackers := c.trackers(changed && (out.secret == open || out.announce))
	revision, err := c.tx.Commit(c.ctx, c.ID, deed)
	if err != nil {
		return Reply{}, saveFault(err)
	}
	reply.Trackers = c.changedTrackers(trackers, revision, len(public) > 0 || out.announce)
	return reply, nil
}

// onlyLooks reports whether the call has nothing to commit.
func (c *call) onlyLooks() bool {
	return holds(c.command.looks, c.Request) || holds(c.command.alone, c.Request)
}

// narrator returns the system whose events a call makes.
func (c *call) narrator() system.System {
	if c.tx.Exists() {
		return c.system()
	}
	return c.borrowed
}

func (c *call) deed(public, full narration.Story) game.Deed {
	deed := game.Deed{Command: c.command.name, Final: c.dice.Used() > 0 || c.has("rolled") || c.wasGM || c.claiming}
	if !c.tx.Exists() || c.unlogged {
		return deed
	}
	deed.Entry = game.Entry{Time: c.service.now(), User: c.Caller.ID, Channel: c.Place.Channel, Fight: c.tx.FightNumber(c.Place.Channel), Public: public.Text()}
	if text := full.Text(); text != deed.Public {
		deed.Full = text
	}
	if fight := c.fight(); fight != nil && fight.Moved() && !c.tx.Rewound() {
		deed.Public = card.Join([]card.Text{deed.Public, "**" + c.turnWords(fight, c.tx.PlayerView()) + "**"}, "\n")
		if deed.Full != "" {
			deed.Full += "\n**" + c.turnWords(fight, system.View{GM: true}) + "**"
		}
	}
	return deed
}
