package compat

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/exp/apidiff"
)

const modulePath = "fleshwound"

func apiBreaks(released, now *apidiff.Module) (found []string) {
	for _, change := range apidiff.ModuleChanges(released, now).Changes {
		if !change.Compatible {
			found = append(found, change.Message)
		}
	}
	return found
}

// built is the module as the compiler sees it.
type built struct {
	// api has the packages that another module could import.
	api *apidiff.Module
	// importer has every package that the module depends on.
	importer types.Importer
}

func build(t *testing.T, root string) built {
	t.Helper()
	list := exec.CommandContext(t.Context(), "go", "list", "-buildvcs=false", "-deps", "-export", "-json=ImportPath,Name,Dir,Export,DepOnly", "./...")
	list.Dir, list.Stderr = root, os.Stderr
	out, err := list.Output()
	must(t, err)

	exports := map[string]string{}
	b := built{api: &apidiff.Module{Path: modulePath}}
	b.importer = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exports[path])
	})
	for listed := json.NewDecoder(bytes.NewReader(out)); listed.More(); {
		var p struct {
			ImportPath, Name, Dir, Export string
			DepOnly                       bool
		}
		must(t, listed.Decode(&p))
		exports[p.ImportPath] = p.Export
		if p.DepOnly {
			continue
		}
		// go test reuses a pass until something that the test itself read changes.
		_, err := os.ReadDir(p.Dir)
		must(t, err)
		if p.Name != "main" && !slices.Contains(strings.Split(p.ImportPath, "/"), "internal") {
			pkg, err := b.importer.Import(p.ImportPath)
			must(t, err)
			b.api.Packages = append(b.api.Packages, pkg)
		}
	}
	return b
}

// readAPI type-checks a baseline. others supplies what is not the module's own.
func readAPI(data []byte, others types.Importer) (*apidiff.Module, error) {
	b := baseline{sources: map[string][]byte{}, checked: map[string]*types.Package{}, others: others}
	files := txtar.Parse(data).Files
	if len(files) == 0 {
		return nil, errors.New("the baseline has no packages")
	}
	for _, file := range files {
		b.sources[path.Dir(file.Name)] = file.Data
	}
	module := &apidiff.Module{Path: modulePath}
	for _, file := range files {
		pkg, err := b.Import(path.Dir(file.Name))
		if err != nil {
			return nil, err
		}
		module.Packages = append(module.Packages, pkg)
	}
	return module, nil
}

// A baseline imports the module's packages as they were at a release.
type baseline struct {
	sources map[string][]byte
	checked map[string]*types.Package
	others  types.Importer
}

func (b baseline) Import(path string) (*types.Package, error) {
	source, recorded := b.sources[path]
	switch {
	case b.checked[path] != nil:
		return b.checked[path], nil
	case !strings.HasPrefix(path, modulePath+"/"):
		return b.others.Import(path)
	case !recorded:
		return nil, fmt.Errorf("the API shows a type from %s, which is no part of it", path)
	}
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, path, source, 0)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: b, IgnoreFuncBodies: true}
	b.checked[path], err = config.Check(path, positions, []*ast.File{file}, nil)
	return b.checked[path], err
}
