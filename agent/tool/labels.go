package tool

import (
	"reflect"
	"strings"

	"txagent/store/msg"
)

// Label is what a form shows for an argument. It comes from the tags of the argument's field:
//
//	label:"Unit|单位"                     its name for people
//	jsonschema:"default mm" zh:"默认毫米"   its help, of which the model reads the English
//	help:"mm if left empty"              English help for people, where the model's would not do
//	enum:"mm,m" choices:"mm|毫米,m|米"      a name for each value, in the same order
type Label struct {
	Label   string            `json:"label"`
	Help    string            `json:"help,omitzero"`
	Choices map[string]string `json:"choices,omitzero" jsonschema:"by the value"`
}

// Labels has the label of each argument by its name, and of each part of one as "argument.part".
// A recipe of the user's has none.
func (t *Tool) Labels(lang msg.Language) map[string]Label {
	labels := map[string]Label{}
	addLabels(labels, "", t.arguments, lang)
	return labels
}

// LabelledAs takes the labels of a tool that was made WithSchema from a struct.
func (t *Tool) LabelledAs(arguments any) *Tool {
	t.arguments = reflect.TypeOf(arguments)
	return t
}

func addLabels(labels map[string]Label, within string, arguments reflect.Type, lang msg.Language) {
	if arguments.Kind() == reflect.Pointer {
		arguments = arguments.Elem()
	}
	if arguments.Kind() != reflect.Struct {
		return
	}
	for _, field := range reflect.VisibleFields(arguments) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if name == "" || name == "-" {
			continue
		}
		labels[within+name] = labelOf(field.Tag, lang)
		addLabels(labels, within+name+".", field.Type, lang)
	}
}

func labelOf(tag reflect.StructTag, lang msg.Language) Label {
	english, forPeople := tag.Lookup("help")
	if !forPeople {
		english = tag.Get("jsonschema")
	}
	label := Label{Label: half(tag.Get("label"), lang), Help: msg.Text{english, tag.Get("zh")}.In(lang)}
	if choices, named := tag.Lookup("choices"); named {
		label.Choices = map[string]string{}
		values := strings.Split(tag.Get("enum"), ",")
		for i, choice := range strings.SplitN(choices, ",", len(values)) {
			label.Choices[values[i]] = half(choice, lang)
		}
	}
	return label
}

// half picks from "English|Chinese". Words with no bar, such as "X", are the same in both.
func half(both string, lang msg.Language) string {
	english, chinese, differ := strings.Cut(both, "|")
	if !differ {
		return both
	}
	return msg.Text{english, chinese}.In(lang)
}
