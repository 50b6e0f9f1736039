using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;

namespace TxAgent.Robots
{
    public static class States
    {
        [Operation("robots", Runs = Runs.InSlices)]
        public static IEnumerable Read(Job job, Objects wanted)
        {
            var robots = new List<Map>();
            foreach (ITxObject item in job.Study.Get(wanted.IDs))
            {
                robots.Add(Describe(job.Study, new Arm(item)));
                yield return null;
            }
            job.Result = new Map().With("robots", robots);
        }

        static Map Describe(Study study, Arm arm)
        {
            TxRobotController controller = arm.Robot.Controller;
            double[][][] axes = Axes.Of(arm);
            return new Map().With("id", study.IdOf(arm.Robot))
                .With("controller", (object)controller == null ? "default" : controller.Name)
                .With("model", Unsure.OrNull(() => Units.Part<Func<ITxObject, string>>("robot_model")(arm.Robot)))
                .With("pose", arm.Base).With("flange", arm.Flange).With("tcp", arm.Tcp)
                .With("joints", arm.DescribeJoints().Select((joint, i) => joint.With("axis", axes == null ? null : axes[i])).ToList())
                .With("system_frames", (arm.Robot.GetAllSystemFrames() ?? new TxObjectList()).Select(frame => DescribeSystemFrame(arm, frame)).ToList())
                .With("tools", arm.Tools.Select(tool => DescribeTool(study, tool)).ToList())
                .With("external", Rides(arm) || Arm.AnyButGuns(Unsure.OrNull(() => Unsure.Get(arm.Robot, "ExternalAxes"))));
        }

        static Map DescribeTool(Study study, ITxObject tool)
        {
            return new Map().With("id", study.IdOf(tool)).With("name", tool.Name)
                .With("tcp", Unsure.OrNull(() => Units.Part<Func<ITxObject, double[]>>("tool_tcp")(tool)))
                .With("frames", FramesIn(tool).Select(frame => NamedPose(frame)).ToList());
        }

        static Map DescribeSystemFrame(Arm arm, ITxObject frame)
        {
            return NamedPose(frame).With("on_flange", Reading.OrNone(frame, "attached_to", () => arm.Carries(frame)));
        }

        static Map NamedPose(ITxObject frame) { return new Map().With("name", frame.Name).With("pose", Unsure.OrNull(() => Poses.Of(frame))); }

        // A gun's frames are often inside its links, which Trees.Inside does not enter.
        static IEnumerable<ITxObject> FramesIn(ITxObject item)
        {
            if (item is TxFrame) return new[] { item };
            return item is ITxGeometry ? new ITxObject[0] : Trees.Children(item).SelectMany(child => FramesIn(child));
        }

        static bool Rides(Arm arm)
        {
            return Arm.Holders(arm.Robot).OfType<ITxDevice>().Any(device => device.DrivingJoints != null && device.DrivingJoints.Count > 0);
        }
    }
}
