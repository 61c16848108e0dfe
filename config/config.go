// Package config reads the bot's settings from the environment and a .env
// file. Its errors name a variable or a line and never quote one, since the
// token may have been pasted anywhere.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

const (
	defaultDatabase = "fleshwound.db"
	maxShards       = 4096
	maxKeepDays     = 36500
)

// A Config is the bot's settings, validated.
type Config struct {
	// Token is the bot token, without "Bot " in front. It may be empty.
	Token Secret
	// GuildID, if set, is the only server in which commands are registered.
	GuildID string
	// DatabaseURL is a SQLite path, "memory", or a PostgreSQL URL, which may
	// hold a password.
	DatabaseURL string
	// APIURL, if set, is the scheme and host that replace Discord's.
	APIURL string
	// ShardCount is at least 1. ShardIDs are the shards that this process
	// runs, in rising order: by default, all.
	ShardCount int
	ShardIDs   []int
	// HTTPAddr, if set, is where to serve health checks and metrics.
	HTTPAddr string
	LogLevel slog.Level
	// KeepRemovedDays is how long a server's games outlast the bot's removal
	// from it. 0 keeps them for good.
	KeepRemovedDays int
}

// Load reads the settings from getenv and, for those that it leaves empty,
// from the .env file in dir, if there is one. It reports every bad setting.
func Load(dir string, getenv func(string) string) (Config, error) {
	file, err := readDotenv(dir)
	if err != nil {
		return Config{}, err
	}

	var c Config
	var problems []error
	for _, variable := range []struct {
		name string
		set  func(string) error
	}{
		{"DISCORD_TOKEN", c.setToken},
		{"DISCORD_GUILD_ID", c.setGuild},
		{"DATABASE_URL", c.setDatabase},
		{"DISCORD_API_URL", c.setAPI},
		{"SHARD_COUNT", c.setShardCount},
		{"SHARD_IDS", c.setShardIDs},
		{"HTTP_ADDR", c.setHTTPAddr},
		{"LOG_LEVEL", c.setLogLevel},
		{"KEEP_REMOVED_DAYS", c.setKeepRemoved},
	} {
		value := cmp.Or(unwrap(getenv(variable.name)), unwrap(file[variable.name]))
		if err := variable.set(value); err != nil {
			problems = append(problems, fmt.Errorf("%s %w", variable.name, err))
		}
	}
	if problems != nil {
		return Config{}, errors.Join(problems...)
	}
	return c, nil
}

func (c *Config) setToken(value string) error {
	if words := strings.Fields(value); len(words) == 2 && strings.EqualFold(words[0], "Bot") {
		value = unwrap(words[1])
	}
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"'<>`, r) }) {
		return errors.New("holds a character that no token has: copy it again from the Bot page of Discord's developer portal")
	}
	c.Token = Secret(value)
	return nil
}

func (c *Config) setGuild(value string) error {
	if _, err := strconv.ParseUint(value, 10, 64); value != "" && err != nil {
		return errors.New("must be a server's ID, all digits: turn on Developer Mode in Discord, then right-click the server and choose Copy Server ID")
	}
	c.GuildID = value
	return nil
}

func (c *Config) setDatabase(value string) error {
	scheme, _, isURL := strings.Cut(value, "://")
	if isURL && scheme != "postgres" && scheme != "postgresql" {
		return errors.New("must be the path of a SQLite file, memory, or a postgres:// URL")
	}
	if strings.EqualFold(strings.Trim(value, ":"), "memory") {
		value = "memory"
	}
	c.DatabaseURL = cmp.Or(value, defaultDatabase)
	return nil
}

func (c *Config) setAPI(value string) error {
	if value == "" {
		return nil
	}
	u, err := url.Parse(strings.TrimSuffix(value, "/"))
	if err != nil || u.Hostname() == "" || (u.Scheme != "https" && u.Scheme != "http") ||
		*u != (url.URL{Scheme: u.Scheme, Host: u.Host}) {
		return errors.New("must be a scheme and a host alone, such as https://proxy.example.com")
	}
	if u.Scheme == "http" && !isLoopback(u.Hostname()) {
		return errors.New("must use https, unless it is on this machine: plain http would expose the token")
	}
	c.APIURL = u.String()
	return nil
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

func (c *Config) setShardCount(value string) error {
	count, err := strconv.Atoi(cmp.Or(value, "1"))
	if err != nil || count < 1 || count > maxShards {
		return fmt.Errorf("must be a number from 1 to %d", maxShards)
	}
	c.ShardCount = count
	return nil
}

func (c *Config) setShardIDs(value string) error {
	if value == "" || c.ShardCount == 0 { // a bad count has been reported
		for shard := range c.ShardCount {
			c.ShardIDs = append(c.ShardIDs, shard)
		}
		return nil
	}
	for item := range strings.SplitSeq(value, ",") {
		shard, err := strconv.Atoi(strings.TrimSpace(item))
		if err != nil || shard < 0 || shard >= c.ShardCount || slices.Contains(c.ShardIDs, shard) {
			return fmt.Errorf("must list different numbers below SHARD_COUNT, which is %d, with commas between", c.ShardCount)
		}
		c.ShardIDs = append(c.ShardIDs, shard)
	}
	slices.Sort(c.ShardIDs)
	return nil
}

func (c *Config) setHTTPAddr(value string) error {
	_, port, _ := net.SplitHostPort(value) // a bad address has no port
	if _, err := strconv.ParseUint(port, 10, 16); value != "" && err != nil {
		return errors.New("must be a host and a port, such as 127.0.0.1:9090 or :9090")
	}
	c.HTTPAddr = value
	return nil
}

func (c *Config) setLogLevel(value string) error {
	if strings.EqualFold(value, "warning") {
		value = "warn"
	}
	if c.LogLevel.UnmarshalText([]byte(cmp.Or(value, "info"))) != nil {
		return errors.New("must be debug, info, warn or error")
	}
	return nil
}

func (c *Config) setKeepRemoved(value string) error {
	days, err := strconv.Atoi(cmp.Or(value, "30"))
	if err != nil || days < 0 || days > maxKeepDays {
		return fmt.Errorf("must be a number of days from 1 to %d, or 0 to keep a server's games for good", maxKeepDays)
	}
	c.KeepRemovedDays = days
	return nil
}
