package embeds

import (
	"slices"
	"strings"

	"github.com/bwmarrin/discordgo"

	"fleshwound/bot/internal/rest"
	"fleshwound/commands/wire"
)

// installedInServer is the one way in which the bot can be installed.
const installedInServer = 0

const (
	maxDescription = 100
	maxSuggestion  = 100
	maxTextOption  = 6000
)

// Commands arranges specs as Discord's tree of commands, groups and
// subcommands. summary describes a name that has others under it.
func Commands(specs []wire.Spec, summary func(group string) string) []*rest.Command {
	var root rest.Option
	inDMs := map[string]bool{}
	for _, spec := range specs {
		words := strings.Fields(spec.Name)
		inDMs[words[0]] = inDMs[words[0]] || spec.InDMs
		parent := &root
		for i, word := range words[:len(words)-1] {
			parent = group(parent, word, summary(strings.Join(words[:i+1], " ")))
		}
		leaf := &rest.Option{Type: discordgo.ApplicationCommandOptionSubCommand, Name: words[len(words)-1], Description: describe(spec.Summary, spec.GM)}
		for _, declared := range spec.Options {
			leaf.Options = append(leaf.Options, option(declared))
		}
		parent.Options = append(parent.Options, leaf)
	}

	tree := make([]*rest.Command, len(root.Options))
	for i, top := range root.Options {
		tree[i] = &rest.Command{
			Name: top.Name, Description: top.Description, Options: top.Options,
			IntegrationTypes: []int{installedInServer}, Contexts: []int{rest.InServer},
		}
		if inDMs[top.Name] {
			tree[i].Contexts = append(tree[i].Contexts, rest.InDMWithBot)
		}
	}
	return tree
}

// group returns parent's group of that name, adding it if it is new.
func group(parent *rest.Option, name, summary string) *rest.Option {
	if i := slices.IndexFunc(parent.Options, func(o *rest.Option) bool { return o.Name == name }); i >= 0 {
		return parent.Options[i]
	}
	added := &rest.Option{Type: discordgo.ApplicationCommandOptionSubCommandGroup, Name: name, Description: summary}
	parent.Options = append(parent.Options, added)
	return added
}

func option(declared wire.Option) *rest.Option {
	o := &rest.Option{Name: declared.Name, Description: describe(declared.Summary, declared.GM), Required: declared.Required}
	switch declared.Kind {
	case wire.TextOption:
		o.Type = discordgo.ApplicationCommandOptionString
		o.Autocomplete, o.MaxLength = declared.Completes, min(declared.Max, maxTextOption)
		if declared.Completes && declared.Max > 0 { // a label may be sent in its value's place
			o.MaxLength = max(o.MaxLength, maxSuggestion)
		}
		for _, choice := range declared.Choices {
			o.Choices = append(o.Choices, rest.Choice{Name: choice, Value: choice})
		}
	case wire.IntegerOption:
		o.Type = discordgo.ApplicationCommandOptionInteger
		if declared.Min < declared.Max {
			o.MinValue, o.MaxValue = &declared.Min, &declared.Max
		}
	case wire.BooleanOption:
		o.Type = discordgo.ApplicationCommandOptionBoolean
	case wire.UserOption:
		o.Type = discordgo.ApplicationCommandOptionUser
	case wire.ChannelOption:
		o.Type = discordgo.ApplicationCommandOptionChannel
		// A forum would pass its game to every post, and a thread has its parent's.
		o.ChannelTypes = []discordgo.ChannelType{discordgo.ChannelTypeGuildText, discordgo.ChannelTypeGuildVoice, discordgo.ChannelTypeGuildNews}
	case wire.FileOption:
		o.Type = discordgo.ApplicationCommandOptionAttachment
	}
	return o
}

// describe marks what is for GMs, since Discord offers it to everyone.
func describe(summary string, gm bool) string {
	const mark = " (GM)"
	if gm && !strings.Contains(summary, "GM") && len(summary)+len(mark) <= maxDescription {
		return summary + mark
	}
	return summary
}
