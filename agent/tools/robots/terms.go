package robots

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
first_id|First id|对象一编号; second_id|Second id|对象二编号; current_tcp|Current TCP|当前 TCP
tool_tcp|TCP of a tool|工具 TCP; system_frame|System frame|系统坐标系; point_frame|Frame of a point|点位的工具坐标系
consistent|Consistent|一致`)
