package lookup

import (
	"context"
	"slices"

	"txagent/ps"
	"txagent/store/msg"
)

// LocationTypes are what a path is made of.
var LocationTypes = []ps.Type{ps.WeldLocation, ps.Via, ps.SeamLocation}

// OfPointType is the argument `point_type`, for embedding.
type OfPointType struct {
	PointType string `json:"point_type,omitzero" label:"Point type|点位类型" enum:"WeldPoint,PathPoint,ContinuousPoint,All" choices:"Welds|焊点,Vias|过渡点,Seam points|连续点,All|全部" jsonschema:"default All" zh:"默认 All（全部）"`
}

// Types gives the types that point_type covers.
func (a OfPointType) Types() []ps.Type {
	switch a.PointType {
	case "WeldPoint":
		return []ps.Type{ps.WeldLocation, ps.WeldPoint}
	case "PathPoint":
		return []ps.Type{ps.Via}
	case "ContinuousPoint":
		return []ps.Type{ps.SeamLocation}
	default:
		return append(slices.Clone(LocationTypes), ps.WeldPoint)
	}
}

// Contents is the operations and points of a scope, in tree order and with links.
type Contents struct {
	Operations []*ps.Object
	// Points has locations, and the weld points that have none.
	Points []*ps.Object
	// Elsewhere, if set, counts the weld points whose locations all lie outside the scope.
	Elsewhere *msg.Message
}

// Contents reads the scope's operations, and its points of these types.
func (s Scope) Contents(ctx context.Context, study *ps.Study, types []ps.Type, fields ...ps.Field) (c Contents, err error) {
	listing, err := s.List(ctx, study, ps.Query{
		IDs:    IDs(s.Roots),
		Types:  append(slices.Clone(types), ps.Operation),
		Fields: append(slices.Clone(fields), ps.WithLinks),
	})
	if err != nil {
		return c, err
	}
	listed := make(map[string]bool, len(listing.Objects))
	for _, o := range listing.Objects {
		listed[o.ID] = true
	}
	elsewhere := 0
	for _, o := range listing.Objects {
		switch {
		case o.Type == ps.Operation:
			c.Operations = append(c.Operations, o)
		case len(o.Locations) == 0:
			c.Points = append(c.Points, o)
		case !slices.ContainsFunc(o.Locations, func(id string) bool { return listed[id] }):
			elsewhere++
		}
	}
	if elsewhere > 0 {
		c.Elsewhere = TextWeldsElsewhere.With("count", elsewhere)
	}
	return c, c.addOperationsAbove(ctx, study, listing)
}

// addOperationsAbove serves a scope that is a seam. Its operation came as a mere ancestor, without links.
func (c *Contents) addOperationsAbove(ctx context.Context, study *ps.Study, listing *ps.Listing) error {
	var above []*ps.Object
	for _, o := range listing.Ancestors {
		if o.Type == ps.Operation && slices.ContainsFunc(c.Points, func(point *ps.Object) bool { return OperationOf(point) == o }) {
			above = append(above, o)
		}
	}
	if len(above) == 0 {
		return nil
	}
	linked, err := study.Read(ctx, ps.Query{IDs: IDs(above), Fields: []ps.Field{ps.WithLinks}})
	if err != nil {
		return err
	}
	for _, o := range linked.Objects {
		*listing.ByID(o.ID) = *o
	}
	c.Operations = append(c.Operations, above...)
	return nil
}

// OperationOf gives the nearest operation above a point, or nil. A seam lies between
// its locations and their operation.
func OperationOf(point *ps.Object) *ps.Object {
	o := point.Parent
	for o != nil && o.Type != ps.Operation {
		o = o.Parent
	}
	return o
}
