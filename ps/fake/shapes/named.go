package shapes

// Named are the shapes that a cell file can ask for by name.
var Named = []struct {
	Name string
	Draw func() Drawing
}{
	{"c_gun", cGun},
	{"c_gun_jaw", cGunJaw},
	{"x_gun", xGun},
	{"x_gun_jaw", xGunJaw},
	{"side_outer", sideOuter},
	{"side_inner", sideInner},
	{"side_fixture", sideFixture},
	{"clamp", clamp},
	{"clamp_arm", clampArm},
	{"track", track},
	{"floor_electrode", floorElectrode},
	{"flanges_sill_left", func() Drawing { return flanges(0, -745, 3000, -600) }},
	{"flanges_sill_left_seat", seatedFlanges},
	{"flanges_sill_right", func() Drawing { return flanges(0, 600, 3000, 745) }},
	{"flanges_member_front", func() Drawing { return flanges(795, -600, 1005, 600) }},
	{"flanges_member_rear", func() Drawing { return flanges(1995, -600, 2205, 600) }},
}
