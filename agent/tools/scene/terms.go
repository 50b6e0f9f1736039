package scene

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
lowest_z|Lowest Z|最低点 Z; origin_z|Origin Z|原点 Z; on_device|On another device|位于其他设备之上
on_floor|On the floor|已落地; above_floor|Above the floor|悬空; below_floor|Below the floor|陷入地面
robot_or_tool|Robot or tool|机器人或工具; mounted|Mounted|安装在其他设备上; carries_robot|Carries a robot|承载机器人
no_geometry|No geometry|无几何体`)
