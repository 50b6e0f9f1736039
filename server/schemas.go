package server

import (
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/jsonschema-go/jsonschema"

	"txagent/agent/files"
	"txagent/agent/journal"
	"txagent/agent/layout"
	"txagent/agent/tool"
	"txagent/memory"
	"txagent/ps"
	"txagent/ps/checkup"
	"txagent/ps/geom"
	"txagent/ps/selftest"
	api "txagent/server/openapi"
	"txagent/store"
	"txagent/store/msg"
)

// knownTypes are those that have a name in the document, or whose JSON their fields do not tell.
func knownTypes() []api.Type {
	text := api.Of[string]
	null := api.Literal(&jsonschema.Schema{Type: "null"})
	shown := api.OneOf(text, api.Of[geom.Location], null)
	return []api.Type{
		api.As[msg.Message](text), api.As[msg.Lines](text), api.As[store.ChangeID](text),
		api.As[jsontext.Value](api.Of[any]),
		api.As[time.Time](api.Literal(&jsonschema.Schema{Type: "string", Format: "date-time"})),
		api.As[fileContent](api.Literal(&jsonschema.Schema{Type: "string", Format: "binary", ContentMediaType: "application/octet-stream"})),

		api.Enum(ps.Ready, ps.Busy, ps.NoStudy),
		api.Enum(tool.Ask, tool.AutoSafe, tool.AutoAll),
		api.Enum(tool.Approved, tool.Denied, tool.Lapsed),
		api.Enum(journal.Done, journal.Stopped, journal.Limit, journal.Failed),
		api.Enum(store.Pending, store.Applied, store.Partial, store.Failed, store.Unknown),
		api.Enum(store.MemoryKinds...),
		api.Enum(store.Damaged, store.StartedEmpty, store.Restored, store.Full, store.DiskError, store.BackupFailed),
		api.Enum(layout.Current, layout.Outdated, layout.OtherLoad),
		api.Enum(checkup.Passed, checkup.Failed, checkup.Skipped),
		api.Enum(selftest.Works, selftest.Failed, selftest.NotTried),

		api.Named[tool.Result]("Result"), api.Named[tool.Request]("Approval"), api.Named[tool.Preview]("Preview"),
		api.NamedAs[tool.Line]("Edit", api.Object[tool.Line]().With("before", shown).With("after", shown)),
		api.Named[geom.Location]("Pose"), api.Named[waiting]("Waiting"), api.Named[refusal]("Error"),
		api.NamedAs[msg.Failure]("Failure", failure),
		api.NamedAs[journal.Event]("Event", journalEvent),
		api.Named[windowStatus]("Window"), api.Named[toolEntry]("Tool"), api.Named[files.Upload]("Upload"),
		api.Named[store.Change]("Change"), api.Named[store.AuditEntry]("AuditEntry"),
		api.Named[memory.Entry]("MemoryEntry"), api.Named[modelSettings]("ModelSettings"),
	}
}

// failure is open to further fields, since each error may add details for programs.
func failure(d *api.Document) *jsonschema.Schema {
	schema := api.Of[struct {
		Code       string `json:"code"`
		Message    string `json:"message" jsonschema:"what went wrong, and what to do next"`
		Candidates []any  `json:"candidates,omitzero" jsonschema:"what an ambiguous name could mean"`
		Change     string `json:"change,omitzero" jsonschema:"the change whose outcome is unknown or partial"`
		CanSkip    bool   `json:"can_skip,omitzero" jsonschema:"whether skip_changed would revert the other objects"`
		Host       string `json:"host,omitzero" jsonschema:"the remote model's"`
	}](d)
	schema.AdditionalProperties = nil
	return schema
}

// journalEvent tells the types of event apart, which share one struct.
func journalEvent(d *api.Document) *jsonschema.Schema {
	of := func(kind journal.Type, fields string) api.Shape {
		return event(string(kind), api.Object[journal.Event]().Only(strings.Fields("type time? "+fields)...))
	}
	return api.OneOf(
		of(journal.User, "text? study? files? pictures? joined?"),
		of(journal.Joined, ""),
		of(journal.Text, "text"),
		of(journal.Reasoning, "text"),
		of(journal.ToolCall, "call name? arguments?"),
		of(journal.ToolResult, "call ok result error?"),
		of(journal.Approval, "call approval"),
		of(journal.ApprovalEnd, "call outcome"),
		of(journal.Progress, "call done? total?"),
		of(journal.Question, "call? text options"),
		of(journal.Plan, "items"),
		of(journal.Tools, "group"),
		of(journal.Recalled, "entries?"),
		of(journal.Learned, "entries?"),
		of(journal.Compacted, "text?"),
		of(journal.Usage, "usage"),
		of(journal.Notice, "text error?"),
		of(journal.Retry, "resumed?"),
		of(journal.Reset, ""),
		of(journal.TurnEnd, "reason"),
	)(d)
}

func conversationEvent(d *api.Document) *jsonschema.Schema { return api.Of[journal.Event](d) }

func daemonEvent(d *api.Document) *jsonschema.Schema {
	return api.Component("DaemonEvent", api.OneOf(
		event("status", api.Of[statusEvent]),
		event("approvals", api.Of[approvalsEvent]),
		event("conversations", api.Of[listChanged]),
		event("changes", api.Of[listChanged]),
	))(d)
}

func callEvent(d *api.Document) *jsonschema.Schema {
	body := api.OneOf(api.Of[tool.Result], api.Of[waiting], api.Of[refusal])
	return api.Component("CallEvent", api.OneOf(
		event("call", api.Of[callStarted]),
		event("progress", api.Of[callProgress]),
		event("approval", api.Of[callWaiting]),
		event("answer", api.Object[callEnded]().With("body", body)),
	))(d)
}

func event(kind string, fields api.Shape) api.Shape { return fields.With("type", api.Words(kind)) }
