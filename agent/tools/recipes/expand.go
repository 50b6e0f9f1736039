package recipes

import (
	"fmt"
	"slices"
	"strings"

	"txagent/agent/tool"
	"txagent/store/lazy"
	"txagent/store/msg"
)

// task is a step of a run, in which nested recipes have become their steps.
type task struct {
	tool *tool.Tool
	// input fills the step's holes from what is known by now.
	input     func() (map[string]any, error)
	usesTable bool // that of an earlier step
	result    tool.Result
}

// stage says what stands in for values that are not known yet.
type stage int

const (
	running     stage = iota
	beforeRun         // samples for tables
	whileSaving       // samples for parameters too
)

// expansion turns a recipe into tasks, and checks each on the way.
type expansion struct {
	*catalog
	stage stage
	tasks []*task
}

// check tries a recipe of the catalog with a sample for each parameter.
func (s *catalog) check(e *entry) error {
	arguments := map[string]any{}
	for _, p := range e.Parameters {
		arguments[p.Name] = samples()[p.kind()]
	}
	_, err := s.expand(e, arguments, whileSaving)
	return err
}

// expand refuses a recipe with a step that is bound to fail, before any step has run.
func (s *catalog) expand(e *entry, arguments map[string]any, stage stage) ([]*task, error) {
	x := &expansion{catalog: s, stage: stage}
	err := x.add(e, &task{input: func() (map[string]any, error) { return arguments, nil }}, nil)
	x.stage = running
	return x.tasks, err
}

// add adds the steps of a recipe, which caller calls from inside the outer recipes.
func (x *expansion) add(e *entry, caller *task, outer []string) error {
	path := append(slices.Clone(outer), e.Name)
	switch {
	case slices.Contains(outer, e.Name):
		return textRecipeCycle.With("names", strings.Join(path, " → "))
	case len(path) > maxDepth:
		return textRecipeNesting.With("depth", maxDepth, "steps", maxNested)
	case e.Flag != nil:
		return TextRecipeFlagged.With("name", e.Name, "cause", e.Flag)
	}
	arguments, err := caller.input()
	if err == nil {
		err = e.checkRequired(arguments)
	}
	if err != nil {
		return err
	}
	var earlier []*task // for a step that is a recipe, its last
	for i, step := range e.Steps {
		if err := x.addStep(e, step, caller, slices.Clone(earlier), path); err != nil {
			cause := msg.From(err)
			return textRecipeBadStep.With("number", i+1, "name", e.Name, "cause", cause).Detail("code", cause.Code())
		}
		earlier = append(earlier, x.tasks[len(x.tasks)-1])
	}
	return nil
}

var tableHole = lazy.Regexp(`\{\{\s*step\d+\.table`)

func (x *expansion) addStep(e *entry, step Step, caller *task, earlier []*task, path []string) error {
	t, nested := x.stepTool(step.Tool)
	switch {
	case t == nil:
		return textRecipeNoTool.With("tool", msg.Clip(step.Tool, 70))
	case t.Steers || slices.Contains([]string{runRecipe, saveRecipe, deleteRecipe}, t.Name):
		return textRecipeNotAStep.With("tool", t.Name)
	case len(x.tasks) == maxNested:
		return textRecipeNesting.With("depth", maxDepth, "steps", maxNested)
	}
	added := &task{tool: t, usesTable: caller.usesTable || tableHole().MatchString(encode(step.Input))}
	added.input = func() (map[string]any, error) {
		arguments, err := caller.input()
		if err != nil {
			return nil, err
		}
		return fillStep(t, step.Input, x.values(e, arguments, earlier))
	}
	if err := x.validate(added); err != nil {
		return err
	}
	if nested != nil {
		return x.add(nested, added, path)
	}
	x.tasks = append(x.tasks, added)
	return nil
}

func (x *expansion) values(e *entry, arguments map[string]any, earlier []*task) map[string]value {
	values := map[string]value{}
	for _, p := range e.Parameters {
		v := value{kind: p.kind(), content: arguments[p.Name]}
		if v.content == nil {
			v.content = p.Default
		}
		values[p.Name] = v
	}
	for i, step := range earlier {
		v := value{kind: "table", content: step.result.Table, unmade: step.result.Table == ""}
		if x.stage != running {
			v = value{kind: "table", content: sampleText}
		}
		values[fmt.Sprintf("step%d.table", i+1)] = v
	}
	return values
}

// targets are the arguments without which a tool takes the selection.
var targets = []string{"names", "table", "resource_name"}

func given(argument any) bool { return argument != nil && argument != "" }

func fillStep(t *tool.Tool, template map[string]any, values map[string]value) (map[string]any, error) {
	f := &filler{values: values}
	input := f.arguments(template)
	names := func(arguments map[string]any) bool {
		return slices.ContainsFunc(targets, func(name string) bool { return given(arguments[name]) })
	}
	// A nested recipe guards its own steps.
	takesSelection := t.Group != tool.Recipes && (t.Argument("names") != nil || t.Changes)
	if takesSelection && names(template) && !names(input) {
		f.fail(textRecipeNoTargets.With("parameters", holesIn(template, targets)))
	}
	return input, f.err
}

func holesIn(template map[string]any, arguments []string) (names []string) {
	for _, argument := range arguments {
		for _, match := range holePattern().FindAllStringSubmatch(encode(template[argument]), -1) {
			names = append(names, match[1])
		}
	}
	return names
}

// validate checks a task's input against its tool's schema.
func (x *expansion) validate(t *task) error {
	input, err := t.input()
	if err != nil {
		return err
	}
	for name, argument := range input {
		// A sample cannot know which words an argument takes.
		text, _ := argument.(string)
		if rule := t.tool.Argument(name); x.stage == whileSaving && rule != nil && len(rule.Enum) > 0 && strings.Contains(text, sampleText) {
			input[name] = rule.Enum[0]
		}
	}
	return t.tool.Check([]byte(encode(input)))
}
