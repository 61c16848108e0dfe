package bot

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands/wire"
)

// button is the data of a press on a button with any ID.
func button(id string) string { return fmt.Sprintf(`{"component_type": 2, "custom_id": %q}`, id) }

func (v *venue) wantRefusal(reply testdiscord.Reply, words string) {
	v.t.Helper()
	if reply.Typed = ""; !isRefusal(reply) || !reply.Private() || !strings.Contains(reply.Text(), words) {
		v.t.Errorf("got %.300q, want a private refusal with %q", reply.Text(), words)
	}
}

func TestAForgedOrForeignControlGetsTheSameChecks(t *testing.T) {
	v := openVenue(t)
	cave, crypt := v.newBrawl("cave"), v.newBrawl("crypt")
	outsider := crypt.gm.In(cave.channel)
	// A control is a button, a menu's entry or a form.
	wantAllRefused := func(caller *testdiscord.User, id, words string) {
		v.wantRefusal(caller.Raw(3, button(id)).Wait(), words)
		v.wantRefusal(caller.Raw(3, fmt.Sprintf(`{"component_type": 3, "custom_id": "#menu0", "values": [%q]}`, id)).Wait(), words)
		v.wantRefusal(caller.Raw(5, fmt.Sprintf(`{"custom_id": %q, "components": []}`, id)).Wait(), words)
	}
	for _, id := range []string{"damage|target=Ogre|amount=9", "fight end", "game delete|sure=true", "game export", "undo|sure=true"} {
		wantAllRefused(outsider, id, "nly a GM")
	}
	// Only Discord can vouch for a person or a channel, so no control may name one.
	for _, caller := range []*testdiscord.User{outsider, cave.gm} {
		wantAllRefused(caller, "game gm add|user="+outsider.ID, "out of date")
	}
	v.wantRefusal(cave.gm.In(cave.gm.DMs()).Raw(3, button("fight end")).Wait(), "not in direct messages")

	// The answer to one game's question means nothing in another, even from its GM.
	yes := v.do(crypt.gm, "/game delete").Rows[0].Components[0].CustomID
	if own := v.do(cave.gm, "/game delete").Rows[0].Components[0].CustomID; own != yes { // 1 pair of games in a million shares a tag
		v.wantRefusal(cave.gm.Raw(3, button(yes)).Wait(), "out of date")
	}
	cave.holds()
	crypt.holds()
}

func TestABotCanBeNeitherGMNorPlayer(t *testing.T) {
	v := openVenue(t)
	v.Bot("jukebox")
	v.do(v.gm, "/game start system:oldschool")
	v.do(v.alice, "/character add stats:Hild: Fighter 3, hp 5, rapier")
	for _, line := range []string{"/game gm add user:jukebox", "/character add stats:Osk: Thief 2, hp 6 player:jukebox", "/character edit who:Hild player:jukebox"} {
		v.refused(v.gm, line, "Pick a person")
	}
	v.do(v.gm, "/game gm add user:bob")
}

func TestOnlyAChannelThatOneManagesCanBeLinked(t *testing.T) {
	v := openVenue(t)
	var checked int
	var check func([]testdiscord.Command)
	check = func(options []testdiscord.Command) {
		const channelOption, text, voice, announcements = 7, 0, 2, 5
		for _, o := range options {
			if check(o.Options); o.Type != channelOption {
				continue
			}
			if checked++; !slices.Equal(o.ChannelTypes, []int{text, voice, announcements}) {
				t.Errorf("%s offers the types %v, which must have no forum, category or thread", o.Name, o.ChannelTypes)
			}
		}
	}
	if check(v.Commands()); checked == 0 {
		t.Error("no channel option is registered")
	}

	v.gm.Grant(testdiscord.ManageChannels)
	v.Channel("staff").Deny(testdiscord.ManageChannels)
	v.do(v.gm, "/game start system:oldschool")
	v.refused(v.gm, "/game link add channel:staff", "Manage Channels")
	v.wantRefusal(v.gm.Raw(3, button("game link add|channel="+v.Channel("staff").ID)).Wait(), "out of date")
	v.do(v.gm, "/game link add channel:cellar")
}

func TestAnOversizedFileIsRefusedWhateverItsStatedSize(t *testing.T) {
	v := openVenue(t)
	var fetched atomic.Bool
	v.Intercept(func(r *http.Request) testdiscord.Fault {
		if strings.HasPrefix(r.URL.Path, "/attachments/") {
			fetched.Store(true)
		}
		return testdiscord.Fault{}
	})
	file := testdiscord.File{Name: "party.txt", Data: make([]byte, wire.MaxFileSize+1)}
	v.wantRefusal(v.gm.Type("/character import file:party.txt", file), "8 MiB")
	if fetched.Load() {
		t.Error("a file that was said to be too large was fetched")
	}
	file.StatedSize = 100
	v.wantRefusal(v.gm.Type("/character import file:party.txt", file), "8 MiB")
	if !fetched.Load() {
		t.Error("a file that was said to be small was not fetched")
	}
}

