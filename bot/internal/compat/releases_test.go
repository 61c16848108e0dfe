package compat

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

const (
	releasesDir = "../../testdata/releases"
	offerFile   = "commands.json"
)

var release = flag.Int("release", 0, "record the baselines of the release with this number")

// baselines returns that file of every release, by the release's number.
func baselines(t *testing.T, file string) map[string][]byte {
	t.Helper()
	entries, err := os.ReadDir(releasesDir)
	must(t, err)
	found := map[string][]byte{}
	for _, entry := range entries {
		if entry.IsDir() {
			found[entry.Name()], err = os.ReadFile(filepath.Join(releasesDir, entry.Name(), file))
			must(t, err)
		}
	}
	if len(found) == 0 {
		t.Fatal("there is no release in", releasesDir)
	}
	return found
}

func TestNoReleasedCommandOrSettingIsBroken(t *testing.T) {
	for number, data := range baselines(t, offerFile) {
		var released offer
		must(t, json.Unmarshal(data, &released))
		if len(released.Commands) == 0 || len(released.Settings) == 0 {
			t.Errorf("release %s's %s lacks its commands or settings", number, offerFile)
		}
		for _, broken := range released.breaks(currentOffer()) {
			t.Errorf("since release %s: %s", number, broken)
		}
	}
}

func TestRecordARelease(t *testing.T) {
	if *release == 0 {
		t.Skip("-release names the release to record")
	}
	offered, err := json.MarshalIndent(currentOffer(), "", "\t")
	must(t, err)

	dir := filepath.Join(releasesDir, strconv.Itoa(*release))
	must(t, os.MkdirAll(dir, 0o755))
	must(t, create(filepath.Join(dir, offerFile), append(offered, '\n')))
}

func TestABaselineIsNeverReplaced(t *testing.T) {
	path := filepath.Join(t.TempDir(), offerFile)
	must(t, create(path, []byte("first")))
	err := create(path, []byte("second"))
	if kept, _ := os.ReadFile(path); err == nil || string(kept) != "first" {
		t.Errorf("the file holds %q, and the error is %v", kept, err)
	}
}

// create refuses to replace a baseline, which would hide a break.
func create(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return fmt.Errorf("a release is recorded once: %w", err)
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expect checks that the one break found is want, or that none is if want is empty.
func expect(t *testing.T, found []string, want string) {
	t.Helper()
	if want == "" && len(found) > 0 || want != "" && !slices.Equal(found, []string{want}) {
		t.Errorf("the breaks are %q, want %q", found, want)
	}
}
