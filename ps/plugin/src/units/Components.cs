using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;
using TxAgent.Shapes;

namespace TxAgent.Components
{
    /// <summary>Lists what has geometry or joints of its own.</summary>
    public static class Inventory
    {
        [Operation("components", Runs = Runs.InSlices)]
        public static IEnumerable Read(Job job, Objects wanted)
        {
            Study study = job.Study;
            var found = new Dictionary<string, ITxObject>();
            foreach (object step in study.FindInSlices(wanted.IDs, found)) yield return step;
            string missing = wanted.IDs.FirstOrDefault(id => !found.ContainsKey(id));
            if (missing != null) throw Fault.Missing(missing);

            var components = new List<Map>();
            var stamps = new Dictionary<string, string>();
            foreach (ITxObject item in wanted.IDs.Length > 0 ? wanted.IDs.Select(id => found[id]) : All(study))
            {
                Map component = item is TxFrame || item is ITxOperation ? null : Describe(study, item, stamps);
                if (component != null) components.Add(component);
                yield return null;
            }
            job.Result = new Map().With("components", components);
        }

        /// <summary>The resource tree, with the solids at its top, which belong to nothing; then what its robots drive and it does not list.</summary>
        static IEnumerable<ITxObject> All(Study study)
        {
            var met = new HashSet<string>();
            var driven = new List<string>();
            object root = study.Document.PhysicalRoot;
            foreach (ITxObject item in Trees.Inside(root, 0).Concat(Trees.Children(root).Where(child => child is ITxGeometry)))
            {
                met.Add(study.IdOf(item));
                driven.AddRange(ExternalAxes(study, item).Select(axis => axis.Device));
                yield return item;
            }
            foreach (ITxObject device in study.Get(driven.Except(met).ToList())) yield return device;
        }

        static IEnumerable<AxisValue> ExternalAxes(Study study, ITxObject item)
        {
            var axes = item is TxRobot ? Unsure.Get(item, "ExternalAxes") as IEnumerable : null;
            return (axes ?? new object[0]).Cast<object>().Select(axis => AxisValue.Of(study, axis)).Where(axis => axis != null);
        }

        static Map Describe(Study study, ITxObject item, Dictionary<string, string> stamps)
        {
            var shape = new Shape(item);
            var device = new Device(item);
            if (device.Joints.Count == 0 && shape.Solids.Count == 0 && !shape.IsUnited && !shape.IsHollow(study, item)) return null;
            Map component = new Map().With("id", study.IdOf(item)).With("pose", Shape.WorldPose(item)).With("key", shape.Key(stamps))
                .With("bounds", Shape.BoundsOf(study, item)).With("united", shape.IsUnited)
                .With("tcp", Unsure.OrNull(() => Units.Part<Func<ITxObject, double[]>>("tool_tcp")(item)));
            if (device.Joints.Count > 0) component.With("joints", device.DescribeJoints()).With("poses", StoredPoses(device));
            if (!(item is TxRobot)) return component;
            var arm = new Arm(item);
            return component.With("flange", arm.Flange).With("tcp", arm.Tcp).With("external", ExternalAxes(study, item).Select(axis => axis.ToAxis()).ToList());
        }

        // A robot's pose may go on with its external axes.
        static List<Map> StoredPoses(Device device)
        {
            var poses = new List<Map>();
            foreach (TxPose pose in Unsure.Objects(((ITxDevice)device.Item).PoseList).OfType<TxPose>())
            {
                double[] values = pose.PoseData.JointValues.Cast<double>().Take(device.Joints.Count).ToArray();
                if (values.Length == device.Joints.Count) poses.Add(new Map().With("name", ((ITxObject)pose).Name).With("joints", values));
            }
            return poses;
        }
    }
}
