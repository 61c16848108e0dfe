package card

import "testing"

func TestInvitationsStayText(t *testing.T) {
	for typed, want := range map[string]Text{
		"discord.gg/x":               `discord\.gg/x`,
		"discordapp.com/invite/x":    `discordapp\.com/invite/x`,
		"ptb.DiscordApp.com/invite/": `ptb.DiscordApp\.com/invite/`,
		"discord.new/x":              `discord\.new/x`,
		"dis.gd/x or dsc.gg/y":       `dis\.gd/x or dsc\.gg/y`,
		"St. Olaf, 1.5/2, a.b":       "St. Olaf, 1.5/2, a.b",
	} {
		if got := Plain(typed); got != want || got.Bare() != typed {
			t.Errorf("Plain(%q) = %q, want %q", typed, got, want)
		}
	}
}

func TestANameStaysTextBesideItsMention(t *testing.T) {
	if got, want := Named("7", "*Al* @everyone"), Text(`\*Al\* \@everyone (<@7>)`); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
