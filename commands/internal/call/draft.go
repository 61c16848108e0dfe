package call

import (
	"encoding/json"
	"errors"

	"fleshwound/commands/internal/drafts"
	"fleshwound/commands/internal/system"
)

// A draftedCall is a refused command, kept for a button to take up.
type draftedCall struct {
	Command string         `json:"command"`
	Options system.Options `json:"options"`
}

// Draft declares the option in which a control carries a key from [Call.KeepDraft].
func Draft() Option { return Text("draft", "The key of what was typed before").ForTaps() }

// KeepDraft keeps the call's command and options, for its caller alone.
func (c *Call) KeepDraft() (key string, err error) {
	data, err := json.Marshal(draftedCall{c.Command.Name, c.Options})
	if err != nil {
		return "", err
	}
	return drafts.Keep(c.Ctx, c.Env.Store, c.Caller.ID, drafts.Draft{Time: c.Env.Now(), Text: string(data)})
}

// Drafted returns the command and options that the option draft stands for.
func (c *Call) Drafted() (*Command, system.Options, error) {
	text, err := drafts.Fetch(c.Ctx, c.Env.Store, c.Caller.ID, c.Options["draft"], c.Env.Now())
	if err != nil && !errors.Is(err, drafts.ErrGone) {
		return nil, nil, &Fault{"what you typed could not be read from the bot's database: type it again", err}
	}
	var kept draftedCall
	if err != nil || json.Unmarshal([]byte(text), &kept) != nil || c.Env.Table.Find(kept.Command) == nil {
		return nil, nil, drafts.ErrGone
	}
	cmd := c.Env.Table.Find(kept.Command)
	options, err := cmd.ReadOptions(c.Origin, kept.Options)
	return cmd, options, err
}
