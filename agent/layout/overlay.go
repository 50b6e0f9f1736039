package layout

import (
	"context"
	"fmt"
	"time"

	"txagent/agent/layout/marks"
	"txagent/agent/table"
	"txagent/ps"
	"txagent/store"
	"txagent/store/msg"
)

// Version is what the daemon knows of a study's state without asking PS.
type Version struct {
	Load string `json:"load"`
	// Change differs after each change that TxAgent made, and when its outcome is corrected.
	Change string `json:"change"`

	changed time.Time
}

// VersionOf tells a viewer whether to read again.
func VersionOf(ctx context.Context, db *store.DB, study *ps.Study) (Version, error) {
	last, err := db.LastStudyChange(ctx, study.Study, study.Fake)
	return Version{Load: study.Load, Change: fmt.Sprint(last.ID, " ", last.Status), changed: last.Time}, err
}

// Age says how a result stands to the study as it is now. Edits by hand are not known.
type Age string

// The ages.
const (
	Current   Age = "current"
	Outdated  Age = "outdated"   // TxAgent has changed the study since
	OtherLoad Age = "other_load" // of an earlier load, another window or no study
)

// AgeOf says how a table stands to this version.
func (v Version) AgeOf(basis store.Basis) Age {
	switch {
	case basis.Load != v.Load:
		return OtherLoad
	case v.changed.After(basis.Time):
		return Outdated
	default:
		return Current
	}
}

// Overlay is a result's table as the plan view draws it.
type Overlay struct {
	Kind   marks.Kind     `json:"kind"`
	Age    Age            `json:"age"`
	Time   time.Time      `json:"time"` // when its study was read
	Marks  []marks.Mark   `json:"marks"`
	WhatIf []*msg.Message `json:"what_if,omitempty" jsonschema:"how the state that was tried differs from the study"`
	Tried  []Object       `json:"tried,omitempty" jsonschema:"robots where they were tried"`
}

// Overlay reads a table's marks, and gives none for another load. It asks PS nothing.
func (v Version) Overlay(ctx context.Context, tables *table.Store, handle string) (Overlay, error) {
	t, _, err := tables.Page(ctx, handle, 0, -1)
	if err != nil {
		return Overlay{}, err
	}
	o := Overlay{Age: v.AgeOf(t.Basis), Time: t.Basis.Time, WhatIf: t.Basis.WhatIf}
	o.Kind, o.Marks = marks.Read(t)
	if o.Age == OtherLoad {
		return Overlay{Kind: o.Kind, Age: OtherLoad, Time: o.Time}, nil
	}
	o.Tried = triedRobots(t.Basis.WhatIf)
	return o, nil
}