// typed sends a command of one option past the limits that Discord's own
// client would keep to.
func typed(who *testdiscord.User, command, option, value string) testdiscord.Reply {
	options := fmt.Sprintf(`[{"type": 3, "name": %q, "value": %q}]`, option, value)
	name, sub, nested := strings.Cut(command, " ")
	if nested {
		options = fmt.Sprintf(`[{"type": 1, "name": %q, "options": %s}]`, sub, options)
	}
	return who.Raw(2, fmt.Sprintf(`{"type": 1, "name": %q, "options": %s}`, name, options)).Wait()
}

func TestEachLimitIsExactAndNamed(t *testing.T) {
	type use = func(gm *testdiscord.User, n int) testdiscord.Reply
	typing := func(command, option string, value func(n int) string) use {
		return func(gm *testdiscord.User, n int) testdiscord.Reply { return typed(gm, command, option, value(n)) }
	}
	rolling := func(format string) use {
		return typing("roll", "dice", func(n int) string { return fmt.Sprintf(format, n) })
	}
	padded := func(start string) func(int) string {
		return func(n int) string { return start + strings.Repeat("x", n-len(start)) }
	}
	// One is typed, so that it is the game's limit that is met and not the file's.
	enlisting := func(gm *testdiscord.User, n int) testdiscord.Reply {
		var file []byte
		for row := range n - 1 {
			file = fmt.Appendf(file, "Kin%dx: hp 5\n", row)
		}
		gm.Type("/character import file:a.txt", testdiscord.File{Name: "a.txt", Data: file})
		return gm.Type("/character add stats:Hild: hp 5")
	}

	v := openVenue(t)
	for name, c := range map[string]struct {
		limit int
		named string
		use   use
	}{
		"roll length": {500, "500", typing("roll", "dice", padded("1d6 ! "))},
		"roll depth":  {32, "32", typing("roll", "dice", func(n int) string { return strings.Repeat("(", n) + "1d6" + strings.Repeat(")", n) })},
		"dice":        {1000, "1,000", rolling("%dd6")},
		"sides":       {1_000_000, "1,000,000", rolling("1d%d")},
		"repeats":     {100, "100", rolling("%d 1d6")},
		"name":        {64, "64", typing("character add", "stats", func(n int) string { return padded("H")(n) + ": Fighter 1, hp 5" })},
		"stat line": {2000, "2,000", typing("character add", "stats", func(n int) string {
			const start, end = "Hild: Fighter 1,", "hp 5"
			return start + strings.Repeat(" ", n-len(start+end)) + end
		})},
		"combatants": {100, "100", typing("fight start", "foes", func(n int) string { return fmt.Sprintf("Bat: AC 9, HD 1 | %d Rat: AC 9, HD 1", n-1) })},
		"characters": {200, "200", enlisting},
	} {
		for _, n := range []int{c.limit, c.limit + 1} {
			where := fmt.Sprint(name, n)
			gm := v.User(where).In(v.Channel(where))
			v.do(gm, "/game start system:oldschool")
			if reply := c.use(gm, n); n > c.limit {
				v.wantRefusal(reply, c.named)
			} else if isRefusal(reply) {
				t.Errorf("%s: %d was refused: %s", name, n, reply.Embeds[0].Description)
			}
		}
	}
}

func TestABestiaryHoldsTwoThousand(t *testing.T) {
	v := openVenue(t)
	v.do(v.gm, "/game start system:oldschool")
	v.do(v.gm, "/foe save stats:Rat: AC 9, HD 1")
	v.stop()
	// Copying is far quicker than reading as many stat lines under the race detector.
	v.tamper(`WITH RECURSIVE copies(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copies WHERE n < 1999)
		INSERT INTO records SELECT game, name || n, format, data FROM records, copies WHERE name LIKE 'saved/%'`)
	v.start()
	v.do(v.gm, "/foe save stats:Bat: AC 9, HD 1")
	v.refused(v.gm, "/foe save stats:Cat: AC 9, HD 1", "2,000")
}

func TestALogKeepsItsNewestTenThousand(t *testing.T) {
	const limit, given = 10_000, 10_020
	v := newVenue(t)
	v.config.DatabaseURL = "memory" // SQLite is slow at so many rows under the race detector
	v.start()
	b := v.newBrawl("cave")
	var archive map[string]any
	if err := json.Unmarshal(v.attachedTo(b.gm, "/game export"), &archive); err != nil {
		t.Fatal(err)
	}
	var log []map[string]string
	for _, n := range countTo(given) {
		log = append(log, map[string]string{"public": fmt.Sprintf("**%d damage to Ogre**", n)})
	}
	archive["log"] = log
	data, _ := json.Marshal(archive)

	b.gm = b.gm.In(v.Channel("copy"))
	b.gm.Type("/game import file:game.json", testdiscord.File{Name: "game.json", Data: data})
	game := b.export()
	if blows := game.blows(); len(game.Log) != limit || !slices.Contains(blows, given) {
		t.Errorf("%d entries are kept, %d of them from the file", len(game.Log), len(blows))
	}
}
