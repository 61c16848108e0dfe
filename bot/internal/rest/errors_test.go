package rest

import (
	"strings"
	"testing"

	"github.com/bwmarrin/discordgo"

	"fleshwound/commands/id"
)

func TestABadFieldIsNamedAndNeverQuoted(t *testing.T) {
	discord, client := connect(t)
	button := discordgo.Button{Label: "x", CustomID: "a secret"}
	twice := Message{Components: []discordgo.MessageComponent{discordgo.ActionsRow{Components: []discordgo.MessageComponent{button, button}}}}
	_, err := client.Post(t.Context(), id.Channel(discord.Channel("table").ID), twice)
	discord.TakeViolations()
	if err == nil || !strings.Contains(err.Error(), "at components.0.components.1.custom_id (") || strings.Contains(err.Error(), "secret") {
		t.Errorf("the error is %v", err)
	}
}
