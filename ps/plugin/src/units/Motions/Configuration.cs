using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;

namespace TxAgent.Motions
{
    /// <summary>A stored configuration has no known members, so it crosses as the joints that reach its point in it.</summary>
    static class Configuration
    {
        /// <summary>Null if PS finds none. The rail and the positioner go to the point's values meanwhile.</summary>
        public static double[] JointsOf(Study study, ITxObject point, AxisValue[] axes)
        {
            ITxRoboticOrderedCompoundOperation path = Arm.PathOf(point);
            List<Device> devices = study.Get(axes.Select(axis => axis.Device).Distinct().ToList())
                .Where(item => !(item is ITxGun)).Select(item => new Device(item)).ToList();
            if (path == null || devices.Any(device => device.IsBeyondLimits)) return null;
            double[] joints = null;
            Jog.With(devices, jogs =>
            {
                foreach (Jog jog in jogs) jog.Towards(AxisValue.Over(jog.Home, study.IdOf(jog.Device.Item), axes));
                joints = Unsure.OrNull(() => Solve(path, point));
            });
            return joints;
        }

        // PS solves for the current TCP. With another tool, the right solution is the one nearest to that.
        static double[] Solve(ITxRoboticOrderedCompoundOperation path, ITxObject point)
        {
            var arm = new Arm((ITxObject)path.Robot);
            double[] rough;
            using (TxPoseData pose = arm.Robot.GetPoseAtLocation((ITxRoboticLocationOperation)point))
            {
                if (pose == null) return null;
                rough = arm.Fitting(pose.JointValues.Cast<double>().Take(arm.Joints.Count).ToArray());
            }
            double[] tool = ToolOf(path, point, arm);
            if (tool == null || Poses.Equal(tool, arm.Tcp)) return rough;
            TxTransformation tcp = Poses.Matrix(Poses.Of(point)) * Poses.Matrix(tool).Inverse * Poses.Matrix(arm.Tcp);
            return Units.Part<Func<Arm, TxTransformation, List<double[]>>>("solutions")(arm, tcp)
                .Select(solution => solution.Zip(rough, (joint, near) => near + Math.IEEERemainder(joint - near, 2 * Math.PI)).ToArray())
                .OrderBy(turned => turned.Zip(rough, (a, b) => Math.Abs(a - b)).Sum()).FirstOrDefault();
        }

        /// <summary>Where the frame is now that the robot brings to the point, or null if it carries none of its own for that.</summary>
        static double[] ToolOf(ITxRoboticOrderedCompoundOperation path, ITxObject point, Arm arm)
        {
            var frame = Parameters.ValueOf(point, Parameters.ToolFrame) as ITxObject;
            if (frame != null) return arm.Carries(frame) ? Poses.Of(frame) : null;
            var tool = (Unsure.Get(path, "Gun") ?? Unsure.Get(path, "Tool")) as ITxObject;
            return tool != null && arm.Carries(tool) ? Units.Part<Func<ITxObject, double[]>>("tool_tcp")(tool) : null;
        }
    }
}
