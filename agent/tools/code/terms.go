package code

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
cast_to|Cast to|需转换为; namespace|Namespace|命名空间; declared_by|Declared by|声明类型; interface|Interface|接口
constructor|Constructor|构造函数`)
