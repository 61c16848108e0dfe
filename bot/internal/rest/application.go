package rest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"

	"fleshwound/commands/id"
)

// permissions are what the invite link asks for.
const permissions int64 = discordgo.PermissionViewChannel | discordgo.PermissionSendMessages |
	discordgo.PermissionSendMessagesInThreads | discordgo.PermissionEmbedLinks |
	discordgo.PermissionAttachFiles | discordgo.PermissionReadMessageHistory | permissionPinMessages

const permissionPinMessages = 1 << 51

// An Application is the bot's entry in the developer portal.
type Application struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Endpoint, if set, receives every interaction in the bot's stead.
	Endpoint string `json:"interactions_endpoint_url"`
	// NeedsCodeGrant makes a plain invite link fail.
	NeedsCodeGrant bool `json:"bot_require_code_grant"`
	// Installs has the portal's settings for each way to install it, if
	// Discord has given them.
	Installs map[string]struct {
		Defaults *struct {
			Scopes      []string    `json:"scopes"`
			Permissions json.Number `json:"permissions"`
		} `json:"oauth2_install_params"`
	} `json:"integration_types_config"`
}

// serverInstall is the key of [Application.Installs] for a server.
const serverInstall = "0"

// InstallsInServers reports whether a server can add the application at all.
func (a Application) InstallsInServers() bool {
	_, allowed := a.Installs[serverInstall]
	return allowed || len(a.Installs) == 0
}

// DefaultsSuffice reports whether Discord's own Add App button, if there is
// one, asks for all that [Application.InviteLink] does.
func (a Application) DefaultsSuffice() bool {
	defaults := a.Installs[serverInstall].Defaults
	if defaults == nil {
		return true
	}
	asked, _ := defaults.Permissions.Int64() // unreadable counts as none
	return slices.Contains(defaults.Scopes, "bot") && (asked&permissions == permissions || asked&discordgo.PermissionAdministrator != 0)
}

// InviteLink is the address at which a server's manager adds the bot.
func (a Application) InviteLink() string {
	return fmt.Sprintf("https://discord.com/oauth2/authorize?client_id=%s&scope=bot+applications.commands&permissions=%d", a.ID, permissions)
}

// Application returns the application that the token belongs to, or
// [ErrBadToken].
func (c *Client) Application(ctx context.Context) (Application, error) {
	const path = "applications/@me"
	app, err := fetch[Application](ctx, c, call{method: http.MethodGet, path: path, route: path})
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status == http.StatusUnauthorized {
		return app, ErrBadToken
	}
	return app, err
}

// A Command is a top-level slash command. discordgo's type has no contexts.
type Command struct {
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

func commandsPath(app Application, guild id.Guild) string {
	if guild == "" {
		return "applications/" + app.ID + "/commands"
	}
	return "applications/" + app.ID + "/guilds/" + string(guild) + "/commands"
}

// MayRegister finds out, changing nothing, whether the application may have
// commands in a server.
func (c *Client) MayRegister(ctx context.Context, app Application, guild id.Guild) error {
	_, err := c.Registered(ctx, app, guild)
	return err
}

// Register overwrites the application's commands: everywhere, or in one
// server if guild is set. It returns their IDs, by name.
func (c *Client) Register(ctx context.Context, app Application, guild id.Guild, commands []*Command) (map[string]string, error) {
	path := commandsPath(app, guild)
	return commandIDs(c.do(ctx, call{method: http.MethodPut, path: path, route: path, body: encode(orEmpty(commands))}))
}

// Registered returns what [Client.Register] last did, in whichever process.
func (c *Client) Registered(ctx context.Context, app Application, guild id.Guild) (map[string]string, error) {
	path := commandsPath(app, guild)
	return commandIDs(c.do(ctx, call{method: http.MethodGet, path: path, route: path}))
}

func commandIDs(answer []byte, err error) (map[string]string, error) {
	var commands []struct{ ID, Name string }
	_ = json.Unmarshal(answer, &commands) // a command works without its ID
	ids := map[string]string{}
	for _, command := range commands {
		ids[command.Name] = command.ID
	}
	return ids, err
}
