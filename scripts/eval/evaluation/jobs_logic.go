package evaluation

import "txagent/ps/fake"

const tagTable = `Name,Path,Data Type,Logical Address,Comment
010FX01_Close,UB10,Bool,%Q10.0,Close the clamps
ST010_GateClosed,UB10,Bool,%I90.0,安全门已关
ST010_CycleStart,UB10,Bool,%Q90.0,循环启动
ST010_CarType,UB10,Int,%IW92,车型
`

func logicJobs() []Job {
	return []Job{
		english("create-signal", func(v *verdict) { v.addSignal("ST020_GateClosed", "input", "BOOL", "I91.0") },
			"The safety gate of ST020 reports to the PLC that it is closed. Create the signal ST020_GateClosed for that, at I91.0."),
		english("wire-open-pin", func(v *verdict) {
			v.object("fx010_4").Logic.Exits[1].Signals = []string{v.addSignal("010FX04_Opened", "input", "BOOL", "I10.7")}
		}, "One pin of a fixture in ST010 has no signal. Create its signal, named and addressed as those of the other fixtures are, and connect it."),
		chinese("import-signals", func(v *verdict) {
			v.addSignal("ST010_GateClosed", "input", "BOOL", "I90.0")
			v.addSignal("ST010_CycleStart", "output", "BOOL", "Q90.0")
			v.addSignal("ST010_CarType", "input", "INT", "IW92")
		}, "这是博途导出的变量表，把研究里还没有的信号建上。").uploading("PLC变量.csv", tagTable),
		chinese("add-logic", func(v *verdict) {
			v.object("td010_1").Logic = new(fake.Logic)
			v.want.Modules = append(v.want.Modules, "ST010_Dressing")
		}, "给 010TD01 加一个空的逻辑块，再新建一个名为 ST010_Dressing 的 CEE 模块。"),
	}
}
