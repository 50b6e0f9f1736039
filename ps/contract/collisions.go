package contract

import (
	"strings"

	"txagent/ps"
)

var collisionTests = tests{
	"the sets are listed, and come with each answer": func(r *rig) {
		sets := ask[ps.CollisionSets](r, ps.OpCollisionSets, nil)
		r.equal("switch", sets.Enabled, true)
		r.equal("sets", asJSON(sets.Sets), asJSON([]ps.CollisionSet{
			{Name: "Gun and fixture", Active: true, First: r.ids("Gun"), Second: r.ids("Fixture")},
			{Name: "Boxes", Active: true, First: r.ids("Boxes")},
			{Name: "Idle", First: r.ids("Ghost"), Second: r.ids("A")},
		}))
		r.equal("sets of a check", ask[ps.Collisions](r, ps.OpCollide, ps.Postures{}).CollisionSets, sets)
	},
	"touching, holding, turned bounds and idle sets do not count": func(r *rig) {
		r.collides(ps.Postures{}, "")
		r.host.Move(r.get("B").ID, at(5099.995, 0, 0))
		r.collides(ps.Postures{}, "")
	},
	"a set without a second side is checked against itself": func(r *rig) {
		r.host.Move(r.get("B").ID, at(5099.9, 0, 0))
		r.collides(ps.Postures{}, "A+B")
	},
	"the gun and what is inside it go to each posture": func(r *rig) {
		r.host.Move(r.get("B").ID, at(5099.9, 0, 0))
		postures := ps.Postures{Robot: r.get("R01").ID}
		for _, j1 := range []float64{90, 0, -90, 45, 90} {
			postures.Joints = append(postures.Joints, radians(j1, 0, 0, 0, 0, 0))
		}
		r.collides(postures, "A+B Clamp+Gun", "A+B", "A+B Electrode+Pin", "A+B", "A+B Clamp+Gun")
		r.collides(ps.Postures{}, "A+B")
	},
	"a bad posture fails, and the robot is put back": func(r *rig) {
		untouched := r.rememberAll()
		postures := ps.Postures{Robot: r.get("R01").ID, Joints: [][]float64{radians(90, 0, 0, 0, 0, 0), radians(90)}}
		r.equal("whether it fails", r.study.Ask(r.Context(), ps.OpCollide, postures, nil) != nil, true)
		untouched()
		r.missing(ps.OpCollide, func(gone string) any { return ps.Postures{Robot: gone, Joints: postures.Joints[:1]} }, "Ghost")
	},
}

var collisionsOffTests = tests{
	"pairs are found all the same, and the switch stays": func(r *rig) {
		answer := ask[ps.Collisions](r, ps.OpCollide, ps.Postures{})
		r.equal("switch and sets", []any{answer.Enabled, len(answer.Sets)}, []any{false, 1})
		r.collides(ps.Postures{}, "A+B")
		r.equal("switch", ask[ps.CollisionSets](r, ps.OpCollisionSets, nil).Enabled, false)
	},
}

// collides checks the pairs of each posture, whatever their order and whichever way round.
func (r *rig) collides(postures ps.Postures, want ...string) {
	r.Helper()
	var got []string
	for _, pairs := range ask[ps.Collisions](r, ps.OpCollide, postures).Found {
		var named []string
		for _, pair := range pairs {
			named = append(named, strings.Join(sorted([]string{r.nameOf(pair[0]), r.nameOf(pair[1])}), "+"))
		}
		got = append(got, strings.Join(sorted(named), " "))
	}
	r.equal("collisions", got, want)
}
