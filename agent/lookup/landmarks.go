package lookup

import (
	"context"
	"strings"

	"txagent/ps"
)

// landmarkDepth is deep enough for a robot in a plant's tree, and keeps the read out of the geometry.
const landmarkDepth = 7

// Landmarks are names that a user knows a study by. Each is empty if the study has none.
type Landmarks struct {
	Station string `json:"station"`
	Robot   string `json:"robot"`
}

// FindLandmarks gives the first robot that has no namesake, and its station.
func FindLandmarks(ctx context.Context, study *ps.Study) (Landmarks, error) {
	listing, err := study.Read(ctx, ps.Query{All: true, Depth: landmarkDepth, Types: []ps.Type{ps.Robot}})
	if err != nil || len(listing.Objects) == 0 {
		return Landmarks{}, err
	}
	uses := map[string]int{}
	for _, robot := range listing.Objects {
		uses[robot.Name]++
	}
	for _, robot := range listing.Objects {
		if uses[robot.Name] == 1 {
			return Landmarks{Station: stationOf(robot), Robot: robot.Name}, nil
		}
	}
	return Landmarks{Station: stationOf(listing.Objects[0])}, nil
}

// stationOf takes the nearest group with a number, such as ST010, and passes over a folder
// such as "Robots" or one named after the robot.
func stationOf(robot *ps.Object) string {
	for o := robot.Parent; o != nil; o = o.Parent {
		if o.Type == ps.Group && strings.ContainsAny(o.Name, "0123456789") && !strings.Contains(o.Name, robot.Name) {
			return o.Name
		}
	}
	return ""
}
