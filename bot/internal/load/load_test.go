package load

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"
)

const inFlight = 64

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// syncTime is the median time that the disk takes to sync one appended page.
func syncTime(b *testing.B) float64 {
	file, err := os.Create(filepath.Join(b.TempDir(), "sync"))
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	var took []float64
	for range 200 {
		start := time.Now()
		if _, err := file.Write(make([]byte, 4096)); err != nil {
			b.Fatal(err)
		}
		if err := file.Sync(); err != nil {
			b.Fatal(err)
		}
		took = append(took, milliseconds(time.Since(start)))
	}
	return median(took)
}

// BenchmarkAgainstBaseline reports the median of several rounds, in each of
// which the baseline goes just before the bot.
func BenchmarkAgainstBaseline(b *testing.B) {
	const games, rounds = 4000, 5
	bot := startFleshwound(b, build(b), databaseOf(b, games))
	bot.flood(b, games, inFlight, attacks(games)) // brings every game into memory

	figures := map[string][]float64{}
	note := func(name string, value float64) { figures[name] = append(figures[name], value) }
	for range rounds {
		base := startBaseline(b) // a new one, since it keeps something of every interaction
		base.flood(b, 1000, inFlight, rolls)
		baseBusy, baseAlone := base.flood(b, 20_000, inFlight, rolls), base.flood(b, 2000, 1, rolls)
		base.kill()
		rolling := bot.flood(b, 20_000, inFlight, rolls)
		busy, alone := bot.flood(b, 2*games, inFlight, attacks(games)), bot.flood(b, 2000, 1, attacks(games))

		note("base/s", baseBusy.perSecond)
		note("roll/s", rolling.perSecond)
		note("attack/s", busy.perSecond)
		note("roll-%", 100*rolling.perSecond/baseBusy.perSecond)
		note("attack-%", 100*busy.perSecond/baseBusy.perSecond)
		note("base-ms", milliseconds(baseAlone.median))
		note("attack-ms", milliseconds(alone.median))
		note("attack-times-base", float64(alone.median)/float64(baseAlone.median))
	}
	for name, values := range figures {
		b.ReportMetric(median(values), name)
	}
	b.ReportMetric(syncTime(b), "sync-ms")
}

func BenchmarkTenThousandFights(b *testing.B) {
	const fights = 10_000
	program := build(b)
	idle := startFleshwound(b, program, filepath.Join(b.TempDir(), "games.db"))
	time.Sleep(2 * time.Second)
	b.ReportMetric(idle.residentMB(b, "VmRSS"), "idle-MB")
	idle.kill()

	bot := startFleshwound(b, program, databaseOf(b, fights))
	bot.flood(b, 3*fights, inFlight, attacks(fights))
	b.ReportMetric(bot.residentMB(b, "VmHWM"), "peak-MB")
}

// BenchmarkHalfAMillion looks for growth: in memory from the first fifth to the
// last, and in goroutines from before to after.
func BenchmarkHalfAMillion(b *testing.B) {
	const games, fifth = 1000, 100_000
	program, database := build(b), databaseOf(b, games)
	idle := startFleshwound(b, program, database)
	time.Sleep(time.Second)
	b.ReportMetric(idle.goroutines(), "goroutines-before")

	attack := attacks(games)
	mixed := func(n int) interaction {
		switch n % 10 {
		case 0:
			return attack(n / 10)
		case 1:
			i := attack(n / 10)
			i.autocomplete, i.data = true, `{"name":"attack","options":[{"type":3,"name":"target","value":"he","focused":true}]}`
			return i
		}
		return rolls(n)
	}
	bot := startFleshwound(b, program, database)
	for _, name := range []string{"MB-100k", "MB-200k", "MB-300k", "MB-400k", "MB-500k"} {
		bot.flood(b, fifth, inFlight, mixed)
		b.ReportMetric(bot.residentMB(b, "VmRSS"), name)
	}
	bot.awaitQuiet()
	b.ReportMetric(bot.goroutines(), "goroutines-after")
}
