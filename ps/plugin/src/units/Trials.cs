using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;
using TxAgent.Shapes;

namespace TxAgent.Trials
{
    public sealed class Request
    {
        public Trial[] Trials = { };
    }

    public sealed class Trial
    {
        public string Device;
        public double[][] Joints = { };
        public string[] Watch = { };
    }

    /// <summary>Puts devices at other joint values, and reports where things are then. The daemon finds the axes from that.</summary>
    public static class Measuring
    {
        [Operation("trials", Runs = Runs.InBackground)]
        public static Map Run(Job job, Request request) { return new Map().With("trials", request.Trials.Select(trial => Sight(job, trial)).ToList()); }

        static Map Sight(Job job, Trial trial)
        {
            var seen = new List<Map>();
            string refused = null;
            double[] standsAt = null;
            Slices.Each(job, trial.Joints.Length, indexes =>
            {
                var device = new Device(job.Study.Get(new[] { trial.Device })[0]);
                List<ITxObject> watched = job.Study.Get(trial.Watch);
                standsAt = standsAt ?? Shape.WorldPose(device.Item);
                if (!Poses.Equal(standsAt, Shape.WorldPose(device.Item))) throw Fault.Failed(Words.StudyChanging());
                if (device.Joints.Count == 0) throw Fault.Failed(Words.NoArm("name", device.Name));
                if (device.IsBeyondLimits)
                {
                    refused = Words.BeyondLimits("name", device.Name);
                    seen.AddRange(indexes.Select(i => new Map())); // which uses them up
                    return;
                }
                var shape = new Shape(device.Item);
                using (var jog = new Jog(device))
                    foreach (int index in indexes) seen.Add(Look(jog, trial.Joints[index], shape.IsUnited ? new List<ITxObject>() : shape.Solids, watched));
            });
            return refused == null ? new Map().With("seen", seen) : new Map().With("refused", refused);
        }

        static Map Look(Jog jog, double[] posture, List<ITxObject> solids, List<ITxObject> watched)
        {
            Map seen = new Map().With("joints", jog.Towards(posture))
                .With("solids", Pack(solids.Select(Shape.WorldPose))).With("watched", Pack(watched.Select(Shape.WorldPose)));
            return jog.Device.Item is TxRobot ? seen.With("flange", Pack(new[] { new Arm(jog.Device.Item).Flange })) : seen;
        }

        static string Pack(IEnumerable<double[]> poses) { return Packed.Text(poses.SelectMany(pose => pose.Take(12)).ToArray()); }
    }
}
