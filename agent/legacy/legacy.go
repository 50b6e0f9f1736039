// Package legacy imports the files of the earlier TxAgent and of dsh-memory-panel. It only
// reads them, and knows what is here already by its content, since their ids can collide.
package legacy

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"txagent/agent"
	"txagent/agent/llm"
	"txagent/agent/tool"
	"txagent/agent/tools/recipes"
	"txagent/memory"
	"txagent/store/msg"
)

// Target is where imported things go.
type Target struct {
	Memory   *memory.Memory
	Recipes  *recipes.Book
	Registry *tool.Registry
	Agent    *agent.Agent
	// AdoptModel sets the model unless one is set up, and says whether it did.
	AdoptModel func(llm.Update) bool
}

// Count is what became of the entries of one kind.
type Count struct {
	Imported int `json:"imported"`
	Existing int `json:"existing"`
	Skipped  int `json:"skipped"`
}

// Report is what an import did.
type Report struct {
	Counts map[string]*Count `json:"counts"`
	Broken []string          `json:"broken"` // the files that could not be read in full
	Text   msg.Lines         `json:"text"`   // the counts, and then each reason
}

type importer struct {
	Target
	Report
	folder string
}

type kind struct {
	name  string
	title msg.Entry
	files []string // patterns; a file that is itself the path is matched by its name
	read  func(*importer, context.Context, source) error
}

func kinds() []kind {
	return []kind{
		{"facts", textLegacyFacts, []string{"facts.json"}, remembering(fact.entry)},
		{"gotchas", textLegacyGotchas, []string{"gotchas.json"}, remembering(gotcha.entry)},
		{"snippets", textLegacySnippets, []string{"snippets.json"}, remembering(snippet.entry)},
		{"notes", textLegacyNotes, []string{"memory.json"}, (*importer).notes},
		{"recipes", textLegacyRecipes, []string{"recipes.json"}, (*importer).recipes},
		{"conversations", textLegacyConversations, []string{"conversations/*.json", "conversation.json"}, (*importer).conversation},
		{"", "", []string{"prefs.json", "userprefs.json"}, (*importer).preferences},
	}
}

// Import takes a folder of the earlier TxAgent, one of its files, or a dsh memory file.
func (t Target) Import(ctx context.Context, path string) (Report, error) {
	nothing := textLegacyNothing.With("path", msg.Clip(path, 300))
	info, err := os.Stat(path)
	if err != nil || !filepath.IsAbs(path) {
		return Report{}, nothing
	}
	im := &importer{Target: t, Report: Report{Counts: map[string]*Count{}}, folder: path}
	only := ""
	if !info.IsDir() {
		im.folder, only = filepath.Split(path)
	}
	var counts msg.Lines
	found := false
	for _, k := range kinds() {
		count := new(Count)
		for _, names := range im.filesOf(k, only) {
			found = true
			if err = im.take(ctx, k, names, count); err != nil {
				return Report{}, err
			}
		}
		if k.name != "" {
			im.Counts[k.name] = count
			counts = append(counts, textLegacyCount.With("kind", k.title.With(), "imported", count.Imported, "existing", count.Existing, "skipped", count.Skipped))
		}
	}
	if only == "" {
		im.mentionLeftovers()
	}
	if !found && len(im.Text) == 0 {
		return Report{}, nothing
	}
	im.Text = append(counts, im.Text...)
	return im.Report, nil
}

func (im *importer) glob(pattern string) []string {
	names, _ := fs.Glob(os.DirFS(im.folder), pattern) // the patterns are ours
	return names
}

// filesOf lists each file of a kind with its twins, best first.
func (im *importer) filesOf(k kind, only string) (files [][]string) {
	if only != "" {
		if kindOfFile(only) == k.name {
			return [][]string{{only}}
		}
		return nil
	}
	position := map[string]int{}
	for _, pattern := range k.files {
		for _, suffix := range []string{"", ".migrated", ".bak"} {
			for _, name := range im.glob(pattern + suffix) {
				base := strings.TrimSuffix(name, suffix)
				if _, seen := position[base]; !seen {
					position[base] = len(files)
					files = append(files, nil)
				}
				files[position[base]] = append(files[position[base]], name)
			}
		}
	}
	return files
}

func kindOfFile(name string) string {
	for _, k := range kinds() {
		for _, file := range k.files {
			if strings.HasPrefix(name, file) || k.name == "conversations" && strings.HasPrefix(name, "conv_") {
				return k.name
			}
		}
	}
	return "notes"
}

// take reads a file, and its twins only while it is broken. A migrated list is always
// read: the file of its old name may have been begun anew.
func (im *importer) take(ctx context.Context, k kind, names []string, count *Count) error {
	whole := false
	for _, name := range names {
		if whole && (k.name == "conversations" || !strings.HasSuffix(name, ".migrated")) {
			continue
		}
		broken := len(im.Broken)
		if data, err := readFile(filepath.Join(im.folder, name)); err != nil {
			im.broken(name, err)
		} else if err = k.read(im, ctx, source{name, data, count}); err != nil {
			return err
		}
		whole = whole || broken == len(im.Broken)
	}
	return ctx.Err()
}

func (im *importer) say(line *msg.Message) { im.Text = append(im.Text, line) }

func (im *importer) broken(name string, cause error) {
	im.Broken = append(im.Broken, name)
	im.say(textLegacyBroken.With("file", name, "cause", msg.Clip(cause.Error(), 200)))
}

// maxReasons is how many skipped entries of a kind are told one by one.
const maxReasons = 200

func (im *importer) skip(from source, index int, cause *msg.Message) {
	from.count.Skipped++
	if from.count.Skipped <= maxReasons {
		im.say(textLegacySkipped.With("number", index+1, "file", from.name, "cause", cause))
	}
}

func (c *Count) add(added bool) {
	if added {
		c.Imported++
	} else {
		c.Existing++
	}
}

func (im *importer) mentionLeftovers() {
	if files := im.glob("memory/*/*.md"); len(files) > 0 {
		im.say(textLegacyMarkdown.With("count", len(files)))
	}
	if len(im.glob("*.key")) > 0 {
		im.say(textLegacyKeys.With())
	}
}

func (im *importer) preferences(_ context.Context, from source) error {
	var old struct{ ProviderID, Model, ApprovalMode string }
	if err := decode(from.data, &old); err != nil {
		im.broken(from.name, err)
	}
	if old.ApprovalMode != "" && old.ApprovalMode != string(tool.Ask) {
		im.say(textLegacyMode.With("mode", msg.Clip(old.ApprovalMode, 40)))
	}
	if old.Model != "" {
		news := textLegacyModelKept
		if im.AdoptModel(llm.Update{Provider: strings.ToLower(old.ProviderID), Model: old.Model}) {
			news = textLegacyModelTaken
		}
		im.say(news.With("model", msg.Clip(old.Model, 200)))
	}
	return nil
}
