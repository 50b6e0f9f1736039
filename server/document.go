package server

import (
	"maps"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"txagent/agent/tool"
	api "txagent/server/openapi"
	"txagent/store/msg"
)

// toolPath is one route, which the document shows as one operation for each tool.
const toolPath = "/api/tools/{name}"

const introduction = "Reads and changes Process Simulate studies through the gate that the chat uses. " +
	"The token is in server.json in the data folder. Errors, previews and summaries follow Accept-Language, zh or en."

func (d *Daemon) showDocument(x *exchange) error { return x.ok(d.document(), nil) }

// document is made for each request, since recipes come and go.
func (d *Daemon) document() *api.Document {
	document := api.New(api.Info{Title: "TxAgent", Version: d.version, Description: introduction}, d.Link.URL, knownTypes()...)
	describeFailures(document)
	for _, r := range d.routes() {
		if r.path != toolPath {
			document.Add(r.method, r.path, r.id, r.summary, r.traits...)
			continue
		}
		for _, t := range d.offeredTools() {
			path := strings.Replace(toolPath, "{name}", t.Name, 1)
			document.Add(r.method, path, "tool_"+t.Name, t.Title.In(msg.English), api.All(r.traits...), describeTool(t))
		}
	}
	return document
}

func describeTool(t *tool.Tool) api.Trait {
	note := t.Description
	switch {
	case t.Steers:
		note += "\n\nWorks only inside a conversation, so here it is refused."
	case t.Changes:
		note += "\n\nMay change something, and then waits for approval."
	}
	return api.All(api.Tag("tools: "+t.Group), api.Note(note), api.Takes(api.Literal(t.Parameters())))
}

// describeFailures lists the codes of each status. Any other code is a 422.
func describeFailures(document *api.Document) {
	codes := map[int][]string{}
	for _, code := range slices.Sorted(maps.Keys(statusByCode)) {
		codes[statusByCode[code]] = append(codes[statusByCode[code]], code)
	}
	delete(codes, http.StatusMethodNotAllowed) // no operation answers so
	for status, listed := range codes {
		document.Failure(status, "`"+strings.Join(listed, "`, `")+"`", api.Of[refusal])
	}
	document.Failure(http.StatusUnprocessableEntity, "Refused or failed: `bad_arguments`, `ambiguous`, `not_found`, "+
		"`stale` (an id of an earlier load), or a code of the tool or the model's provider", api.Of[refusal])
}

func gives[T any](status int) api.Trait { return api.Gives(status, api.Of[T]) }
func takes[T any]() api.Trait           { return api.Takes(api.Of[T]) }

func textQuery(name, description string) api.Trait {
	return api.Query(name, description, api.Of[string])
}

// What several routes have in common.
var (
	window  = textQuery("ps", "A PS window's id. Needed only if several are connected.")
	inStudy = api.All(window, api.Fails(409, 422, 503))
	tableID = api.Path("id", "A table's id, such as t3.")

	paged = api.All(
		api.Query("limit", "Items in a page. More than 1,000 count as 1,000.", api.Between(1, math.MaxInt32)),
		api.Query("cursor", "The `next` of the page before.", api.Literal(&jsonschema.Schema{Type: "string", Pattern: "^[1-9][0-9]{0,17}$"})),
	)
	inChinese = api.Query("chinese", "Give TxAgent's own headings and status words in Chinese: in a file in their place, in JSON as words.", api.Of[bool])
	named     = api.Query("filename", "Of the download; by default, what it holds.", api.Of[string])
	asSheet   = api.All(api.File(xlsxType, csvType), api.Query("format", "xlsx by default.", api.Words("xlsx", "csv")), api.Fails(422))

	callEndings = api.All(gives[waiting](202), api.Fails(404, 409, 422, 429, 503, 504))
	asCall      = api.All(
		gives[tool.Result](200), callEndings, api.Streams(callEvent), window,
		api.Query("approve", "Approve at once, with no preview.", api.Of[bool]),
		api.Query("wait", "Answer only when the approval is settled.", api.Of[bool]),
		api.Query("caller", "Who the audit names. mcp cannot approve.", api.Words(callers...)),
	)
)
