package testdiscord

import (
	"encoding/json"
	"strings"
)

// A Control is a button or a menu entry, as a user sees it.
type Control struct {
	Label, Hint string
	// Menu is the placeholder of an entry's menu.
	Menu string
	// ID is a button's custom ID, or an entry's value.
	ID string

	// menuID is the custom ID of an entry's menu.
	menuID string
}

// Controls returns the message's buttons and menu entries, in order.
func (m Message) Controls() (controls []Control) {
	for _, row := range m.Rows {
		for _, c := range row.Components {
			if c.Type == button {
				controls = append(controls, Control{Label: c.Label, ID: c.CustomID})
			}
			for _, o := range c.Options {
				controls = append(controls, Control{Label: o.Label, Hint: o.Description, Menu: c.Placeholder, ID: o.Value, menuID: c.CustomID})
			}
		}
	}
	return controls
}

// data is what using the control sends.
func (c Control) data() object {
	if c.menuID == "" {
		return object{"component_type": button, "custom_id": c.ID}
	}
	return object{"component_type": selectMenu, "custom_id": c.menuID, "values": []string{c.ID}}
}

// A pick is what a user's client shows as chosen in a menu, until the message
// is edited.
type pick struct {
	menu, value string
	edits       int
}

// Stuck reports whether a menu entry still shows as the user's choice, so that
// picking it again would send nothing.
func (u *User) Stuck(on Message, c Control) bool {
	defer u.server.lock()()
	return c.menuID != "" && u.picks[on.ID] == pick{c.menuID, c.ID, u.server.messageByID[on.ID].Edits}
}

// Use uses a control of a message, without waiting for the reply. The message
// may be an old copy, as on a screen that lags. A menu entry that is stuck
// fails the test, unless an edit frees it.
func (u *User) Use(on Message, c Control) *Interaction {
	s := u.server
	s.t.Helper()
	s.Await("an edit that lets "+u.Name+" pick "+c.Label+" again", func() bool { return !u.Stuck(on, c) })
	unlock := s.lock()
	source := s.messageByID[on.ID]
	i := &Interaction{kind: controlUsed, typed: "[" + c.Label + "]", source: source, picked: c.menuID != "", edits: source.Edits}
	if i.picked {
		u.picks[on.ID] = pick{c.menuID, c.ID, source.Edits}
	}
	unlock()
	return u.In(on.Channel).interact(i, c.data())
}

// Screen returns what the user sees in their channel as a JSON list of
// Discord's message payloads, oldest first. Each may also have "only", "by"
// (the user and command that it answers), "pinned" and "files".
func (u *User) Screen() []byte {
	payloads := []object{}
	for _, m := range u.server.find(func(m *Message) bool { return m.Channel == u.channel && u.canSee(m) }) {
		payload, files := m.object(), map[string][]byte{}
		for _, file := range m.Files {
			files[file.Name] = file.Data
		}
		payload["only"], payload["pinned"], payload["files"] = m.Only, m.Pinned, files
		if m.Typed != "" {
			command, _, _ := strings.Cut(m.Typed, ":")
			if command != m.Typed {
				command = command[:max(0, strings.LastIndex(command, " "))]
			}
			payload["by"] = []string{m.via.user.Name, command}
		} else if m.via != nil {
			payload["reply_to"] = true
		}
		payloads = append(payloads, payload)
	}
	data, err := json.Marshal(payloads)
	if err != nil {
		u.server.t.Fatal(err)
	}
	return data
}
