package session

import (
	"context"
	"errors"
	"slices"
	"sync"

	"fleshwound/bot/internal/rest"
	"fleshwound/commands/id"
	"fleshwound/commands/wire"
)

const (
	// fileLimit attachments may be in memory, with fileBudget bytes among them.
	// One server may have half of each, and one person a quarter.
	fileLimit  = 16
	fileBudget = 4 * wire.MaxFileSize
	// A smallFile takes a slot and none of the budget, so that no server's
	// large files keep out another's sheets.
	smallFile = 256 << 10
)

var errNoRoom = errors.New("too many files are in hand")

// A claim is the room that one attachment takes.
type claim struct {
	user   id.User
	server id.Guild
	bytes  int
}

// files has the claims of the attachments in hand.
type files struct {
	mu     sync.Mutex
	claims []*claim
}

// take makes or enlarges a claim, if there is room for a file of that size.
func (f *files) take(c *claim, size int) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	if size <= smallFile {
		size = 0
	}
	fits := func(share int, counts func(*claim) bool) bool {
		slots, bytes := 1, size
		for _, other := range f.claims {
			if other != c && counts(other) {
				slots, bytes = slots+1, bytes+other.bytes
			}
		}
		return slots <= fileLimit/share && bytes <= fileBudget/share
	}
	if !fits(1, func(*claim) bool { return true }) ||
		!fits(2, func(other *claim) bool { return other.server == c.server }) ||
		!fits(4, func(other *claim) bool { return other.user == c.user }) {
		return false
	}
	c.bytes = size
	if !slices.Contains(f.claims, c) {
		f.claims = append(f.claims, c)
	}
	return true
}

func (f *files) release(c *claim) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.claims = slices.DeleteFunc(f.claims, func(other *claim) bool { return other == c })
}

// A downloaded attachment is its content, or why there is none.
type downloaded struct {
	data []byte
	err  error
}

// download starts to fetch the attachment, since its address expires, if there
// is room for it until release. With no attachment the channel is nil.
func (e *exchange) download(ctx context.Context) (_ <-chan downloaded, release func(), ok bool) {
	file := e.asked.file
	if file == nil {
		return nil, func() {}, true
	}
	room, size := &claim{user: e.asked.Caller.ID, server: e.asked.Place.Guild}, max(file.Size, smallFile)
	if !e.files.take(room, size) {
		return nil, nil, false
	}
	ctx, cancel := context.WithCancel(ctx)
	outcome := make(chan downloaded, 1)
	go func() {
		data, err := e.discord.Download(ctx, file.URL, size)
		if errors.Is(err, rest.ErrTooLarge) && size < wire.MaxFileSize { // it is larger than was stated
			err = errNoRoom
			if e.files.take(room, wire.MaxFileSize) {
				data, err = e.discord.Download(ctx, file.URL, wire.MaxFileSize)
			}
		}
		outcome <- downloaded{data, err}
		if ctx.Err() != nil { // the claim may have been made again after its release
			e.files.release(room)
		}
	}()
	return outcome, func() { cancel(); e.files.release(room) }, true
}
