package pathcheck

import "txagent/store/msg"

// Checks of points against the study's collision sets.
var (
	TextCollisionSetsEmpty      = msg.Define("collision_sets_listed.empty", "Left out, having no geometry on one side: the sets {names}.", "以下干涉集有一侧没有几何体，未纳入检查：{names}。")
	TextCollisionSetsIdle       = msg.Define("collision_sets_listed.inactive", "Left out, being inactive: the sets {names}.", "以下干涉集未激活，未纳入检查：{names}。")
	_                           = msg.Define("uncovered.off", "collision checking is switched off in this study", "此研究的干涉检查已关闭")
	textCollisionsNoSet         = msg.Define("uncovered.no_set", "the study has no active collision set", "研究中没有已激活的干涉集")
	textCollisionsAllEmpty      = msg.Define("uncovered.empty", "every active collision set is empty on one side", "所有已激活的干涉集都有一侧为空")
	textCollisionsUncovered     = msg.Define("uncovered.robot", "no active collision set covers the robot “{robot}” or its gun", "没有已激活的干涉集包含机器人“{robot}”或其焊枪")
	textCollisionsToolUncovered = msg.Define("uncovered.tool", "no active collision set checks the tool of “{robot}” against its surroundings", "没有已激活的干涉集检查“{robot}”的工具与周围对象的干涉")
	TextCollisionsNoPosture     = msg.Define("uncovered.unreachable", "the robot has no solution there", "机器人在该点无解")
	textCollisionsNoAngles      = msg.Define("uncovered.unoriented", "the weld has no real orientation", "焊点没有真实姿态")
	TextCollisionsBetween       = msg.Define("collisions_checked.between", "Each robot was put at each point in its best solution, with all else as it stands. This says nothing of the motion between the points.", "各机器人按最优解逐点摆位，其余对象保持现状。结果不涵盖点位之间的运动过程。")
	TextCollisionsLeftOut       = msg.Define("collisions_checked.left_out", "These objects are in no active set, so a collision with them would not show: {names}.", "以下对象不在任何已激活的干涉集中，与它们的干涉不会被发现：{names}。")
	textCollisionsElsewhere     = msg.Define("collisions_checked.elsewhere", "Not counted, as the robot being checked has no part in them: other pairs that collide as the study stands ({count}). Leave out operation to list them.", "另有 {count} 对对象在当前状态下干涉，与被检查的机器人无关，未计入。省略 operation 可列出它们。")
	TextCollisionPair           = msg.Define("collision", "“{first}” hits “{second}” (set: {set}).", "“{first}”与“{second}”干涉（干涉集：{set}）。")
	TextCollisionAt             = msg.Define("collision.at", "At “{point}”: {pair}", "在“{point}”处：{pair}")
	TextCollisionSetsChanged    = msg.Define("stale.collision_sets", "The collision sets were changed during the check. Ask again.", "检查过程中干涉集被修改。请重新发起。")
)
