package tool

import (
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/google/jsonschema-go/jsonschema"
)

// respell gives a value the type that its schema asks for, where it can mean nothing else:
// models write "5" for 5, and a list or an object as its JSON text. Anything else stays as it
// is, for the schema to refuse.
func respell(schema *jsonschema.Schema, value any) any {
	if schema == nil {
		return value
	}
	if text, isText := value.(string); isText {
		value = parseAs(schema.Type, text)
	}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			value[i] = respell(schema.Items, item)
		}
	case map[string]any:
		for name, property := range schema.Properties {
			switch given, has := value[name]; {
			case !has:
			case meansAbsent(property, given) && !slices.Contains(schema.Required, name):
				delete(value, name)
			default:
				value[name] = respell(property, given)
			}
		}
	}
	return value
}

// parseAs reads a text as JSON of one type, or else gives it back.
func parseAs(kind, text string) any {
	spelled := strings.TrimSpace(text)
	switch kind {
	case "number", "integer":
		if !strings.HasPrefix(spelled, "+-") {
			spelled = strings.TrimPrefix(spelled, "+")
		}
		return parsedOr[float64](spelled, text)
	case "boolean":
		return parsedOr[bool](strings.ToLower(spelled), text)
	case "array":
		return parsedOr[[]any](spelled, text)
	case "object":
		return parsedOr[map[string]any](spelled, text)
	}
	return text
}

func parsedOr[T any](spelled, text string) any {
	var parsed *T // nil for "null", which is no value of the type
	if json.Unmarshal([]byte(spelled), &parsed) != nil || parsed == nil {
		return text
	}
	return *parsed
}

// meansAbsent holds for null, and for a choice that is left empty. Other empty texts and
// lists are kept: were an empty `table` or `names` absent, it would mean the selection.
func meansAbsent(schema *jsonschema.Schema, value any) bool {
	return value == nil || value == "" && len(schema.Enum) > 0 && !slices.Contains(schema.Enum, value)
}
