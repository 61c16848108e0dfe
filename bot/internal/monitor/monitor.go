// Package monitor serves /healthz and Prometheus's /metrics. Every label comes
// from a fixed set: none holds an ID, or anything that a user typed.
package monitor

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// A Monitor is what one process knows of its own health. It is safe for
// concurrent use.
type Monitor struct {
	registry       *prometheus.Registry
	commands       *prometheus.CounterVec
	commandSeconds prometheus.Histogram
	commits        *prometheus.CounterVec
	commitSeconds  prometheus.Histogram
	connected      *prometheus.GaugeVec
	connections    *prometheus.CounterVec

	mu   sync.Mutex
	down []int
}

// New returns the monitor of a process whose shards have yet to connect.
func New(shards []int) *Monitor {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	with := promauto.With(prometheus.WrapRegistererWithPrefix("fleshwound_", registry))
	// At 1.5 seconds a caller is asked to wait, and at 3 Discord would give up.
	seconds := []float64{0.001, 0.005, 0.025, 0.1, 0.5, 1.5, 3, 10}
	m := &Monitor{
		registry: registry,
		commands: with.NewCounterVec(prometheus.CounterOpts{
			Name: "commands_total", Help: "Commands run.",
		}, []string{"command", "outcome"}),
		commandSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "command_seconds", Help: "Time to run and store a command, without queueing or delivery.", Buckets: seconds,
		}),
		commits: with.NewCounterVec(prometheus.CounterOpts{
			Name: "commits_total", Help: "Changes sent to the database.",
		}, []string{"outcome"}),
		commitSeconds: with.NewHistogram(prometheus.HistogramOpts{
			Name: "commit_seconds", Help: "Time that a change waited for the database.", Buckets: seconds,
		}),
		connected: with.NewGaugeVec(prometheus.GaugeOpts{
			Name: "gateway_connected", Help: "1 while a shard is connected to Discord.",
		}, []string{"shard"}),
		connections: with.NewCounterVec(prometheus.CounterOpts{
			Name: "gateway_connections_total", Help: "Times that a shard has connected or resumed.",
		}, []string{"shard"}),
	}
	for _, shard := range shards {
		m.Connected(shard, false)
	}
	return m
}

// Connected notes that a shard has gained or lost its connection.
func (m *Monitor) Connected(shard int, up bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	label := strconv.Itoa(shard)
	m.down = slices.DeleteFunc(m.down, func(other int) bool { return other == shard })
	if up {
		m.connected.WithLabelValues(label).Set(1)
		m.connections.WithLabelValues(label).Inc()
	} else {
		m.connected.WithLabelValues(label).Set(0)
		m.down = append(m.down, shard)
	}
}

// Serve answers on an address until stop is called.
func (m *Monitor) Serve(address string, log *slog.Logger) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("HTTP_ADDR cannot be used: %w", err)
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /healthz", m.serveHealth)
	// Compressing a few kilobytes would cost a megabyte.
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{DisableCompression: true, MaxRequestsInFlight: 4}))
	server := &http.Server{
		Handler: mux, ReadTimeout: 10 * time.Second, WriteTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	log.Info("serving /healthz and /metrics", "address", listener.Addr().String())

	var serving sync.WaitGroup
	serving.Go(func() {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("stopped serving /healthz and /metrics", "error", err)
		}
	})
	return func() {
		server.Close()
		serving.Wait()
	}, nil
}

func (m *Monitor) serveHealth(w http.ResponseWriter, _ *http.Request) {
	m.mu.Lock()
	down := slices.Sorted(slices.Values(m.down))
	m.mu.Unlock()
	if len(down) > 0 {
		http.Error(w, fmt.Sprint("not connected to Discord: shards ", down), http.StatusServiceUnavailable)
		return
	}
	fmt.Fprintln(w, "ok")
}
