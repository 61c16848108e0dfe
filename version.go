package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
)

// version names this build by the tag or commit that the go command stamped on
// it, if it was built in a clone.
func version() string {
	var stamp string
	if info, ok := debug.ReadBuildInfo(); ok {
		stamp = info.Main.Version
	}
	return fmt.Sprintf("fleshwound %s %s %s/%s", cmp.Or(stamp, "(devel)"), runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
