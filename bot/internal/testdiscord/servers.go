package testdiscord

import (
	"encoding/json"
	"strings"
)

// guildsIntent is what a bot must ask for to hear of servers and channels.
const guildsIntent = 1

// Kick removes the bot from the server, which drops its commands there.
func (s *Server) Kick() {
	s.announce("GUILD_DELETE", object{"id": Guild}, func() { s.kicked, s.commands[Guild] = true, nil })
}

// Invite brings the bot to the server, or ends an outage.
func (s *Server) Invite() {
	s.announce("GUILD_CREATE", guildObject(), func() { s.kicked = false })
}

// Outage makes the server unavailable, with the bot still in it.
func (s *Server) Outage() {
	s.announce("GUILD_DELETE", object{"id": Guild, "unavailable": true}, func() {})
}

// Delete removes a channel or a thread.
func (c *Channel) Delete() {
	event := "CHANNEL_DELETE"
	if c.parent != nil {
		event = "THREAD_DELETE"
	}
	c.server.announce(event, object{"id": c.ID, "guild_id": Guild}, func() { c.restriction = Gone })
}

// announce makes a change, and tells a bot that has asked to hear of it.
func (s *Server) announce(event string, data object, change func()) {
	unlock := s.lock()
	change()
	session := s.sessionFor(Guild)
	asked := session != nil && session.intents&guildsIntent != 0
	unlock()
	if asked {
		s.emit(Guild, event, data.encode())
	}
}

// guildObject is longer than one read of a socket, as real ones are.
func guildObject() object {
	return object{"id": Guild, "name": "The Guild", "description": strings.Repeat("and so on ", 1000)}
}

// welcome returns a new session's first frames: READY, which lists its shard's
// servers as unavailable, and then each of them in full.
func (s *Server) welcome(session *gatewaySession) [][]byte {
	guilds := []object{}
	if !s.kicked && s.sessionFor(Guild) == session {
		guilds = append(guilds, object{"id": Guild, "unavailable": true})
	}
	frames := [][]byte{session.number("READY", object{
		"v": 9, "session_id": session.id, "resume_gateway_url": s.resumeURL(), "guilds": guilds,
		"user": object{"id": s.application, "username": "Fleshwound", "bot": true}, "application": object{"id": s.application},
	}.encode())}
	if len(guilds) > 0 && session.intents&guildsIntent != 0 {
		frames = append(frames, session.number("GUILD_CREATE", guildObject().encode()))
	}
	return frames
}

// SetInstall sets the application's integration_types_config, which is JSON.
func (s *Server) SetInstall(config string) {
	defer s.lock()()
	s.install = json.RawMessage(config)
}
