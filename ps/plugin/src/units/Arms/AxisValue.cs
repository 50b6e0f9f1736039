using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Arms
{
    /// <summary>A driving joint of a device, counted from zero, at a value in radians or mm.</summary>
    public sealed class AxisValue
    {
        public string Device;
        public int Joint;
        public double Value;

        /// <summary>
        /// Names an external axis of a robot or a point, which is a joint or has one. It is null
        /// for a device without joints.
        /// </summary>
        public static AxisValue Of(Study study, object axis)
        {
            var joint = (axis as TxJoint ?? Unsure.Get(axis, "Joint")) as ITxObject;
            ITxObject owner = Unsure.Get(axis, "Device") as ITxObject ?? Trees.Owner(joint);
            if (owner == null) throw Unsure.Lacking(axis.GetType().Name + ".Device");
            List<string> ids = new TxAgent.Arms.Device(owner).Joints.Select(driving => ((ITxObject)driving).Id).ToList();
            if (ids.Count == 0) return null;
            int index = joint == null && ids.Count == 1 ? 0 : ids.IndexOf(joint == null ? null : joint.Id);
            if (index < 0) throw Unsure.Lacking(axis.GetType().Name + ".Joint");
            return new AxisValue { Device = study.IdOf(owner), Joint = index };
        }

        /// <summary>A device's posture, with those of some values that are for it.</summary>
        public static double[] Over(double[] posture, string device, IEnumerable<AxisValue> values)
        {
            var changed = (double[])posture.Clone();
            foreach (AxisValue one in values)
                if (one.Device == device) changed[one.Joint] = one.Value;
            return changed;
        }

        public Map ToAxis() { return new Map().With("device", Device).With("joint", Joint); }

        public Map ToMap() { return ToAxis().With("value", Value); }
    }
}
