package store

import (
	"context"
)

// Recipe is a saved recipe, with its definition as JSON.
type Recipe struct{ Name, Definition string }

// Recipes lists the saved recipes by name.
func (db *DB) Recipes(ctx context.Context) ([]Recipe, error) {
	return selectAll(ctx, db, func(r *Recipe) []any { return []any{&r.Name, &r.Definition} },
		`SELECT name, definition FROM recipes ORDER BY name`)
}

// SwapRecipe replaces a definition, synced, and refuses if it is no longer before. An
// empty definition means that there is no such recipe.
func (db *DB) SwapRecipe(name, before, after string) error {
	return db.writeSynced(func(w *writer) {
		var now string
		w.err = w.tx.QueryRowContext(context.Background(), `SELECT coalesce(max(definition), '') FROM recipes WHERE name = ?`, name).Scan(&now)
		if w.err == nil && now != before {
			w.err = TextRecipeChanged.With("name", name)
		}
		w.exec(`DELETE FROM recipes WHERE name = ?`, name)
		if after != "" {
			w.exec(`INSERT INTO recipes VALUES (?, ?)`, name, after)
		}
	})
}
