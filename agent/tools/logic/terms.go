package logic

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
external|External|外部; constant|Constant|常量; overlap|Address overlap|地址重叠; unconnected|Unconnected|未连接
wrong_direction|Wrong direction|方向错误; wrong_type|Wrong data type|数据类型不符
several_signals|Several signals|连接了多个信号; several_drivers|Several drivers|被多个出口驱动; differs|Differs|定义不一致
comment_differs|Comment differs|注释不一致; address_taken|Address taken|地址已占用
no_resource|No such resource|找不到资源`)
