package rest

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"fleshwound/commands/id"
)

// The contexts in which a command can be offered.
const (
	InServer    = 0
	InDMWithBot = 1
)

// A Command is a top-level slash command. discordgo's type has no contexts.
type Command struct {
	// ID is set by Discord.
	ID               string    `json:"id,omitempty"`
	Name             string    `json:"name"`
	Description      string    `json:"description"`
	Options          []*Option `json:"options,omitempty"`
	IntegrationTypes []int     `json:"integration_types"`
	Contexts         []int     `json:"contexts"`
}

// An Option is an option, a subcommand or a group of them. discordgo's type
// drops a maximum of 0.
type Option struct {
	Type         discordgo.ApplicationCommandOptionType `json:"type"`
	Name         string                                 `json:"name"`
	Description  string                                 `json:"description"`
	Required     bool                                   `json:"required,omitempty"`
	Autocomplete bool                                   `json:"autocomplete,omitempty"`
	Choices      []Choice                               `json:"choices,omitempty"`
	MinValue     *int                                   `json:"min_value,omitempty"`
	MaxValue     *int                                   `json:"max_value,omitempty"`
	MaxLength    int                                    `json:"max_length,omitempty"`
	ChannelTypes []discordgo.ChannelType                `json:"channel_types,omitempty"`
	Options      []*Option                              `json:"options,omitempty"`
}

// onCommands is a call on an application's commands: the global ones, or one
// server's if guild is set.
func onCommands(method string, app Application, guild id.Guild, b body) call {
	path := "applications/" + app.ID + "/commands"
	if guild != "" {
		path = "applications/" + app.ID + "/guilds/" + string(guild) + "/commands"
	}
	return call{method: method, path: path, route: method + " " + path, body: b}
}

// Register makes these the application's commands: everywhere, or in one server
// if guild is set. It returns their IDs, by name. Discord allows few
// registrations, so it writes nothing unless they differ from those that it has.
func (c *Client) Register(ctx context.Context, app Application, guild id.Guild, commands []*Command) (map[string]string, error) {
	wanted := make([]Command, len(commands))
	for i, command := range commands {
		wanted[i] = *command
		if guild != "" { // a server's own commands cannot be offered in a DM
			wanted[i].Contexts = []int{InServer}
		}
	}
	present, err := listed(c.do(ctx, onCommands(http.MethodGet, app, guild, body{})))
	if err == nil && !maps.Equal(definitions(present, guild), definitions(wanted, guild)) {
		present, err = listed(c.do(ctx, onCommands(http.MethodPut, app, guild, encode(wanted))))
	}
	return commandIDs(present), err
}

// Registered returns the IDs that [Client.Register] last did, in whichever process.
func (c *Client) Registered(ctx context.Context, app Application, guild id.Guild) (map[string]string, error) {
	present, err := listed(c.do(ctx, onCommands(http.MethodGet, app, guild, body{})))
	return commandIDs(present), err
}

func listed(answer []byte, err error) ([]Command, error) {
	var commands []Command
	_ = json.Unmarshal(answer, &commands) // what cannot be read differs from what is wanted, and a command works without its ID
	return commands, err
}

// definitions returns what each command is, by name, in a form that can be compared.
func definitions(commands []Command, guild id.Guild) map[string]string {
	byName := map[string]string{}
	for _, command := range commands {
		command.ID = ""
		if guild != "" { // Discord keeps these only for global commands
			command.IntegrationTypes, command.Contexts = nil, nil
		}
		byName[command.Name] = string(encode(command).data)
	}
	return byName
}

func commandIDs(commands []Command) map[string]string {
	ids := map[string]string{}
	for _, command := range commands {
		ids[command.Name] = command.ID
	}
	return ids
}
