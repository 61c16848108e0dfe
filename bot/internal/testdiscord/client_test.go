package testdiscord

import (
	"errors"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
)

func TestOnlyRegisteredCommandsCanBeTyped(t *testing.T) {
	s := New(t)
	hit := aBranch(subcommand,
		with(with(anOption("who"), "required", true), "max_length", 8),
		with(with(anOption("by"), "type", integerOption), "max_value", 0),
		with(anOption("how"), "choices", []object{aChoice("hard")}))
	expect(t, "register", call(t, s, "PUT", "/applications/"+Application+"/commands", []object{with(aCommand("c"), "options", []object{hit})}), ok)
	ann := s.User("ann")

	data, err := (&typist{User: ann}).command("/c b Rat: 1 by:-2")
	if want := `[{"name":"who","type":3,"value":"Rat: 1"},{"name":"by","type":4,"value":-2}]`; err != nil || !strings.Contains(string(data.encode()), want) {
		t.Errorf("got %s, %v; want options %s", data.encode(), err, want)
	}
	for _, line := range []string{"/d", "/c", "/c z", "/c b", "/c b who:a long name", "/c b Rat by:1", "/c b Rat by:x", "/c b Rat how:soft"} {
		if _, err := (&typist{User: ann}).command(line); err == nil {
			t.Errorf("%s could be typed", line)
		}
	}
	if _, err := (&typist{User: ann.In(ann.DMs())}).command("/c b Rat"); err == nil {
		t.Error("a server's command could be typed in a DM")
	}
}

func TestGatewayRefusals(t *testing.T) {
	s := New(t)
	s.LimitRates()
	// answer returns the close code, or else the opcode, that a login gets.
	answer := func(op int, data object) int {
		conn, response, err := websocket.DefaultDialer.Dial(s.gatewayURL()+"/", nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		defer conn.Close()
		var frame struct{ Op int }
		err = errors.Join(conn.ReadJSON(&frame), conn.WriteJSON(object{"op": op, "d": data}), conn.ReadJSON(&frame))
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			return closed.Code
		}
		return frame.Op
	}
	for _, step := range []struct {
		op   int
		data object
		want int
	}{
		{opIdentify, object{"token": "wrong"}, 4004},
		{opIdentify, object{"token": Token, "shard": []int{2, 2}}, 4010},
		{opIdentify, object{"token": Token, "intents": 1 << 15}, 4014},
		{opResume, object{"token": Token, "session_id": "unknown"}, opInvalidSession},
		{opIdentify, object{"token": Token}, opDispatch},
		{opIdentify, object{"token": Token}, opInvalidSession},
	} {
		if got := answer(step.op, step.data); got != step.want {
			t.Errorf("op %d with %v got %d, want %d", step.op, step.data, got, step.want)
		}
	}
	if got := s.TakeViolations(); len(got) != 1 {
		t.Errorf("violations: %q, want the hasty IDENTIFY", got)
	}
}
