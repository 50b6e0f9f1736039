package agent

import (
	"context"
	"os"
	"path/filepath"

	"txagent/agent/files"
	"txagent/agent/journal"
	"txagent/store/msg"
)

const (
	maxPictures     = 4
	maxPictureBytes = 4 << 20
)

// Files are where a message's attachments come from.
type Files struct {
	Uploads *files.Uploads
	Exports *files.Exports
}

// userEvent is a message with its attachments, which from now on last as long as the conversation.
func (c *Conversation) userEvent(ctx context.Context, m Message) (e journal.Event, err error) {
	e = journal.Event{Type: journal.User, Text: m.Text, Shown: m.Pictures}
	if e.Pictures, err = c.agent.pictures(ctx, m.Pictures); err == nil && len(m.Files) > 0 {
		e.Files, err = c.agent.files.Uploads.Attach(ctx, c.id, m.Files)
	}
	return e, err
}

// pictures reads the captures that the user has chosen to show the model. The log keeps
// their bytes, so that the prompt stays the same when a file is moved.
func (a *Agent) pictures(ctx context.Context, ids []string) (pictures [][]byte, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	if model, err := a.models.Current(); err == nil && !model.SeesPictures() {
		return nil, textModelSeesNoPictures.With("model", model.Name())
	}
	for _, id := range ids {
		file, err := a.files.Exports.Find(ctx, id)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(file.Path)
		if err != nil {
			return nil, err
		}
		if filepath.Ext(file.Name) != ".png" || info.Size() > maxPictureBytes || len(ids) > maxPictures {
			return nil, textBadPictures.With("count", maxPictures, "megabytes", maxPictureBytes>>20)
		}
		png, err := os.ReadFile(file.Path)
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, png)
	}
	return pictures, nil
}

// describeFiles is what the model learns of a message's uploads.
func describeFiles(uploads []files.Upload) (text string) {
	for _, u := range uploads {
		text += asData(map[string]string{"uploaded_file " + u.ID: u.Summary.In(msg.English)})
	}
	return text
}
