//go:build !unix

package testpostgres

import (
	"errors"
	"os/exec"
)

func leaveRoot(*exec.Cmd) error { return errors.ErrUnsupported }
