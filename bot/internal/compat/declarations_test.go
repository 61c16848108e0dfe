package compat

import (
	"fmt"
	"go/constant"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/exp/apidiff"
)

// writeAPI returns a module's API as Go declarations, a file for each package.
// Every later Go reads source, while apidiff's own files are export data, which
// is supported for only two releases of Go.
func writeAPI(module *apidiff.Module) []byte {
	archive := txtar.Archive{Comment: []byte("The exported API of a release, as bot/internal/compat recorded it. Never edit it.\n")}
	for _, pkg := range module.Packages {
		archive.Files = append(archive.Files, txtar.File{Name: pkg.Path() + "/api.go", Data: declare(pkg)})
	}
	slices.SortFunc(archive.Files, func(a, b txtar.File) int { return strings.Compare(a.Name, b.Name) })
	return txtar.Format(&archive)
}

// A declarer writes what a package exports, and the unexported types that show in it.
type declarer struct {
	pkg *types.Package
	// own matches a name that is qualified by pkg.
	own *regexp.Regexp
	// wanted grows as declarations mention names.
	wanted  []string
	imports map[string]bool
	// sealing has the unexported methods that decide what implements an interface.
	sealing map[string]bool
}

func declare(pkg *types.Package) []byte {
	d := declarer{pkg: pkg, own: regexp.MustCompile(`\b` + pkg.Name() + `\.[\pL\pN_]+`), imports: map[string]bool{}, sealing: map[string]bool{}}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if object.Exported() {
			d.wanted = append(d.wanted, name)
		}
		if contract, ok := object.Type().Underlying().(*types.Interface); ok && object.Exported() {
			for method := range contract.Methods() {
				d.sealing[method.Name()] = true
			}
		}
	}
	var body []string
	for len(body) < len(d.wanted) {
		next := d.wanted[len(body)]
		body = append(body, d.object(pkg.Scope().Lookup(next)))
	}
	lines := []string{"package " + pkg.Name()}
	for _, path := range slices.Sorted(maps.Keys(d.imports)) {
		lines = append(lines, fmt.Sprintf("import %q", path))
	}
	return []byte(strings.Join(append(lines, body...), "\n") + "\n\n")
}

func (d *declarer) object(object types.Object) string {
	switch object := object.(type) {
	case *types.Const:
		return d.constant(object)
	case *types.Var:
		return "var " + object.Name() + " " + d.spell(object.Type())
	case *types.Func:
		return "func " + d.function(object)
	}
	if alias, ok := object.Type().(*types.Alias); ok {
		return "type " + d.spell(alias) + " = " + d.spell(alias.Rhs())
	}
	return d.named(object.Type().(*types.Named))
}

func (d *declarer) constant(c *types.Const) string {
	value := c.Val().ExactString()
	basic, _ := c.Type().(*types.Basic)
	switch {
	case c.Val().Kind() == constant.Float:
		value = "1.0 * " + value // or a fraction would be an integer division
	case basic == types.Typ[types.UntypedRune]:
		value = `'\x00' + ` + value
	}
	if basic != nil && basic.Info()&types.IsUntyped != 0 {
		return "const " + c.Name() + " = " + value
	}
	return "const " + c.Name() + " " + d.spell(c.Type()) + " = " + value
}

func (d *declarer) function(f *types.Func) string {
	return f.Name() + strings.TrimPrefix(d.spell(f.Type()), "func") + " {}"
}

func (d *declarer) named(t *types.Named) string {
	text := "type " + d.spell(t) + " "
	if fields, ok := t.Underlying().(*types.Struct); ok {
		text += d.structure(fields)
	} else {
		text += d.spell(t.Underlying())
	}
	for method := range t.Methods() {
		if method.Exported() || d.sealing[method.Name()] {
			text += "\nfunc (" + d.spell(method.Signature().Recv().Type()) + ") " + d.function(method)
		}
	}
	return text
}

// structure keeps one fact about unexported fields: whether they rule out ==.
func (d *declarer) structure(s *types.Struct) string {
	text, equatable := "struct {\n", true
	for field := range s.Fields() {
		switch {
		case field.Embedded():
			text += "\t" + d.spell(field.Type()) + "\n"
		case field.Exported():
			text += "\t" + field.Name() + " " + d.spell(field.Type()) + "\n"
		default:
			equatable = equatable && types.Comparable(field.Type())
		}
	}
	if !equatable {
		text += "\t_ [0]func()\n"
	}
	return text + "}"
}

// spell writes a type as its package would, and notes the names and imports in it.
func (d *declarer) spell(t types.Type) string {
	qualified := types.TypeString(t, func(pkg *types.Package) string {
		if pkg != d.pkg {
			d.imports[pkg.Path()] = true
		}
		return pkg.Name()
	})
	// The compiler gives names such as #rv1 to the results of a function that ranges over an iterator.
	qualified = strings.ReplaceAll(qualified, "#rv", "_")
	return d.own.ReplaceAllStringFunc(qualified, func(name string) string {
		name = strings.TrimPrefix(name, d.pkg.Name()+".")
		if !slices.Contains(d.wanted, name) {
			d.wanted = append(d.wanted, name)
		}
		return name
	})
}
