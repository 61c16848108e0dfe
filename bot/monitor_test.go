package bot

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"fleshwound/bot/internal/testdiscord"
)

var servedAt = regexp.MustCompile(`/metrics" address=(\S+)`)

func (v *venue) get(path string) (status int, body string) {
	v.t.Helper()
	response, err := http.Get("http://" + servedAt.FindStringSubmatch(v.log.String())[1] + path)
	if err != nil {
		v.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		v.t.Fatal(err)
	}
	return response.StatusCode, string(data)
}

func (v *venue) awaitHealth(want int) {
	v.t.Helper()
	v.Await("/healthz to say "+http.StatusText(want), func() bool {
		status, _ := v.get("/healthz")
		return status == want
	})
}

func openWatchedVenue(t *testing.T) *venue {
	v := newVenue(t)
	v.config.HTTPAddr, v.config.ShardIDs = "127.0.0.1:0", []int{0}
	v.start()
	v.awaitHealth(http.StatusOK)
	return v
}

func TestHealthFollowsTheGateway(t *testing.T) {
	v := openWatchedVenue(t)
	waiting := make(chan *testdiscord.Socket, 1)
	v.Greet(func(socket *testdiscord.Socket) { waiting <- socket })
	v.Drop()
	v.Await("the bot to try again", func() bool { return len(waiting) > 0 })
	v.awaitHealth(http.StatusServiceUnavailable)
	if _, metrics := v.get("/metrics"); !strings.Contains(metrics, `fleshwound_gateway_connected{shard="0"} 0`) {
		t.Errorf("while it is down:\n%s", metrics)
	}
	(<-waiting).Close(4000)
	v.awaitHealth(http.StatusOK)
}

func TestMetricsCountAndQuoteNothing(t *testing.T) {
	v := openWatchedVenue(t)
	v.do(v.gm, "/character add stats:Hildegard: Fighter 3, hp 20, rapier")
	v.do(v.alice, "/roll 2d6")
	v.refused(v.alice, "/roll Hildegard", ".")
	v.alice.Raw(2, `{"type": 1, "name": "Hildegard"}`).Wait()
	v.dice.load(brokenDie)
	v.alice.Type("/roll 1d6")

	_, metrics := v.get("/metrics")
	for _, want := range []string{
		`commands_total{command="roll",outcome="ok"} 1`, `commands_total{command="roll",outcome="refused"} 1`,
		`commands_total{command="roll",outcome="failed"} 1`, `commands_total{command="unknown",outcome="refused"} 1`,
		`command_seconds_count 5`, `commits_total{outcome="ok"}`, `gateway_connected{shard="0"} 1`, `gateway_connections_total{shard="0"} 1`,
	} {
		if !strings.Contains(metrics, "\nfleshwound_"+want) {
			t.Errorf("%s is missing", want)
		}
	}
	if strings.Contains(metrics, "Hildegard") || strings.Contains(metrics, v.table.ID) {
		t.Errorf("the metrics quote a user:\n%s", metrics)
	}
	page := textOf(t, "../docs/hosting.md")
	for _, series := range regexp.MustCompile(`# TYPE (fleshwound_\w+)`).FindAllStringSubmatch(metrics, -1) {
		if !strings.Contains(page, "`"+series[1]+"`") {
			t.Errorf("the hosting page lacks %s", series[1])
		}
	}
}

func TestNothingIsServedUnlessAsked(t *testing.T) {
	if v := openVenue(t); servedAt.MatchString(v.log.String()) {
		t.Error("it serves with no HTTP_ADDR")
	}
}

func TestATakenAddressStopsTheBot(t *testing.T) {
	v := newVenue(t)
	v.config.HTTPAddr = strings.TrimPrefix(v.URL, "http://")
	if err := Run(t.Context(), v.config, v.log.Logger()); err == nil || !strings.Contains(err.Error(), "HTTP_ADDR") {
		t.Errorf("it ended with %v", err)
	}
}
