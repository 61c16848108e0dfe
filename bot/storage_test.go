package bot

import "testing"

// failCommits has the database turn down the last part of every change.
const failCommits = `CREATE TRIGGER fail BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk I/O error'); END`

func TestAFailedCommitIsReportedAndChangesNothing(t *testing.T) {
	v := openVenue(t)
	b := v.newBrawl("cave")
	v.do(b.gm, blow(1))
	v.tamper(failCommits)
	v.refused(b.gm, blow(2), "could not be saved, so nothing changed")
	v.awaitLog("disk I/O error")
	b.holds(1)

	v.tamper(`DROP TRIGGER fail`)
	v.do(b.gm, blow(3))
	b.holds(1, 3)
	v.stop()
	v.neverSaw(v.bob, "2 damage")
}

func TestOneUnreadableGameStopsNoOther(t *testing.T) {
	const ogre = ` WHERE name = 'extra/2' AND game = (SELECT game FROM channels WHERE id = $1)`
	for name, c := range map[string]struct{ damage, repair string }{
		"a damaged record": {`data = 'x' || data`, `data = substr(data, 2)`},
		"a newer record":   {`format = format + 1`, `format = format - 1`},
	} {
		t.Run(name, func(t *testing.T) {
			v := openVenue(t)
			broken, sound := v.newBrawl("broken"), v.newBrawl("sound")
			v.stop()
			v.tamper(`UPDATE records SET `+c.damage+ogre, broken.channel.ID)
			v.start()
			v.refused(broken.gm, blow(1), "could not be read.*nothing changed")
			v.refused(broken.gm, "/fight end", "could not be read")
			broken.gm.Complete("/attack target:O")
			v.do(broken.gm, "/roll 1d6")
			v.do(sound.gm, blow(2))
			sound.holds(2)

			v.stop()
			v.tamper(`UPDATE records SET `+c.repair+ogre, broken.channel.ID)
			v.start()
			broken.holds()
		})
	}
}
