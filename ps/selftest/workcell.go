package selftest

import (
	"slices"

	"txagent/ps"
	"txagent/ps/survey"
	"txagent/store/msg"
)

var (
	textWorkcell = msg.Define("feature.workcell", "measuring robots for the workcell", "为工作单元测量机器人")

	textDisagrees = msg.Define("self_test.disagrees", "the measured robot does not agree with Process Simulate ({code})", "测得的机器人与 Process Simulate 不一致（{code}）")
)

// measuringChains builds the workcell of one robot alone, which the survey proves against PS.
func measuringChains() feature {
	return feature{name: "workcell", title: textWorkcell, needs: []string{"robots", "detail", "meshes"}, covers: operations(ps.OpTrials), try: func(t *trial) error {
		return t.onAnyArm(func(robot ps.RobotState) error {
			if slices.ContainsFunc(robot.Joints, isBeyondLimits) {
				return notTried(textNothingFits)
			}
			_, err := t.workcellOf(robot)
			return err
		})
	}}
}

func isBeyondLimits(joint ps.Joint) bool {
	return joint.Limits == nil || joint.Value < joint.Limits[0] || joint.Value > joint.Limits[1]
}

// workcellOf leaves out all but a robot and its tools.
func (t *trial) workcellOf(robot ps.RobotState) (*survey.Cell, error) {
	all, err := t.components()
	if err != nil {
		return nil, err
	}
	var own []ps.Component
	setup := survey.Setup{Robot: robot.ID}
	holders := t.holders()
	for _, c := range all {
		if c.ID == robot.ID || slices.ContainsFunc(robot.Tools, func(tool ps.MountedTool) bool { return tool.ID == c.ID }) {
			own = append(own, c)
		} else if !holders[c.ID] && len(c.Joints) == 0 {
			setup.Ignore = append(setup.Ignore, c.ID)
		}
	}
	if err = t.inDetail(own...); err != nil {
		return nil, err
	}
	var cell *survey.Cell
	err = t.leavesAll(func() error {
		s, err := survey.Open(t.ctx, t.study, survey.Options{})
		if err == nil {
			cell, err = s.Workcell(t.ctx, setup)
		}
		return err
	})
	if survey.Unavailable(err) {
		return nil, disagreement(msg.From(err).Parts["cause"])
	} else if err != nil {
		return nil, err
	}
	for _, trouble := range cell.Troubles {
		if trouble.ID == robot.ID {
			return nil, disagreement(trouble.Why)
		}
	}
	return cell, nil
}

// disagreement keeps only the key of the survey's words, which name objects.
func disagreement(cause *msg.Message) error {
	switch {
	case cause == nil:
		return wrong(textDisagrees, "code", survey.TextNoWorkcell)
	case ps.Cannot(cause):
		return cause
	default:
		return wrong(textDisagrees, "code", cause.Key)
	}
}
