package bot

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

// A brawl is a game in which it shows whether a command took hold, and how
// much of it: each blow changes three ogres, the log and the undo steps.
type brawl struct {
	v       *venue
	channel *testdiscord.Channel
	gm      *testdiscord.User
	// otherSteps counts the changes that are not blows.
	otherSteps int
}

const ogres, ogreHP = 3, 900_000

func (v *venue) newBrawl(name string) *brawl {
	v.t.Helper()
	channel := v.Channel(name)
	b := &brawl{v: v, channel: channel, gm: v.User(name + "-gm").In(channel), otherSteps: 1}
	v.do(b.gm, fmt.Sprintf("/fight start foes:%d Ogre: AC 5, HD 4, hp %d, D 1d10", ogres, ogreHP))
	return b
}

func blow(damage int) string { return fmt.Sprint("/damage target:Ogre amount:", damage) }

func countTo(last int) (numbers []int) {
	for n := range last {
		numbers = append(numbers, n+1)
	}
	return numbers
}

// holds fails unless the game has had just these blows, in this order, each whole.
func (b *brawl) holds(blows ...int) {
	t := b.v.t
	t.Helper()
	game := b.export()
	if logged := game.blows(); !slices.Equal(logged, blows) {
		t.Errorf("%s: the log has %v, want %v", b.channel.Name, logged, blows)
	}
	game.wantDamage(blows)

	// No command tells the depth of undo, short of undoing it all.
	var data []byte
	var ledger struct{ Step, Undos int }
	db := b.v.database("ro")
	defer db.Close()
	const query = `SELECT data FROM records JOIN channels USING (game) WHERE id = $1 AND name = 'ledger'`
	if err := db.QueryRow(query, b.channel.ID).Scan(&data); err != nil || json.Unmarshal(data, &ledger) != nil {
		t.Fatalf("reading the ledger %q: %v", data, err)
	}
	if want := b.otherSteps + len(blows); ledger.Step != want || ledger.Undos != min(want, 50) {
		t.Errorf("%s: undo stands at %+v after %d changes", b.channel.Name, ledger, want)
	}
}

// An export is what /game export gives.
type export struct {
	t       *testing.T
	Records map[string]json.RawMessage
	Log     []struct{ Public string }
}

func (b *brawl) export() export {
	b.v.t.Helper()
	game := export{t: b.v.t}
	if err := json.Unmarshal(b.v.attachedTo(b.gm, "/game export"), &game); err != nil {
		b.v.t.Fatal(err)
	}
	return game
}

func (e export) blows() (blows []int) {
	for _, entry := range e.Log {
		var damage int
		if _, err := fmt.Sscanf(entry.Public, "**%d damage to Ogre", &damage); err == nil {
			blows = append(blows, damage)
		}
	}
	return blows
}

func (e export) wantDamage(blows []int) {
	e.t.Helper()
	want := ogreHP
	for _, damage := range blows {
		want -= damage
	}
	var got []int
	for key, record := range e.Records {
		var ogre struct{ HP int }
		if strings.HasPrefix(key, "extra/") && json.Unmarshal(record, &ogre) == nil {
			got = append(got, ogre.HP)
		}
	}
	if !slices.Equal(got, slices.Repeat([]int{want}, ogres)) {
		e.t.Errorf("the ogres have %v hit points, want %d each", got, want)
	}
}

// attachedTo returns the one file that comes of a command.
func (v *venue) attachedTo(who *testdiscord.User, line string) []byte {
	v.t.Helper()
	reply := v.do(who, line)
	if len(reply.Files) != 1 {
		v.t.Fatalf("no file came with %q", reply.Text())
	}
	return reply.Files[0].Data
}

// database opens the bot's file behind its back, in SQLite's mode ro or rw.
func (v *venue) database(mode string) *sql.DB {
	v.t.Helper()
	db, err := sql.Open("sqlite", "file:"+v.config.DatabaseURL+"?_pragma=busy_timeout(15000)&mode="+mode)
	if err != nil {
		v.t.Fatal(err)
	}
	return db
}

func (v *venue) tamper(statement string, args ...any) {
	v.t.Helper()
	db := v.database("rw")
	defer db.Close()
	if _, err := db.Exec(statement, args...); err != nil {
		v.t.Fatal(err)
	}
}
