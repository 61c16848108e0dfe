package rest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/bwmarrin/discordgo"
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
