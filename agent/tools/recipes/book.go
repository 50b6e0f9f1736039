package recipes

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"txagent/agent/lookup"
	"txagent/agent/tool"
	"txagent/store"
	"txagent/store/msg"
)

// Book is the user's recipes. It keeps nothing in memory: each use reads them anew.
type Book struct {
	db       *store.DB
	registry *tool.Registry
}

// NewBook returns the recipes in db, whose steps are the registry's tools.
func NewBook(db *store.DB, registry *tool.Registry) *Book { return &Book{db, registry} }

// entry is a recipe of the book.
type entry struct {
	Recipe
	// Flag says why an imported recipe may not run.
	Flag *msg.Message `json:"flag,omitzero"`

	title  msg.Text
	about  msg.Text
	stored string // its definition; empty if it is built in
	tool   *tool.Tool
}

// catalog is all recipes at one moment. A run keeps to the catalog that it began with.
type catalog struct {
	registry *tool.Registry
	entries  map[string]*entry
}

func (b *Book) open(ctx context.Context) (*catalog, error) {
	saved, err := b.db.Recipes(ctx)
	if err != nil {
		return nil, err
	}
	s := &catalog{b.registry, map[string]*entry{}}
	for _, e := range builtIn() {
		s.entries[e.Name] = e
	}
	for _, row := range saved {
		e := &entry{stored: row.Definition}
		if err = json.Unmarshal([]byte(row.Definition), e); err != nil {
			return nil, err
		}
		s.entries[e.Name] = e
	}
	return s, nil
}

func (s *catalog) names() []string { return slices.Sorted(maps.Keys(s.entries)) }

func (s *catalog) find(name string) (*entry, error) {
	if e := s.entries[name]; e != nil {
		return e, nil
	}
	return nil, textRecipeUnknown.With("name", msg.Clip(name, 70), "names", s.names())
}

// stored is the definition that is saved under a name, if any.
func (s *catalog) stored(name string) string {
	if e := s.entries[name]; e != nil {
		return e.stored
	}
	return ""
}

// Tools makes a tool of each recipe. It suits tool.Registry.Saved.
func (b *Book) Tools() ([]*tool.Tool, error) {
	s, err := b.open(context.Background())
	if err != nil {
		return nil, err
	}
	var tools []*tool.Tool
	for _, name := range s.names() {
		if b.registry.Lookup(name) == nil { // a later release may have taken the name
			tools = append(tools, s.toolOf(s.entries[name]))
		}
	}
	return tools, nil
}

func (s *catalog) toolOf(e *entry) *tool.Tool {
	if e.tool != nil {
		return e.tool
	}
	info := tool.Info{
		Name: e.Name, Group: tool.Recipes, Description: e.Description,
		Title: cmp.Or(e.title, msg.Text{e.Name, e.Name}),
		About: cmp.Or(e.about, msg.Text{e.Description, e.Description}),
	}
	e.tool = tool.Series(info, false, func(ctx context.Context, call *tool.Call, arguments map[string]any) (tool.Result, error) {
		return s.run(ctx, call, e, arguments)
	}).WithSchema(e.schema())
	if e.title != (msg.Text{}) {
		e.tool.LabelledAs(lookup.InOperation{}) // the one parameter of built-in recipes
	}
	for _, step := range e.Steps {
		if t, _ := s.stepTool(step.Tool); t != nil {
			e.tool.Changes = e.tool.Changes || t.Changes
			e.tool.Saves = e.tool.Saves || t.Saves
			e.tool.Exports = e.tool.Exports || t.Exports
		}
	}
	return e.tool
}

// stepTool gives the tool of a step, and its entry if it is a recipe.
func (s *catalog) stepTool(name string) (*tool.Tool, *entry) {
	if t := s.registry.Lookup(name); t != nil || s.entries[name] == nil {
		return t, nil
	}
	return s.toolOf(s.entries[name]), s.entries[name]
}

// usedBy warns of the recipes that have one as a step.
func (s *catalog) usedBy(name string) []*msg.Message {
	users := slices.DeleteFunc(s.names(), func(user string) bool {
		return !slices.ContainsFunc(s.entries[user].Steps, func(step Step) bool { return step.Tool == name })
	})
	if len(users) == 0 {
		return nil
	}
	return []*msg.Message{textRecipeUsedBy.With("names", users)}
}

// admit puts a recipe on the catalog, unless it could not be a tool at all.
func (s *catalog) admit(e *entry) error {
	if err := e.checkForm(); err != nil {
		return err
	}
	if s.registry.Lookup(e.Name) != nil {
		return textRecipeNameTaken.With("name", e.Name)
	}
	if s.entries[e.Name] == nil && len(s.entries) >= maxRecipes {
		return textRecipesTooMany.With("count", maxRecipes)
	}
	s.entries[e.Name] = e
	return nil
}
