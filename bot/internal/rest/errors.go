package rest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"
)

// A Code is Discord's reason for a refusal.
type Code int

// The refusals that the bot acts on.
const (
	UnknownChannel     Code = 10003
	UnknownMessage     Code = 10008
	UnknownWebhook     Code = 10015
	TooManyPins        Code = 30003
	OpeningDMsTooFast  Code = 40003
	AlreadyAnswered    Code = 40060
	MissingAccess      Code = 50001
	MissingPermissions Code = 50013
	WrongChannelKind   Code = 50024
	ExpiredInteraction Code = 50027
	ArchivedThread     Code = 50083
	LockedThread       Code = 160005
)

// ErrBadToken means that Discord does not know the bot's token.
var ErrBadToken = errors.New("the token in DISCORD_TOKEN was refused by Discord: " +
	"open your application at https://discord.com/developers/applications, choose Bot, then Reset Token, and paste the new one into .env")

// An Error is a failed call. It quotes no address, since an interaction's
// holds a token, and nothing that was sent.
type Error struct {
	// Status is 0 if no answer came from Discord.
	Status int
	Code   Code

	reason     string
	retryAfter time.Duration
	global     bool
	// afterDoubt marks the failure of a call that an earlier attempt may have made.
	afterDoubt bool
}

func (e *Error) Error() string {
	if e.Status == 0 {
		return "no answer from Discord: " + e.reason
	}
	return fmt.Sprintf("HTTP %d from Discord, code %d: %s", e.Status, e.Code, e.reason)
}

// unsure reports whether the call may have taken effect all the same.
func (e *Error) unsure() bool {
	return e.Status == 0 || e.Status == http.StatusRequestTimeout || e.Status >= http.StatusInternalServerError || e.afterDoubt
}

// Is reports whether err is a refusal with one of these codes.
func Is(err error, codes ...Code) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, failure.Code)
}

// Refused reports whether err is sure to have left a call without effect.
func Refused(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return err != nil && (!ok || !failure.unsure())
}

// NotFound reports whether what a call was addressed to is not there.
func NotFound(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.Status == http.StatusNotFound
}

// Temporary reports whether the same call may well succeed later. Such a
// failure is never a reason to give up what is owed.
func Temporary(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
	}
	return failure.unsure() || failure.Status == http.StatusTooManyRequests || failure.Code == OpeningDMsTooFast
}

func newError(err error, answer []byte, token string) *Error {
	var said struct {
		Code    Code            `json:"code"`
		Message string          `json:"message"`
		Global  bool            `json:"global"`
		Errors  json.RawMessage `json:"errors"`
	}
	_ = json.Unmarshal(answer, &said) // a proxy's error page is not JSON, and the status says enough
	failure := &Error{Code: said.Code, reason: said.Message, global: said.Global}

	if limited, ok := errors.AsType[*discordgo.RateLimitError](err); ok {
		failure.Status, failure.retryAfter = http.StatusTooManyRequests, limited.RetryAfter
	} else if refused, ok := errors.AsType[*discordgo.RESTError](err); ok {
		failure.Status = refused.Response.StatusCode
	} else if strings.HasPrefix(err.Error(), "Exceeded Max retries") { // discordgo's only sign of a 502
		failure.Status = http.StatusBadGateway
	} else {
		failure.reason = withoutAddress(err).Error()
	}
	if failure.reason == "" {
		failure.reason = http.StatusText(failure.Status)
	}
	if fields := badFields("", said.Errors); fields != nil {
		failure.reason += " at " + strings.Join(fields[:min(len(fields), maxBadFields)], ", ")
	}
	failure.reason = strings.ReplaceAll(failure.reason, token, "[token]")
	return failure
}

const maxBadFields = 5

// badFields returns the path of each field that a refusal blames, with Discord's
// code for the fault. The messages beside those codes may quote a value.
func badFields(path string, tree json.RawMessage) (fields []string) {
	var branches map[string]json.RawMessage
	_ = json.Unmarshal(tree, &branches) // anything but an object names no field
	for _, name := range slices.Sorted(maps.Keys(branches)) {
		if name != "_errors" {
			fields = append(fields, badFields(strings.TrimPrefix(path+"."+name, "."), branches[name])...)
			continue
		}
		var faults []struct{ Code string }
		_ = json.Unmarshal(branches[name], &faults)
		for _, fault := range faults {
			fields = append(fields, fmt.Sprintf("%s (%s)", cmp.Or(path, "the top level"), fault.Code))
		}
	}
	return fields
}

func withoutAddress(err error) error {
	if quoted, ok := errors.AsType[*url.Error](err); ok {
		return quoted.Err
	}
	return err
}
