//go:build unix

package campaign_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"fleshwound/commands/internal/game"
	"fleshwound/commands/internal/playtest"
)

// BenchmarkFullOldGame takes games of format 1 that are at the limit of size through a load,
// a change of rules, an export and an import. It is meant for -benchtime 1x.
func BenchmarkFullOldGame(b *testing.B) {
	foes := func(notes int) map[string]string {
		records := map[string]string{}
		for i := range game.MaxSavedFoes {
			line := fmt.Sprintf("Beast %d: AC 6, HD 2, Att 2 x claw (1d4), ML 7, undead", i)
			line += strings.Repeat(", note (it lurks near the old well)", notes)
			records[fmt.Sprint("saved/beast ", i)] = fmt.Sprintf(`{"name":"Beast %d","line":%q}`, i, line)
		}
		return records
	}
	notes := strings.Split(strings.Repeat("it lurks near the old well,half from cold,", 18)+"sly", ",")
	for name, records := range map[string]map[string]string{
		"short foes": foes(1), "long foes": foes(55), "sheets": differentSheets(5700), "noted sheets": differentSheets(5700, notes...),
	} {
		b.Run(name, func(b *testing.B) {
			g, load := oldGame(b, records, "")
			size := 0
			for _, record := range load().Records {
				size += len(record.Data)
			}
			b.ReportMetric(float64(size)/(1<<20), "stored-MiB")
			timed := func(what string, do func()) {
				start := cpuTime(b)
				b.ReportMetric(peakMB(do), what+"-MB")
				b.ReportMetric((cpuTime(b) - start).Seconds(), what+"-s")
			}
			var file []byte
			timed("load", func() { g.Do("/rules set setting:foe-numbers value:shown") })
			timed("rules", func() { g.ImportRules("[tags.sly]\nimmune = [\"cold\"]\n") })
			timed("export", func() { file = playtest.FileOf(g.Do("/game export")) })
			timed("import", func() { g.In("other").Attach(file).Do("/game import file:x") })
			b.ReportMetric(float64(len(file))/(1<<20), "file-MiB")
		})
	}
}

// peakMB is the most that some work adds to the heap, with the collector held to 90 MB more.
func peakMB(work func()) float64 {
	heap := func() int64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return int64(sample[0].Value.Uint64())
	}
	runtime.GC()
	before, peak := heap(), int64(0)
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(before + 90e6))
	var done atomic.Bool
	var sampler sync.WaitGroup
	sampler.Go(func() {
		for ; !done.Load(); time.Sleep(2 * time.Millisecond) {
			peak = max(peak, heap()-before)
		}
	})
	func() {
		defer done.Store(true)
		work()
	}()
	sampler.Wait()
	return float64(peak) / 1e6
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
