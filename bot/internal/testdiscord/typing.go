package testdiscord

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A typist turns a line into a command's data, as Discord's client does. It
// will not send what the registered command does not allow.
type typist struct {
	*User
	files []File
	// completing leaves the last option unfinished, and checks no others' presence.
	completing bool
	// These are what the options' IDs stand for.
	attachments, users, channels object
}

func (t *typist) command(line string) (object, error) {
	name, rest, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	c, err := named(t.server.Commands(), name)
	if err != nil {
		return nil, err
	}
	const inDMs = 1
	if t.channel.owner != nil && !slices.Contains(c.Contexts, inDMs) {
		return nil, fmt.Errorf("/%s is not offered in DMs", name)
	}
	t.attachments, t.users, t.channels = object{}, object{}, object{}
	options, err := t.options(c, rest)
	resolved := object{"attachments": t.attachments, "users": t.users, "channels": t.channels}
	return object{"id": Application, "type": 1, "name": name, "options": options, "resolved": resolved}, err
}

func named(among []Command, name string) (Command, error) {
	i := slices.IndexFunc(among, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, fmt.Errorf("%q is not registered", name)
	}
	return among[i], nil
}

func (t *typist) options(c Command, line string) (options []object, err error) {
	if len(c.Options) > 0 && c.Options[0].isBranch() {
		name, rest, _ := strings.Cut(line, " ")
		sub, err := named(c.Options, name)
		if err != nil {
			return nil, err
		}
		options, err = t.options(sub, rest)
		return []object{{"type": sub.Type, "name": name, "options": options}}, err
	}

	typed, err := split(c, line)
	if err != nil {
		return nil, err
	}
	for i, o := range typed {
		option := object{"type": o.Type, "name": o.Name}
		if t.completing && i == len(typed)-1 {
			if !o.Autocomplete {
				return nil, fmt.Errorf("%s has no autocomplete", o.Name)
			}
			option["value"], option["focused"] = o.text, true
		} else if err := t.fill(option, o); err != nil {
			return nil, fmt.Errorf("%s: %w", o.Name, err)
		}
		options = append(options, option)
	}
	for _, o := range c.Options {
		if o.Required && !t.completing && !slices.ContainsFunc(typed, func(given typedOption) bool { return given.Name == o.Name }) {
			return nil, fmt.Errorf("%s is required", o.Name)
		}
	}
	return options, nil
}

type typedOption struct {
	Command
	text string
}

var optionLabel = regexp.MustCompile(`(?:^| )([-\w]+):`)

// split cuts a line at the names of c's options. The first one's name may be
// left out if it is required. Otherwise a client drops the text, and says nothing.
func split(c Command, line string) (typed []typedOption, err error) {
	from := 0
	end := func(at int) {
		text := strings.TrimSpace(line[from:at])
		switch {
		case len(typed) > 0:
			typed[len(typed)-1].text = text
		case text != "" && len(c.Options) == 0:
			err = fmt.Errorf("%s takes no options", c.Name)
		case text != "" && c.Options[0].Required:
			typed = append(typed, typedOption{c.Options[0], text})
		}
	}
	for _, match := range optionLabel.FindAllStringSubmatchIndex(line, -1) {
		if o, unknown := named(c.Options, line[match[2]:match[3]]); unknown == nil {
			end(match[0])
			typed, from = append(typed, typedOption{Command: o}), match[1]
		}
	}
	end(len(line))
	return typed, err
}

// fill sets an option's value, in the JSON type that Discord gives it.
func (t *typist) fill(option object, o typedOption) (err error) {
	switch o.Type {
	case stringOption:
		if len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == o.text }) {
			return fmt.Errorf("%q is not one of its choices", o.text)
		}
		if o.text == "" || o.MaxLength > 0 && utf8.RuneCountInString(o.text) > o.MaxLength {
			return fmt.Errorf("%d characters do not fit", utf8.RuneCountInString(o.text))
		}
		option["value"] = o.text
	case integerOption:
		n, err := strconv.Atoi(o.text)
		if err != nil || o.MinValue != nil && n < *o.MinValue || o.MaxValue != nil && n > *o.MaxValue {
			return fmt.Errorf("%q is not a number in its range", o.text)
		}
		option["value"] = n
	case booleanOption:
		option["value"], err = strconv.ParseBool(o.text)
	case userOption:
		option["value"] = t.pickUser(t.server.User(o.text))
	case channelOption:
		option["value"], err = t.pickChannel(t.server.Channel(o.text), o.ChannelTypes)
	case attachmentOption:
		option["value"], err = t.upload(o.text)
	}
	return err
}

func (t *typist) pickUser(u *User) string {
	defer t.server.lock()()
	t.users[u.ID] = u.object()
	return u.ID
}

func (t *typist) pickChannel(c *Channel, offered []int) (string, error) {
	defer t.server.lock()()
	picked := c.object()
	if offered != nil && !slices.Contains(offered, picked["type"].(int)) {
		return "", fmt.Errorf("%s is not a kind of channel that it offers", c.Name)
	}
	picked["permissions"] = t.permissionsIn(c)
	t.channels[c.ID] = picked
	return c.ID, nil
}

func (t *typist) upload(name string) (string, error) {
	i := slices.IndexFunc(t.files, func(f File) bool { return f.Name == name })
	if i < 0 {
		return "", fmt.Errorf("no file %q was given", name)
	}
	s := t.server
	defer s.lock()()
	id := s.newID()
	s.attachments[id] = t.files[i].Data
	t.attachments[id] = object{"id": id, "filename": name, "size": cmp.Or(t.files[i].StatedSize, len(t.files[i].Data)), "url": s.URL + "/attachments/" + id}
	return id, nil
}
