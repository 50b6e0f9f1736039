/**
 * The texts of the drawers and tables.
 * @satisfies {Record<string, [english: string, chinese: string]>}
 */
export const panelTexts = {
  // Tables
  tableNamed: ["Table {name}", "表格 {name}"],
  filterRows: ["Filter rows", "筛选"],
  filterHint: ["Filter by words, or by a column: status=ok, status!=ok, z>900", "可按文字筛选，也可按列筛选：状态=正常、状态!=正常、z>900"],
  someRows: ["{count} of {total} rows", "{count} / {total} 行"],
  sortBy: ["Sort by {name}", "按 {name} 排序"],
  gridKeys: ["Arrow keys move. Enter sorts by a heading, or selects an object in PS.", "方向键移动。在表头按回车排序，在对象上按回车即在 PS 中选中。"],
  largeView: ["Large view", "全屏查看"],
  takesFiltered: ["Copy and export take only these rows", "复制和导出仅包含筛选出的行"],
  takesSorted: ["Copy and export keep this order", "复制和导出将保持此顺序"],
  copiedRows: ["Copied: {rows}", "已复制：{rows}"],
  copyAgain: ["Nothing was copied. Press Copy again.", "未能复制，请再点一次“复制”。"],
  tooManyToCopy: ["More than {limit} cells cannot be copied. Filter the table, or export it.", "超过 {limit} 个单元格，无法复制。请先筛选，或改用导出。"],
  tooManyCells: ["With more than {limit} cells, a table is not sorted or filtered here. Use the tool “Query tables”.", "表格超过 {limit} 个单元格，无法在此排序或筛选。请使用“查询表格”工具。"],
  tooManyColumns: ["The first {limit} columns are shown. Copy and export have all.", "仅显示前 {limit} 列。复制和导出包含所有列。"],

  // Drawers
  exportMarkdown: ["Export as Markdown", "导出为 Markdown"],
  exportAudit: ["Export the whole audit", "导出全部审计记录"],
  caller_cli: ["command line", "命令行"],
  caller_mcp: ["MCP client", "MCP 客户端"],
  tab_recipes: ["Recipes", "配方"],
  searchRecipes: ["Search recipes", "搜索配方"],
  allRecipes: ["All recipes", "全部配方"],
  ownRecipes: ["Yours", "我的配方"],
  builtInRecipes: ["Built in", "内置配方"],
  newRecipe: ["New", "新建"],
  noRecipes: ["After a job in the chat, say “save that as a recipe”. It becomes a button here, and needs no model.", "在对话中做完一件事后，说一句“保存为配方”，它就会成为这里的按钮，运行时无需模型。"],
  deleteRecipe: ["Delete {name}", "删除 {name}"],
  toolReference: ["Details", "详细说明（英文）"],
  defaultIs: ["default: {value}", "默认：{value}"],
  yes: ["Yes", "是"],
  no: ["No", "否"],
  waitingToStart: ["Waiting for its turn", "排队中"],
  stopping: ["Stopping", "正在停止"],

  // Settings
  offeredModels: ["Models on offer", "可用模型"],
  notSavedYet: ["This is not saved yet.", "尚未保存。"],
  modelUnlisted: ["Connected, but “{model}” is not among the {count} on offer. Choose one from the list.", "连接成功，但 {count} 个可用模型中没有“{model}”。请从列表中选择。"],
  version: ["TxAgent, version {version}", "TxAgent 版本 {version}"],
  quit: ["Quit TxAgent", "退出 TxAgent"],
  quitHeading: ["Quit TxAgent?", "退出 TxAgent？"],
  quitText: ["Running work stops and waiting approvals lapse, in every tab. Conversations are saved, and Process Simulate stays open.", "所有标签页中正在运行的任务都会停止，待审批的更改将失效。对话已保存，Process Simulate 不会关闭。"],
  quitting: ["TxAgent is quitting…", "TxAgent 正在退出…"],
  hasQuit: ["TxAgent has quit", "TxAgent 已退出"],
  hasQuitText: ["Your conversations are saved, and you can close this tab. Start TxAgent again, and this page carries on.", "对话已保存，可以关闭此标签页。再次启动 TxAgent 后，此页面会自动恢复。"],
};
