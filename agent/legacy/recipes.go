package legacy

import (
	"cmp"
	"context"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"txagent/agent/tools/recipes"
	"txagent/store/msg"
)

func (im *importer) recipes(ctx context.Context, from source) (fault error) {
	each(im, from, func(index int, recipe recipes.Recipe) {
		translated, doubt := im.translate(&recipe)
		added, flag, err := im.Recipes.Import(ctx, recipe, doubt)
		switch {
		case err != nil && msg.Internal.Is(msg.From(err)):
			fault = err
			return
		case err != nil:
			im.skip(from, index, msg.From(err))
			return
		case flag != nil:
			im.say(recipes.TextRecipeFlagged.With("name", recipe.Name, "cause", flag))
		case added && len(translated) > 0:
			im.say(textLegacyTranslated.With("name", recipe.Name, "steps", translated))
		}
		from.count.add(added)
	})
	return fault
}

// translate gives the numbers of the steps that it changed, and the first doubt.
func (im *importer) translate(recipe *recipes.Recipe) (translated []string, doubt *msg.Message) {
	parameters := map[string]*recipes.Parameter{}
	for i := range recipe.Parameters {
		p := &recipe.Parameters[i]
		parameters[p.Name] = p
		if p.Type != "number" && p.Type != "boolean" {
			p.Type = "string"
		}
	}
	for i := range recipe.Steps {
		step := &recipe.Steps[i]
		if step.Input == nil {
			step.Input = map[string]any{}
		}
		before := recipes.Step{Tool: step.Tool, Input: maps.Clone(step.Input)}
		doubt = cmp.Or(doubt, translateStep(step))
		if !reflect.DeepEqual(before, *step) {
			translated = append(translated, strconv.Itoa(i+1))
		}
		im.retype(*step, parameters)
		for _, name := range recipes.HolesInCode(*step) {
			if p := parameters[name]; p != nil && p.Type == "string" {
				doubt = cmp.Or(doubt, textLegacyCodeHole.With("name", name))
			}
		}
	}
	return translated, doubt
}

// retype gives a parameter the type of the argument that it fills: the old types were
// only three, and were not enforced.
func (im *importer) retype(step recipes.Step, parameters map[string]*recipes.Parameter) {
	t := im.Registry.Lookup(step.Tool)
	for argument, input := range step.Input {
		text, _ := input.(string)
		name, _ := recipes.Hole(text)
		if p := parameters[name]; t != nil && p != nil && p.Type == "string" && t.Argument(argument) != nil {
			if kind := t.Argument(argument).Type; slices.Contains([]string{"array", "number", "integer", "boolean"}, kind) {
				p.Type = kind
			}
		}
	}
}

// translateStep leaves an argument that it does not know, which then flags the recipe.
func translateStep(step *recipes.Step) (doubt *msg.Message) {
	in := step.Input
	rename := func(old, now string) {
		if value := in[old]; value != nil {
			in[now] = value
		}
		delete(in, old)
	}
	switch step.Tool {
	case "align_devices_z":
		in["z_value"] = cmp.Or(in["z_value"], any(0.0))
		return textLegacyAlign.With()
	case "set_object_location":
		if in["rx"] != nil || in["ry"] != nil || in["rz"] != nil {
			return textLegacyAngles.With()
		}
	case "simulate_operation":
		rename("operation", "name")
		switch in["action"] {
		case "rewind":
			in["action"] = "reset"
		case nil:
			in["action"] = "play"
		}
	case "export_table":
		if rows, listed := in["rows"].([]any); listed && in["headers"] != nil {
			in["data"] = append([]any{in["headers"]}, rows...)
			delete(in, "headers")
			delete(in, "rows")
		}
		delete(in, "sheet_name")
	case "export_points_excel":
		in["frame"] = cmp.Or(in["frame"], any("working"))
	case "find_operations":
		rename("keyword", "name_keyword")
		step.Tool = "find_objects"
		in["type_keyword"] = "operation"
	case "find_objects":
		delete(in, "max_results") // a list is complete here
	}
	return nil
}
