package catia

import "txagent/store/msg"

// The headings and status words that only these tools have.
var _ = msg.DefineTerms(`
instance|Instance|实例; level|Level|层级; catia_point|Point in CATIA|CATIA 中的点`)
