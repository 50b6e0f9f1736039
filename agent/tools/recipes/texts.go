package recipes

import "txagent/store/msg"

// Import from the earlier TxAgent and dsh-memory-panel.
var (
	textLegacyOtherOne = msg.Define("legacy.other_recipe", "Another recipe “{name}” is here already, and stays.", "已有另一个名为“{name}”的配方，保持不变。")
)

// Saving, listing and deleting.
var (
	textRecipesListed   = msg.DefineCounted("recipe.listed", "1 recipe.", "{count} recipes.", "共 {count} 个配方。")
	textRecipeShown     = msg.Define("recipe.shown", "The recipe “{name}”: {definition}", "配方“{name}”：{definition}")
	textRecipeSaved     = msg.Define("recipe.saved", "Saved the recipe “{name}”. Run it with run_recipe.", "已保存配方“{name}”，可用 run_recipe 运行。")
	textRecipeSame      = msg.Define("recipe.same", "The recipe “{name}” is like this already.", "配方“{name}”已是如此，无需更改。")
	textRecipeDeleted   = msg.Define("recipe.deleted", "Deleted the recipe “{name}”.", "已删除配方“{name}”。")
	textRecipeToSave    = msg.Define("recipe.to_save", "Save the recipe “{name}”", "保存配方“{name}”")
	textRecipeToReplace = msg.Define("recipe.to_replace", "Replace the recipe “{name}”", "替换配方“{name}”")
	textRecipeToDelete  = msg.Define("recipe.to_delete", "Delete the recipe “{name}”", "删除配方“{name}”")
	textRecipeUsedBy    = msg.Define("recipe.used_by", "These recipes run it as a step: {names}.", "以下配方把它用作步骤：{names}。")
	textRecipeUnknown   = msg.Define("not_found.recipe",
		"There is no recipe “{name}”. Use one of these: {names}.",
		"配方“{name}”不存在。请使用以下配方之一：{names}。")
	textRecipeBuiltIn = msg.Define("bad_recipe.built_in",
		"“{name}” is built in, and cannot be deleted. Save a recipe of the same name to take its place.",
		"“{name}”是内置配方，无法删除。可保存同名配方来取代它。")
)

