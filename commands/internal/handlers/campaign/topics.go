package campaign

import (
	"fleshwound/commands/card"
	"fleshwound/commands/internal/call"
	"fleshwound/commands/internal/ruletext"
	"fleshwound/commands/wire"
	"fleshwound/rules/names"
)

func suggestTopics(c *call.Call, typed string) []wire.Suggestion {
	return call.Matching(typed, ruletext.Of(c).Names())
}

func showRule(c *call.Call) (call.Outcome, error) {
	topics := ruletext.Of(c)
	if !c.Has("topic") {
		return call.Shown(topics.Contents())
	}
	list := topics.Names()
	at, err := names.Match("topic", c.Options["topic"], list)
	if err != nil {
		return call.Outcome{}, err
	}
	page := topics.Page(list[at])
	page.To = card.ToChannel()
	return call.Shown(page)
}
