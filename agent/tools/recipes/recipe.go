// Package recipes has recipes, which are fixed series of tool calls with holes, and the
// tools that save and run them.
package recipes

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"

	"txagent/store/lazy"
	"txagent/store/msg"
)

// Limits.
const (
	maxRecipes    = 1000
	maxSteps      = 50
	maxParameters = 30
	maxKilobytes  = 256
	maxDepth      = 5
	maxNested     = 200 // steps of a run
	maxMegabytes  = 4   // of arguments filled into one step
)

// Recipe is a recipe as it is saved.
type Recipe struct {
	Name        string      `json:"name" label:"Name|名称"`
	Description string      `json:"description" label:"Description|说明"`
	Parameters  []Parameter `json:"parameters,omitzero" label:"Parameters|参数"`
	Steps       []Step      `json:"steps" label:"Steps|步骤"`
}

// Parameter is what fills the holes of its name.
type Parameter struct {
	Name        string `json:"name"`
	Description string `json:"description,omitzero"`
	Type        string `json:"type,omitzero" jsonschema:"string (default), number, integer, boolean, array (of strings) or table"`
	Required    bool   `json:"required,omitzero"`
	Default     any    `json:"default,omitzero" jsonschema:"for one that is not required"`
}

// Step is one call of a tool or of another recipe.
type Step struct {
	Tool  string         `json:"tool"`
	Input map[string]any `json:"input,omitzero"`
}

var (
	recipeName    = lazy.Regexp(`^[\pL\pN_-]{1,64}$`)
	parameterName = lazy.Regexp(`^[\pL_][\pL\pN_-]{0,63}$`)
)

// sampleText passes for a name and for a table.
const sampleText = "t0"

// samples has a value of each type of parameter, with which a recipe is tried when saved.
func samples() map[string]any {
	return map[string]any{"string": sampleText, "number": 1.0, "integer": 1.0, "boolean": true, "array": []any{sampleText}, "table": sampleText}
}

func (p Parameter) kind() string {
	if p.Type == "" {
		return "string"
	}
	return p.Type
}

func (p Parameter) schema() *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: p.kind(), Description: p.Description}
	switch p.Type {
	case "array":
		schema.Items = &jsonschema.Schema{Type: "string"}
	case "table":
		schema.Type = "string"
		schema.Pattern = `^t[0-9]+$`
	}
	if p.Default != nil {
		schema.Default = []byte(encode(p.Default))
	}
	return schema
}

func (r *Recipe) schema() *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
	for _, p := range r.Parameters {
		schema.Properties[p.Name] = p.schema()
		schema.PropertyOrder = append(schema.PropertyOrder, p.Name)
		if p.Required {
			schema.Required = append(schema.Required, p.Name)
		}
	}
	return schema
}

// TextRecipeNeedsValue refuses a required parameter that is given, but empty.
var TextRecipeNeedsValue = msg.Define("bad_arguments.recipe_empty",
	"The recipe “{name}” needs a value for “{parameter}”. An empty one would match everything.",
	"配方“{name}”的参数“{parameter}”不能为空，否则会匹配所有对象。")

func (r *Recipe) checkRequired(arguments map[string]any) error {
	for _, p := range r.Parameters {
		if p.Required && blank(arguments[p.Name]) {
			return TextRecipeNeedsValue.With("name", r.Name, "parameter", p.Name)
		}
	}
	return nil
}

func blank(argument any) bool {
	switch a := argument.(type) {
	case string:
		return strings.TrimSpace(a) == ""
	case []any:
		return len(a) == 0 || slices.ContainsFunc(a, blank)
	default:
		return false
	}
}

// checkForm refuses what could not even be listed as a tool.
func (r *Recipe) checkForm() error {
	if !recipeName().MatchString(r.Name) {
		return textRecipeBadName.With("name", msg.Clip(r.Name, 70))
	}
	if len(r.Steps) == 0 || len(r.Steps) > maxSteps || len(r.Parameters) > maxParameters || len(encode(r)) > maxKilobytes<<10 {
		return textRecipeSize.With("steps", maxSteps, "parameters", maxParameters, "kilobytes", maxKilobytes)
	}
	for i, p := range r.Parameters {
		repeated := slices.ContainsFunc(r.Parameters[:i], func(other Parameter) bool { return other.Name == p.Name })
		if repeated || !p.wellFormed() {
			return textRecipeBadParameter.With("name", msg.Clip(p.Name, 70), "types", slices.Sorted(maps.Keys(samples())))
		}
	}
	return nil
}

func (p Parameter) wellFormed() bool {
	if !parameterName().MatchString(p.Name) || samples()[p.kind()] == nil {
		return false
	}
	_, err := p.schema().Resolve(&jsonschema.ResolveOptions{ValidateDefaults: true})
	return err == nil
}

// encode is for values that came from JSON, so it cannot fail.
func encode(value any) string {
	text, _ := json.Marshal(value, json.Deterministic(true))
	return string(text)
}