// Checks.
var (
	textRecipeBadName = msg.Define("bad_recipe.name",
		"“{name}” cannot be a recipe's name. Use up to 64 letters, digits, _ and -.",
		"“{name}”不能用作配方名称。请使用字母、汉字、数字、_ 和 -，最多 64 个字符。")
	textRecipeNameTaken = msg.Define("bad_recipe.taken",
		"“{name}” is the name of a built-in tool. Give the recipe another.",
		"“{name}”是内置工具的名称。请为配方另取名称。")
	textRecipeBadParameter = msg.Define("bad_recipe.parameter",
		"The parameter “{name}” needs a name of its own (a letter, then letters, digits, _ and -), one of the types {types}, and no default of another type.",
		"参数“{name}”的名称不能重复（以字母或汉字开头，后接字母、汉字、数字、_ 和 -），类型须为 {types} 之一，默认值须符合其类型。")
	textRecipeSize = msg.Define("bad_recipe.size",
		"A recipe has 1 to {steps} steps, at most {parameters} parameters and at most {kilobytes} KB. Add a step, or split it up.",
		"配方须有 1 至 {steps} 个步骤，最多 {parameters} 个参数，且不超过 {kilobytes} KB。请添加步骤或将其拆分。")
	textRecipeNesting = msg.Define("bad_recipe.nesting",
		"Recipes may be nested {depth} deep, with {steps} steps in all. Split this one up.",
		"配方最多嵌套 {depth} 层，总共最多 {steps} 个步骤。请将其拆分。")
	textRecipesTooMany = msg.Define("bad_recipe.count",
		"There are {count} recipes, which is the most. Delete one first.",
		"配方已达上限 {count} 个。请先删除一个。")
	textRecipeCycle = msg.Define("bad_recipe.cycle",
		"The recipe would run itself: {names}. Take one of these steps out.",
		"配方会调用自身：{names}。请去掉其中一个步骤。")
	textRecipeBadStep = msg.Define("bad_recipe.step", "Step {number} of “{name}”: {cause}", "“{name}”的第 {number} 步：{cause}")
	textRecipeNoTool  = msg.Define("bad_recipe.tool",
		"There is no tool or recipe “{tool}”. Correct the name, or save that recipe first.",
		"工具或配方“{tool}”不存在。请改正名称，或先保存该配方。")
	textRecipeNotAStep = msg.Define("bad_recipe.steering",
		"{tool} acts on a conversation or on recipes, so it cannot be a step. Take it out; to run another recipe, give its name as the tool.",
		"{tool} 作用于对话或配方本身，不能用作步骤。请将其去掉；如需运行其他配方，请把配方名称写作工具名。")
	textRecipeUnfilled = msg.Define("bad_recipe.hole",
		"Nothing fills {hole}. A hole is a value, and names a parameter or an earlier step's table, such as {{step1.table}}.",
		"占位符 {hole} 没有来源。占位符只能用作值，且须是某个参数或前面步骤的表格，例如 {{step1.table}}。")
	textRecipeHolePlace = msg.Define("bad_recipe.hole_place",
		"{hole} cannot be filled in safely where it is. In C# or SQL, write a hole as a value of its own or inside a string: not as the whole code, in a comment, or joined to a name or an escape. A list cannot be part of a text.",
		"占位符 {hole} 所在的位置无法安全填入。在 C# 或 SQL 中，请把占位符写成独立的值或写在字符串内：不能作为整段代码，不能写在注释中，也不能与名称或转义符相连。列表不能作为文本的一部分。")
	TextRecipeFlagged = msg.Define("recipe_flagged",
		"The imported recipe “{name}” does not run until it is corrected. {cause} See it with list_recipes, and save it again.",
		"导入的配方“{name}”须改正后才能运行。{cause} 请用 list_recipes 查看，然后重新保存。")
)

// Running.
var (
	textRecipeNoTargets = msg.Define("bad_arguments.recipe_targets",
		"Give {parameters}. Without that the step would act on whatever is selected.",
		"请提供 {parameters}。否则该步骤会作用于当前选中的对象。")
	textRecipeNoTable = msg.Define("bad_recipe.no_table",
		"{hole} is empty, because that step gave no table. Correct the recipe.",
		"{hole} 为空，因为该步骤没有生成表格。请改正配方。")
	textRecipeInputSize = msg.Define("bad_arguments.recipe_size",
		"Filled in, the step's input is larger than {megabytes} MB. Pass long lists as a table.",
		"填入参数后，该步骤的输入超过 {megabytes} MB。请用表格传递长列表。")
	textRecipeProposes = msg.Define("recipe.proposes", "Recipe “{name}”, step {steps} of {total}: {summary}", "配方“{name}”第 {steps} 步（共 {total} 步）：{summary}")
	textRecipeRan      = msg.DefineCounted("recipe.ran", "The recipe “{name}” ran its 1 step.", "The recipe “{name}” ran all {count} steps.", "配方“{name}”的 {count} 个步骤已全部完成。")
	textRecipeStep     = msg.Define("recipe.step", "{number}. {tool}: {summary}", "{number}. {tool}：{summary}")
	textRecipeJoined   = msg.Define("recipe.joined", "done together with step {number}.", "已与第 {number} 步一并完成。")
	textRecipeChanges  = msg.Define("recipe.changes", "Changes made: {changes}.", "已做的更改：{changes}。")
	textRecipeNoChange = msg.Define("recipe.no_change", "No earlier step left a change to revert.", "此前的步骤没有留下需要撤回的更改。")
)
