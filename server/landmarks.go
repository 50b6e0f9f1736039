package server

import "txagent/agent/lookup"

// landmarks gives names for the page's example questions. Those can do without, so a PS
// that does not answer is no error.
func (d *Daemon) landmarks(x *exchange) error {
	var found lookup.Landmarks
	if study, err := d.Queue.Open(x.URL.Query().Get("ps")); err == nil {
		found, _ = lookup.FindLandmarks(x.Context(), study)
	}
	return x.ok(found, nil)
}
