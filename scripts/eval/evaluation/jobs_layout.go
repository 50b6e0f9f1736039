package evaluation

import (
	"fmt"

	"txagent/ps"
	"txagent/ps/fake"
	"txagent/ps/geom"
)

func fences(station string) (ids []string) {
	for n := range 8 {
		ids = append(ids, fmt.Sprint("fence", station, "_", n+1))
	}
	return ids
}

func layoutJobs() []Job {
	return []Job{
		english("move-device", func(v *verdict) { v.shift(geom.Vec{200, 0, 0}, "td010_1") },
			"Move the tip dresser 010TD01 by 200 mm along +X."),
		chinese("move-in-metres", func(v *verdict) { v.shift(geom.Vec{0, 300, 0}, "td010_3") },
			"把修磨器 010TD03 沿 Y 正方向移动 0.3 米。"),
		chinese("move-selection", func(v *verdict) { v.shift(geom.Vec{0, -150, 0}, "fence010_1", "fence010_2") },
			"把选中的对象沿 Y 负方向移 150 毫米。").selecting("fence010_1", "fence010_2"),
		english("turn-device", func(v *verdict) {
			v.move(func(p geom.Pose) geom.Pose { return geom.At(p.XYZ(), geom.Vec{2: 90}) }, "td020_3")
		}, "Turn 020TD03 by +90 degrees about Z, where it stands."),
		chinese("place-in-frame", func(v *verdict) {
			v.move(func(p geom.Pose) geom.Pose { return p.WithXYZ(geom.Vec{8800, 3000, 0}) }, "td020_3")
		}, "把 020TD03 放到 ST020_Origin 坐标系下 X=1800、Y=3000 的位置，高度和姿态不变。"),
		english("ground-fixtures", func(v *verdict) {
			v.shift(geom.Vec{2: -120}, "fx010_2")
			v.shift(geom.Vec{2: 4}, "fx010_3")
		}, "Put the fixtures of ST010 on the floor."),
		chinese("rename-fences", func(v *verdict) {
			for i, id := range fences("020") {
				v.rename(fmt.Sprintf("020围栏%02d", i+1), id)
			}
		}, "把 ST020 的 8 块围栏改名：020Fence01 改成 020围栏01，其余依此类推。"),
		english("create-frame", func(v *verdict) {
			v.add(fake.Object{Name: "Datum_A", Type: ps.Frame, Place: fake.Place{XYZ: geom.Vec{-1250, -100, 750}}})
		}, "Create a frame Datum_A at X 250, Y -100, Z 50 in ST010_CarFrame, with the same axes."),
		chinese("select-guns", func(v *verdict) {
			v.same("the selection", []string{"gun020_1", "gun020_2", "gun020_3"}, sorted(v.got.Selection))
		}, "选中 ST020 里所有的焊枪。"),
		english("take-back", func(v *verdict) { v.shift(geom.Vec{2: 40}, "fence010_4") },
			"Raise 010Fence03 by 25 mm.", "Now raise 010Fence04 by 40 mm.", "The first change was a mistake. Take back only that one."),
	}
}
