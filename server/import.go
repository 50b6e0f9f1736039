package server

import (
	"context"
	"errors"

	"github.com/go-json-experiment/json/jsontext"

	"txagent/agent/legacy"
	"txagent/agent/llm"
	"txagent/agent/tools/recipes"
	"txagent/store"
)

// Import imports into a data folder that no daemon has open.
func Import(ctx context.Context, config Config, path string) (report legacy.Report, err error) {
	d, err := openData(config)
	if err != nil {
		return report, err
	}
	report, err = d.importFrom(ctx, path)
	d.agent.Close()
	if notice := d.db.Notice(); d.tell != nil && (notice.Kind == store.Damaged || notice.Kind == store.StartedEmpty) {
		d.tell(notice)
	}
	return report, errors.Join(err, d.db.Close())
}

type importRequest struct {
	Path string `json:"path" jsonschema:"a full path on the daemon's machine"`
}

func (d *Daemon) importLegacy(x *exchange) error {
	var request importRequest
	if err := x.decode(&request); err != nil {
		return err
	}
	return x.ok(d.importFrom(x.Context(), request.Path))
}

func (d *Daemon) importFrom(ctx context.Context, path string) (legacy.Report, error) {
	adopt := func(update llm.Update) bool {
		var saved jsontext.Value
		if _, unready := d.models.Current(); unready == nil || d.db.Setting(ctx, "model", &saved) != nil || saved != nil {
			return false
		}
		return d.models.Save(update) == nil
	}
	registry := &d.gate.Registry
	return legacy.Target{Memory: d.memory, Recipes: recipes.NewBook(d.db, registry), Registry: registry, Agent: d.agent, AdoptModel: adopt}.Import(ctx, path)
}
