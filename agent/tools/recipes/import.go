package recipes

import (
	"context"

	"txagent/store/msg"
)

// Import adds a recipe of another program, and replaces none. With a doubt, or if it would
// be refused when saved, it is kept with that flag and does not run until it is saved again.
func (b *Book) Import(ctx context.Context, recipe Recipe, doubt *msg.Message) (added bool, flag *msg.Message, err error) {
	s, err := b.open(ctx)
	if err != nil {
		return false, nil, err
	}
	if s.stored(recipe.Name) != "" {
		if encode(s.entries[recipe.Name].Recipe) != encode(recipe) {
			err = textLegacyOtherOne.With("name", recipe.Name)
		}
		return false, nil, err
	}
	e := &entry{Recipe: recipe}
	if err = s.admit(e); err != nil {
		return false, nil, err
	}
	if fault := s.check(e); fault != nil {
		doubt = msg.From(fault)
	}
	e.Flag = doubt
	return true, doubt, b.db.SwapRecipe(e.Name, "", encode(e))
}
