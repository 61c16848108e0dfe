package rest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"fleshwound/commands/card"
	"fleshwound/commands/id"
)

// An Interaction is what it takes to answer one. Its token is a secret.
type Interaction struct {
	ID          id.Interaction `json:"id"`
	Application string         `json:"application_id"`
	Token       string         `json:"token"`
}

func (i Interaction) webhook() string  { return "webhooks/" + i.Application + "/" + i.Token }
func (i Interaction) original() string { return i.webhook() + "/messages/@original" }

// A Choice is a value that Discord offers for an option.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// A Modal is a form.
type Modal struct {
	ID    string                       `json:"custom_id"`
	Title string                       `json:"title"`
	Rows  []discordgo.MessageComponent `json:"components"`
}

// respond sends an interaction's first response.
func respond[T any](ctx context.Context, c *Client, i Interaction, kind discordgo.InteractionResponseType, data T, files ...card.File) error {
	type response struct {
		Type discordgo.InteractionResponseType `json:"type"`
		Data T                                 `json:"data"`
	}
	path := "interactions/" + string(i.ID) + "/" + i.Token + "/callback"
	_, err := c.do(ctx, call{method: http.MethodPost, path: path, body: encode(response{kind, data}, files...)})
	return err
}

// Answer responds with a new message.
func (c *Client) Answer(ctx context.Context, i Interaction, m Message) error {
	return respond(ctx, c, i, discordgo.InteractionResponseChannelMessageWithSource, m.wire(), m.Files...)
}

// Replace responds by rewriting the message whose control was used.
func (c *Client) Replace(ctx context.Context, i Interaction, m Message) error {
	m.Private = false // a message keeps the privacy it was born with
	return respond(ctx, c, i, discordgo.InteractionResponseUpdateMessage, m.wire(), m.Files...)
}

// Defer responds with a placeholder that only the caller sees. There is no
// public kind: its first follow-up would be public whatever it asked for.
func (c *Client) Defer(ctx context.Context, i Interaction) error {
	type data struct {
		Flags discordgo.MessageFlags `json:"flags"`
	}
	return respond(ctx, c, i, discordgo.InteractionResponseDeferredChannelMessageWithSource, data{discordgo.MessageFlagsEphemeral})
}

// Ask responds with a form.
func (c *Client) Ask(ctx context.Context, i Interaction, form Modal) error {
	return respond(ctx, c, i, discordgo.InteractionResponseModal, form)
}

// Suggest responds to autocomplete.
func (c *Client) Suggest(ctx context.Context, i Interaction, choices []Choice) error {
	type data struct {
		Choices []Choice `json:"choices"`
	}
	return respond(ctx, c, i, discordgo.InteractionApplicationCommandAutocompleteResult, data{orEmpty(choices)})
}

// Fill puts a message in the place of [Client.Defer]'s placeholder.
func (c *Client) Fill(ctx context.Context, i Interaction, m Message) error {
	m.Private = false // the placeholder is private already
	_, err := c.do(ctx, call{method: http.MethodPatch, path: i.original(), body: encode(m.wire(), m.Files...)})
	return err
}

// Withdraw removes [Client.Defer]'s placeholder.
func (c *Client) Withdraw(ctx context.Context, i Interaction) error {
	_, err := c.do(ctx, call{method: http.MethodDelete, path: i.original()})
	return err
}

// FollowUp sends a further message, which needs no permission in the channel.
func (c *Client) FollowUp(ctx context.Context, i Interaction, m Message) error {
	_, err := c.do(ctx, call{method: http.MethodPost, path: i.webhook(), body: encode(m.wire(), m.Files...), once: true})
	return err
}

// ErrTooLarge means that an attachment is over the limit asked for.
var ErrTooLarge = errors.New("the file is too large")

// Download fetches an attachment of at most limit bytes, without the token.
func (c *Client) Download(ctx context.Context, address string, limit int) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, withoutAddress(err)
	}
	if request.URL.Scheme != "https" && (c.base == nil || request.URL.Host != c.base.Host) {
		return nil, errors.New("the attachment's address is not https")
	}
	response, err := (&http.Client{Transport: c.transport, Timeout: requestTimeout}).Do(request)
	if err != nil {
		return nil, withoutAddress(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("HTTP %d for an attachment", response.StatusCode)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, int64(limit)+1))
	if len(data) > limit {
		return nil, ErrTooLarge
	}
	return data, err
}
