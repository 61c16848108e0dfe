package bot

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"fleshwound/bot/internal/session"
	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands"
)

func TestAPrivateThreadAsksForAMention(t *testing.T) {
	v := openVenue(t)
	thread := v.table.PrivateThread("vault")
	gm := v.gm.In(thread)
	v.do(gm, "/fight start foes:Orc: HD 1, hp 9")
	if advice := v.gm.AwaitSeeing("could not post").Text(); !strings.Contains(advice, "mention me") || strings.Contains(advice, "View Channel") {
		t.Errorf("the advice is %q", advice)
	}
	thread.MentionBot()
	v.do(gm, "/damage target:Orc amount:8")
	v.Await("the tracker", func() bool { return len(thread.Pins()) == 1 })
}

func TestAVoiceChatsLackOfPinsIsToldOnce(t *testing.T) {
	v := openVenue(t)
	gm := v.gm.In(v.Voice("lounge"))
	v.do(gm, "/fight start foes:Orc: HD 1")
	v.gm.AwaitSeeing("has no pins")
	v.do(gm, "/fight end")
	v.do(gm, "/fight start foes:Elf: HD 1")
	v.stop()
	if told := strings.Count(testdiscord.Text(v.gm.DMs().Messages()), "has no pins"); told != 1 {
		t.Errorf("the GM was told %d times", told)
	}
}

func TestASecretRollsDMNamesItsRollerInText(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/game start system:tribe8")
	v.alice.SetNickname("Liddell")
	v.do(v.alice, "/roll dice:1d6 secret:blind")
	v.gm.AwaitSeeing(`A secret roll by Liddell \(<@` + v.alice.ID)
}

func TestALabelLongerThanItsOptionCanBeSent(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/game start system:oldschool")
	for _, setting := range v.gm.Complete("/rules set setting:") {
		value := v.gm.Complete("/rules set setting:" + setting.Name + " value:")[0]
		if len(setting.Name) > 64 {
			v.do(v.gm, "/rules set setting:"+setting.Name+" value:"+value.Name)
			return
		}
	}
	t.Error("no label is that long")
}

func TestChangingTheGuildShowsNoCommandTwice(t *testing.T) {
	v := openVenue(t)
	once := len(v.Commands())
	for _, guild := range []string{testdiscord.Guild, "", testdiscord.Guild} {
		v.stop()
		v.config.GuildID = guild
		if v.start(); len(v.Commands()) != once {
			t.Errorf("with DISCORD_GUILD_ID=%s there are %d commands, want %d", guild, len(v.Commands()), once)
		}
	}
}

func TestAnotherInstallationsCommandsStay(t *testing.T) {
	v := openVenue(t)
	once := len(v.Commands())
	v.stop()
	v.config.GuildID, v.config.DatabaseURL = testdiscord.Guild, v.config.DatabaseURL+".other"
	if v.start(); len(v.Commands()) != 2*once || !strings.Contains(v.log.String(), "commands show twice") {
		t.Errorf("there are %d commands, want %d and a warning", len(v.Commands()), 2*once)
	}
}

func TestOnlyALastingRemovalDeletesAServersGames(t *testing.T) {
	for name, c := range map[string]struct {
		online, offline func(*venue)
		games           int
	}{
		"a removal":          {online: func(v *venue) { v.Kick(); v.awaitServers(2) }},
		"one while offline":  {offline: func(v *venue) { v.Kick() }},
		"an invitation back": {online: func(v *venue) { v.Kick(); v.awaitServers(2) }, offline: func(v *venue) { v.Invite() }, games: 1},
		"an outage":          {online: func(v *venue) { v.Outage(); v.do(v.gm, "/game show") }, games: 1},
		"a deleted thread":   {online: func(v *venue) { v.table.Thread("cave").Delete(); v.do(v.gm, "/game show") }, games: 1},
	} {
		t.Run(name, func(t *testing.T) {
			v := newVenue(t)
			v.config.KeepRemovedDays, v.config.HTTPAddr = 30, "127.0.0.1:0"
			v.start()
			v.awaitServers(1)
			if v.do(v.gm, "/game start system:tribe8"); c.online != nil {
				c.online(v)
			}
			if v.stop(); c.offline != nil {
				c.offline(v)
			}
			v.visitAfter(0)
			v.visitAfter(31 * 24 * time.Hour)
			v.hasGames(c.games)
		})
	}
}

func (v *venue) serversNoted() int { return strings.Count(v.log.String(), "noted the bot's servers") }

func (v *venue) awaitServers(times int) {
	v.Await("the servers to be noted", func() bool { return v.serversNoted() >= times })
}

// visitAfter runs the bot with its clock ahead, until it has noted its servers.
func (v *venue) visitAfter(ahead time.Duration) {
	before := v.serversNoted()
	ctx, cancel := context.WithCancel(v.t.Context())
	ended := make(chan error, 1)
	go func() {
		ended <- run(ctx, v.config, v.log.Logger(), commands.Options{Now: func() time.Time { return time.Now().Add(ahead) }}, session.Timing{})
	}()
	v.awaitServers(before + 1)
	cancel()
	if err := <-ended; err != nil {
		v.t.Error(err)
	}
}

func TestADeletedPersonIsNotLeftOnTheDisk(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/character add player:alice stats:Anna: Fighter 3, hp 14, sword")
	v.do(v.alice, "/roll dice:1d1000000 secret:me", 987654)
	onDisk := func() bool {
		file, _ := os.ReadFile(v.config.DatabaseURL)
		wal, _ := os.ReadFile(v.config.DatabaseURL + "-wal")
		return regexp.MustCompile(v.alice.ID + "|987,?654").Match(append(file, wal...))
	}
	if !onDisk() {
		t.Fatal("she was never stored")
	}
	v.do(v.alice.In(v.alice.DMs()), "/privacy delete")
	v.alice.Press("Delete")
	if v.alice.AwaitSeeing("Your data is deleted"); onDisk() {
		t.Error("her ID or her roll is still in the database's files")
	}
}

func TestDoctorOnInstallSettingsAndAMissingFile(t *testing.T) {
	const defaults = `{"0":{"oauth2_install_params":{"scopes":[%s],"permissions":"%s"}}}`
	for install, want := range map[string]string{
		fmt.Sprintf(defaults, `"bot"`, "2252074691709952"):    `does not exist yet.*\nok +token.*\nok +settings.*\n\n`,
		fmt.Sprintf(defaults, `"bot"`, "2048"):                "warn +install .*Default Install Settings",
		fmt.Sprintf(defaults, `"applications.commands"`, "8"): "warn +install",
		`{"1":{}}`: "FAIL +settings .*Guild Install",
	} {
		t.Run(want, func(t *testing.T) {
			v := newVenue(t)
			v.SetInstall(install)
			var out strings.Builder
			if err := Doctor(t.Context(), v.config, &out); (err != nil) != strings.HasPrefix(want, "FAIL") || !regexp.MustCompile(want).MatchString(out.String()) {
				t.Errorf("it ended with %v, saying:\n%s", err, &out)
			}
		})
	}
}
