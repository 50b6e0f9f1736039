package console

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"txagent/server/client"
)

// Approvals prints those that wait.
func (c *Console) Approvals(ctx context.Context) error {
	waiting, err := c.Daemon.Approvals(ctx)
	switch {
	case err != nil:
		return c.fail(err)
	case c.JSON:
		return c.PrintJSON(map[string]any{"approvals": waiting})
	case len(waiting) == 0:
		c.print(c.words(textNoApprovals.With()))
	}
	for _, approval := range waiting {
		c.print(c.preview(approval) + "\n" + c.words(textWaitsForApproval.With("id", approval.ID)))
	}
	return nil
}

func (c *Console) findApproval(ctx context.Context, matches func(client.Approval) bool) *client.Approval {
	waiting, _ := c.Daemon.Approvals(ctx) // the request that follows tells what is wrong
	if i := slices.IndexFunc(waiting, matches); i >= 0 {
		return &waiting[i]
	}
	return nil
}

// Decide answers a waiting approval, and prints what follows: a result, or the rest of a turn.
func (c *Console) Decide(ctx context.Context, id string, approve bool, reason string) error {
	lasting, hangUp := context.WithCancel(context.WithoutCancel(ctx))
	defer hangUp()
	conversation, events := c.watchTurnOf(lasting, id)
	answer, err := c.decide(lasting, id, approve, reason)
	// A change that fails is news for the model, and its turn goes on. It has failed all the same.
	if events != nil && (err == nil || !slices.Contains([]string{"answered", "bad_request", "too_large"}, c.Daemon.Explain(err).Code)) {
		return cmp.Or(c.converse(ctx, Message{Conversation: conversation}, events), err)
	}
	switch {
	case err != nil:
		return c.fail(err)
	case !approve && !c.JSON:
		var denial client.Result // has a summary if a recipe made changes before
		err = answer.Decode(&denial)
		c.print(cmp.Or(paragraphs(denial.Summary), c.words(textDeniedHere.With())))
		return err
	}
	return c.fail(c.show(lasting, answer, false))
}

// watchTurnOf gives the events of the turn that waits for an approval, if one does.
func (c *Console) watchTurnOf(ctx context.Context, id string) (conversation string, events <-chan client.Event) {
	named := func(a client.Approval) bool { return a.ID == id }
	approval := c.findApproval(ctx, named)
	if approval == nil || approval.Conversation == "" {
		return "", nil
	}
	events, err := c.Daemon.Stream(ctx, http.MethodGet, conversationPath(approval.Conversation)+"/events", nil)
	if err != nil || c.findApproval(ctx, named) == nil { // the turn's end may have passed unseen
		return "", nil
	}
	return approval.Conversation, events
}
