using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Arms
{
    /// <summary>An object with its driving joints, of which it may have none. Use it within one turn of the UI thread.</summary>
    public class Device
    {
        /// <summary>In radians or mm.</summary>
        public const double JointTolerance = 1e-6;

        public readonly ITxObject Item;
        public readonly string Name;
        public readonly List<TxJoint> Joints;

        public Device(ITxObject item)
        {
            Item = item;
            Name = item.Name;
            var driven = item as ITxDevice;
            Joints = Unsure.Objects(driven == null ? null : driven.DrivingJoints).Cast<TxJoint>().ToList();
        }

        public double[] Posture
        {
            get
            {
                using (TxPoseData pose = ((ITxDevice)Item).CurrentPose) return ValuesOf(pose);
            }
        }

        public bool IsBeyondLimits
        {
            get
            {
                return Joints.Any(joint =>
                {
                    double[] limits = LimitsOf(joint);
                    return limits != null && (joint.CurrentValue < limits[0] - JointTolerance || joint.CurrentValue > limits[1] + JointTolerance);
                });
            }
        }

        /// <summary>Low and high, or null if they cannot be read.</summary>
        public static double[] LimitsOf(TxJoint joint)
        {
            return Unsure.OrNull(() =>
            {
                double[] limits = { joint.LowerSoftLimit, joint.UpperSoftLimit };
                return Poses.AreNumbers(limits) ? limits : null;
            });
        }

        public static bool Slides(TxJoint joint) { return joint.Type == TxJoint.TxJointType.Prismatic; }

        /// <summary>A value for each driving joint.</summary>
        public double[] ValuesOf(TxPoseData pose) { return Fitting(pose.JointValues.Cast<double>().ToArray()); }

        public double[] Fitting(double[] values)
        {
            if (values.Length != Joints.Count) throw Fault.Failed(Words.JointCount("name", Name, "joints", Joints.Count, "values", values.Length));
            return values;
        }

        /// <summary>Uses joint values as PS takes them, and moves nothing.</summary>
        public T WithPose<T>(double[] posture, Func<TxPoseData, T> use)
        {
            using (TxPoseData pose = ((ITxDevice)Item).CurrentPose)
            {
                pose.JointValues = new ArrayList(Fitting(posture));
                return use(pose);
            }
        }

        public List<Map> DescribeJoints()
        {
            return Joints.Select(joint => new Map().With("name", ((ITxObject)joint).Name).With("slides", Slides(joint))
                .With("value", joint.CurrentValue).With("limits", LimitsOf(joint))).ToList();
        }

        public string Spell(double[] posture)
        {
            return string.Join(", ", Joints.Zip(posture, (joint, value) => Slides(joint)
                ? value.ToString("0.###", CultureInfo.InvariantCulture) + " mm"
                : (value * 180 / Math.PI).ToString("0.###", CultureInfo.InvariantCulture) + "\u00b0"));
        }
    }
}
