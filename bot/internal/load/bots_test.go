package load

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// baselineFor, in the environment, makes the test binary the baseline bot of
// the Discord at that address.
const baselineFor = "BASELINE_FOR"

func TestMain(m *testing.M) {
	if address := os.Getenv(baselineFor); address != "" {
		fmt.Fprintln(os.Stderr, baseline(address))
		os.Exit(1)
	}
	m.Run()
}

// plainHTTP sends requests with no TLS, as the bot does on loopback.
type plainHTTP struct{ next http.RoundTripper }

func (t plainHTTP) RoundTrip(r *http.Request) (*http.Response, error) {
	r.URL.Scheme = "http"
	return t.next.RoundTrip(r)
}

// baseline is a discordgo bot that does nothing but answer, until it is killed.
func baseline(address string) error {
	server, err := url.Parse(address)
	if err != nil {
		return err
	}
	session, err := discordgo.New("Bot baseline")
	if err != nil {
		return err
	}
	session.StateEnabled = false
	// Whatever host discordgo asks for, it is connected to the one on loopback.
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, server.Host)
	}
	session.Client = &http.Client{Transport: plainHTTP{&http.Transport{DialContext: dial, MaxIdleConnsPerHost: 128}}}
	session.Dialer = &websocket.Dialer{NetDialContext: dial}
	session.AddHandler(func(s *discordgo.Session, i *discordgo.InteractionCreate) {
		answer := &discordgo.InteractionResponse{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: &discordgo.InteractionResponseData{Content: "8"}}
		_ = s.InteractionRespond(i.Interaction, answer) // a failure shows as a missing answer
	})
	if err := session.Open(); err != nil {
		return err
	}
	time.Sleep(time.Hour)
	return session.Close()
}

// A process is a bot with a Discord of its own.
type process struct {
	*discord
	cmd *exec.Cmd
	log bytes.Buffer
	// kill ends it and waits.
	kill func()
}

func start(b *testing.B, program string, env func(address string) []string) *process {
	p := &process{discord: newDiscord(b), cmd: exec.Command(program)}
	p.cmd.Env, p.cmd.Dir, p.cmd.Stderr = env(p.URL), b.TempDir(), &p.log
	if err := p.cmd.Start(); err != nil {
		b.Fatal(err)
	}
	p.kill = sync.OnceFunc(func() {
		_ = p.cmd.Process.Signal(syscall.SIGQUIT) // which makes Go list its goroutines
		_ = p.cmd.Wait()
	})
	b.Cleanup(p.kill)
	select {
	case <-p.ready:
	case <-time.After(4 * patience):
		p.kill()
		b.Fatalf("the bot did not connect:\n%s", &p.log)
	}
	return p
}

func startBaseline(b *testing.B) *process {
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	return start(b, self, func(address string) []string { return []string{baselineFor + "=" + address} })
}

// build returns the path of the real binary.
func build(b *testing.B) string {
	if runtime.GOOS != "linux" {
		b.Skip("these benchmarks read Linux's /proc")
	}
	program := filepath.Join(b.TempDir(), "fleshwound")
	compile := exec.Command("go", "build", "-o", program, "fleshwound")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := compile.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return program
}

func startFleshwound(b *testing.B, program, database string) *process {
	return start(b, program, func(address string) []string {
		return []string{"DISCORD_TOKEN=load.test.token", "DISCORD_API_URL=" + address, "DATABASE_URL=" + database}
	})
}

// residentMB returns a field of the process's memory: VmRSS, or its peak, VmHWM.
func (p *process) residentMB(b *testing.B, field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		b.Fatal(err)
	}
	kib, err := strconv.Atoi(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]))
	if err != nil {
		b.Fatal(err)
	}
	return float64(kib) * 1024 / 1e6
}

// expected matches the stack of a goroutine that is the runtime's own, or serves
// an idle connection.
var expected = regexp.MustCompile(`created by runtime\.|persistConn`)

// goroutines kills the process, and counts those that it had besides the expected.
func (p *process) goroutines() (count float64) {
	p.kill()
	for stack := range bytes.SplitSeq(p.log.Bytes(), []byte("\n\ngoroutine ")) {
		if bytes.Contains(stack, []byte("created by ")) && !expected.Match(stack) {
			count++
		}
	}
	return count
}
