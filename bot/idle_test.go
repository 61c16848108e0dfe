//go:build unix

package bot

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"fleshwound/bot/internal/session"
	"fleshwound/bot/internal/store"
	"fleshwound/bot/internal/testdiscord"
	"fleshwound/commands"
	"fleshwound/commands/id"
	"fleshwound/commands/storage"
	"fleshwound/config"
)

// BenchmarkIdle runs the whole bot with nothing to do, a second for each
// iteration. Its figures include the test's Discord.
func BenchmarkIdle(b *testing.B) {
	for _, deadlines := range []int{0, 100_000} {
		b.Run(fmt.Sprint(deadlines, "-deadlines"), func(b *testing.B) {
			discord := testdiscord.New(b)
			cfg := config.Config{Token: testdiscord.Token, APIURL: discord.URL, DatabaseURL: filepath.Join(b.TempDir(), "games.db")}
			storeDeadlines(b, cfg.DatabaseURL, deadlines)

			ctx, cancel := context.WithCancel(b.Context())
			ended := make(chan error)
			go func() { ended <- run(ctx, cfg, discord.NewLog().Logger(), commands.Options{}, session.Timing{}) }()
			discord.AwaitOnline()
			heapInUse()
			began, before := time.Now(), cpuTime(b)
			for b.Loop() {
				time.Sleep(time.Second)
			}
			b.ReportMetric(100*float64(cpuTime(b)-before)/float64(time.Since(began)), "%core")
			b.ReportMetric(float64(heapInUse())/1e6, "heap-MB")
			if cancel(); <-ended != nil {
				b.Error("the bot failed")
			}
		})
	}
}

func storeDeadlines(b *testing.B, url string, count int) {
	games, err := store.Open(b.Context(), url)
	if err != nil {
		b.Fatal(err)
	}
	defer games.Close()
	var change storage.Change
	for n := range count {
		game, due := id.Game(fmt.Sprintf("%016d", n)), time.Now().Add(time.Hour+time.Duration(n)*time.Second)
		change.Owe = append(change.Owe, storage.Owed{Key: "clocks/" + string(game), Game: game, Server: id.Guild(fmt.Sprint(n << 22)), Due: due, Since: due, Clocks: true})
	}
	if err := games.Commit(b.Context(), change); err != nil {
		b.Fatal(err)
	}
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func heapInUse() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
