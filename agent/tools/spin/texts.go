package spin

import "txagent/store/msg"

// The plans and results of rotate_locations.
var (
	textSpinBy = msg.DefineCounted("spin.by",
		"Turn the gun by {angle}° about the normal of 1 weld location. Its position and normal stay.",
		"Turn the gun by {angle}° about the normals of {count} weld locations. Positions and normals stay.",
		"将 {count} 个焊点位的焊枪绕法向旋转 {angle}°，位置和法向不变。")
	textSpinToBest = msg.Define("spin.best",
		"Turn the gun about the normal at {count} of {total} weld locations, for the most margin and the least turning. Positions and normals stay.",
		"在 {total} 个焊点位中，将 {count} 个的焊枪绕法向旋转，使关节裕量最大、转枪最少。位置和法向不变。")
	textSpinToCure = msg.Define("spin.cure",
		"Turn the gun about the normal at {count} of {total} weld locations, each by the least angle that cures it. Positions and normals stay.",
		"在 {total} 个焊点位中，将 {count} 个的焊枪绕法向旋转，各取能解决问题的最小角度。位置和法向不变。")
	textSpinNoneFails = msg.DefineCounted("nothing_to_change.spin_sound",
		"Nothing was changed: no fault was found at this weld location.",
		"Nothing was changed: no fault was found at these {count} weld locations.",
		"未做任何更改：这 {count} 个焊点位均未发现问题。")
	textSpinNoGain = msg.Define("nothing_to_change.spin_no_gain",
		"Nothing was changed: at {found} of {total} weld locations no better angle was found that leaves the path as fast and as safe.",
		"未做任何更改：在 {total} 个焊点位中的 {found} 个，未找到既更优又不使轨迹变慢、变险的角度。")
	textSpinBeforeAndAfter = msg.Define("spin.before_after",
		"“{path}”: least margin at these welds {margin_before}° → {margin}°. {comparison}",
		"“{path}”：这些焊点的最小裕量 {margin_before}° → {margin}°。{comparison}")
	textSpinSlower      = msg.Define("spin.slower", "“{path}” becomes {seconds} s slower.", "“{path}”将变慢 {seconds} 秒。")
	TextAngleOrOptimise = msg.Define("bad_arguments.angle_or_optimise",
		"Give an angle or choose to optimise, not both.", "角度和优化只能选择其一。")
	textSpinAboutZ = msg.Define("spin.about_z",
		"The normal is taken to be each location's Z axis. If this study has another axis perpendicular to the sheet, the turn would tilt the gun.",
		"法向按各焊点位的 Z 轴计。如果本研究中垂直于板面的是其他轴，这样旋转会使焊枪倾斜。")
	_ = msg.Define("nothing_to_change.spin",
		"Nothing was changed: the gun already stands best at {found} of {total} weld locations.",
		"未做任何更改：{total} 个焊点位中，有 {found} 个的焊枪角度已是最佳。")
	textSpinNothing = msg.Define("nothing_to_change.no_spin", "Nothing was changed: no weld location is turned.", "未做任何更改：没有焊点位被旋转。")
	textSpinNoWelds = msg.Define("no_targets.welds", "Nothing was changed: there are no welds among these objects.", "未做任何更改：这些对象中没有焊点。")
	textSpinStopped = msg.Define("spin.stopped",
		"Stopped, and nothing was changed. The table has the best angles so far, for {found} of {total} weld locations. What follows would hold if they were applied.",
		"已停止，未做任何更改。表中是目前找到的最佳角度，涵盖 {total} 个焊点位中的 {found} 个。以下为假设应用这些角度后的情况。")
	_ = msg.Define("spin.gain",
		"“{path}”: least margin at these welds {margin_before}° → {margin}°; welds that are not ok or collide {faults_before} → {faults}; turning along the path {turning_before}° → {turning}°.",
		"“{path}”：这些焊点的最小裕量 {margin_before}° → {margin}°；可达性异常或干涉的焊点 {faults_before} → {faults} 个；沿轨迹的转枪总量 {turning_before}° → {turning}°。")
	textSpinLeft                = msg.Define("spin.left", "Not turned ({count}), because {reason}: {paths}.", "{count} 个未旋转（{reason}）：{paths}。")
	textSpinNotWelds            = msg.Define("spin.not_welds", "Not turned ({count}), being no welds: {paths}.", "{count} 个点位不是焊点，未旋转：{paths}。")
	textSpinReachUnchecked      = msg.Define("spin.reach_unchecked", "Reach was not checked ({count}), because {reason}: {paths}.", "{count} 个焊点位未检查可达性（{reason}）：{paths}。")
	textSpinCollisionsUnchecked = msg.Define("spin.collisions_unchecked",
		"Collisions were not checked, so the gun may collide ({count}), because {reason}: {paths}.",
		"{count} 个焊点位未检查干涉，焊枪可能发生干涉（{reason}）：{paths}。")
	textSpinClear = msg.DefineCounted("spin.clear",
		"Collisions were checked: 1 weld location is clear.",
		"Collisions were checked: {count} weld locations are clear.",
		"已检查干涉：{count} 个焊点位无干涉。")
	textSpinTooMany = msg.Define("bad_arguments.too_many_spins",
		"These are {count} weld locations, and one call turns at most {limit}. Take a station at a time.",
		"共 {count} 个焊点位，而一次最多旋转 {limit} 个。请按工位分批处理。")
)

// Why a weld is not turned or not checked, as clauses.
var (
	textSpinNoLocation     = msg.Define("spin.no_location", "the weld is in no path, so has no robot and no normal", "焊点不在任何轨迹中，没有机器人，也没有法向")
	textSpinUnoriented     = msg.Define("spin.unoriented", "the weld is unoriented, so has no normal to turn about", "焊点没有真实姿态，没有可绕其旋转的法向")
	textSpinUnreached      = msg.Define("spin.unreached", "the robot reaches the weld at no angle, in steps of 1°", "以 1° 为步长，任何角度下机器人均不可达")
	textSpinAlwaysCollides = msg.Define("spin.always_collides", "each angle that was tried collides or is out of reach", "尝试过的角度均有干涉或不可达")
	textSpinSpoilsAnother  = msg.Define("spin.spoils_another", "each angle that would help spoils a move or another point", "能改善该点的角度都会使某段运动或其他点位变差")
	textSpinOverruled      = msg.Define("spin.overruled", "the angles that were found would spoil “{point}” ({cause})", "找到的角度会使“{point}”出现问题（{cause}）")
	textSpinUnsupported    = msg.Define("spin.unsupported", "this Process Simulate does not offer the check", "当前的 Process Simulate 不支持该检查")
)
