package library

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/feopack-flat/feopack-flat/cmd/feopack-flat/internal/config"
	"github.com/feopack-flat/feopack-flat/hoist"
)

const manifestName = "package.json"

// A manifest is a package.json.
type manifest struct {
	file   *config.File
	fields config.Object
}

func readManifest(ctx context.Context, path string) (*manifest, error) {
	file, err := config.Loader{}.Load(ctx, path)
	if err != nil {
		return nil, err
	}
	fields, ok := file.Root()
	if !ok {
		message := hoist.Message{Severity: hoist.SeverityError, Text: "it must hold an object"}
		file.Locate(&message, config.Member{})
		return nil, &hoist.Error{Messages: []hoist.Message{message}}
	}
	return &manifest{file, fields}, nil
}

// get returns a field as it is published. pnpm and Yarn let "publishConfig"
// replace fields, so that a workspace can point them at its sources.
func (m *manifest) get(key string) config.Member {
	overrides, _ := m.fields.Get("publishConfig").(config.Object)
	if override := memberOf(overrides, key); override.Value != nil {
		return override
	}
	return memberOf(m.fields, key)
}

// memberOf returns the last member with a key, as JSON.parse would, or the zero Member.
func memberOf(object config.Object, key string) config.Member {
	for _, member := range slices.Backward(object) {
		if member.Key == key {
			return member
		}
	}
	return config.Member{}
}

func (m *manifest) text(key string) string {
	text, _ := m.get(key).Value.(string)
	return text
}

// dependencies returns the packages that are installed with this one, or beside it.
func (m *manifest) dependencies() []string {
	return slices.Concat(m.keysOf("dependencies"), m.keysOf("peerDependencies"), m.keysOf("optionalDependencies"))
}

func (m *manifest) keysOf(field string) (keys []string) {
	object, _ := m.get(field).Value.(config.Object)
	for _, member := range object {
		keys = append(keys, member.Key)
	}
	return keys
}

// unscopedName returns "tiny-sum" for "@acme/tiny-sum".
func (m *manifest) unscopedName() string {
	name := m.text("name")
	return name[strings.LastIndexByte(name, '/')+1:]
}

// globalName returns "tinySum" for "@acme/tiny-sum".
func (m *manifest) globalName() string {
	words := strings.FieldsFunc(m.unscopedName(), func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '$' })
	for i := 1; i < len(words); i++ {
		letters := []rune(words[i])
		words[i] = string(unicode.ToUpper(letters[0])) + string(letters[1:])
	}
	name := strings.Join(words, "")
	if name != "" && unicode.IsDigit(rune(name[0])) {
		return "_" + name
	}
	return name
}

// target returns the oldest Node that "engines" allows, or "".
func (m *manifest) target() hoist.Target {
	engines, _ := m.get("engines").Value.(config.Object)
	versions, _ := engines.Get("node").(string)
	return oldestNode(versions)
}

// oldestNode returns "node14.17.0" for "^14.17 || >=16". A range with no lower bound says nothing.
func oldestNode(versions string) hoist.Target {
	comparator := regexp.MustCompile(`([<>=~^]*)\s*v?(\d+)(?:\.(\d+))?(?:\.(\d+))?\S*`)
	var oldest []int
	for alternative := range strings.SplitSeq(versions, "||") {
		comparators := comparator.FindAllStringSubmatch(alternative, -1)
		i := slices.IndexFunc(comparators, func(parts []string) bool { return !strings.HasPrefix(parts[1], "<") })
		if i < 0 {
			continue
		}
		version := make([]int, 3)
		for j, digits := range comparators[i][2:] {
			version[j], _ = strconv.Atoi(digits)
		}
		if oldest == nil || slices.Compare(version, oldest) < 0 {
			oldest = version
		}
	}
	if oldest == nil {
		return ""
	}
	return hoist.Target("node" + strconv.Itoa(oldest[0]) + "." + strconv.Itoa(oldest[1]) + "." + strconv.Itoa(oldest[2]))
}

// mentions reports whether a key stands anywhere in the objects of a value.
func mentions(value any, key string) bool {
	object, _ := value.(config.Object)
	return slices.ContainsFunc(object, func(member config.Member) bool { return member.Key == key || mentions(member.Value, key) })
}
