using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>A resource that may have joints.</summary>
    public abstract partial class Mechanism : Resource, ITxDevice
    {
        TxObjectList ITxDevice.DrivingJoints
        {
            get
            {
                Node device = Use("DrivingJoints");
                return ListOf(device.Joints.Select((value, i) => device.Joint(i)));
            }
        }

        TxPoseData ITxDevice.CurrentPose
        {
            get { return new TxPoseData(Use("CurrentPose").Joints, Use("CurrentPose").Unit); }
            set
            {
                Node device = Use("CurrentPose=");
                if (value.JointValues.Count != device.Joints.Length) throw World.Breach("a pose with the wrong number of joints was set");
                device.Jog(value.In(device.Unit));
            }
        }

        TxObjectList ITxDevice.PoseList
        {
            get
            {
                Node device = Use("PoseList");
                var poses = new Dictionary<string, object>();
                if (device.Fields.Get("home") != null) poses["HOME"] = device.Fields.Numbers("home");
                if (device.Jaw != null) poses = new Dictionary<string, object> { { "CLOSE", new[] { 0.0 } }, { "OPEN", new[] { device.LimitsOf(0)[1] } } };
                return ListOf(poses.Select(stored =>
                {
                    Node pose = device.Hidden(stored.Key, "pose", device.Pose);
                    pose.Fields["values"] = stored.Value;
                    return pose;
                }));
            }
        }

        internal TxFrame ToolCentre()
        {
            Node owner = Use("TCPF");
            return (TxFrame)For(owner.Body.Hidden("TCPF", "frame", owner.Tcp));
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxDevice
    {
        TxObjectList DrivingJoints { get; }
        TxPoseData CurrentPose { get; set; }
        TxObjectList PoseList { get; }
    }

    public partial interface ITxTool
    {
        TxFrame TCPF { get; }
    }

    public sealed partial class TxServoGun { TxFrame ITxTool.TCPF { get { return ToolCentre(); } } }

    public sealed partial class TxGripper { TxFrame ITxTool.TCPF { get { return ToolCentre(); } } }

    public sealed partial class TxTool { TxFrame ITxTool.TCPF { get { Use("TCPF"); return null; } } }

    public sealed partial class TxRobotController
    {
        public string Name { get; internal set; }
    }

    public sealed partial class TxRobot
    {
        public TxFrame Toolframe { get { return (TxFrame)For(Use().Body.Hidden("TOOLFRAME", "frame", Use().Flange)); } }

        public TxFrame TCPF { get { return ToolCentre(); } }

        public TxObjectList MountedTools { get { return ListOf(Use().Guns); } }

        /// <summary>They are joints. A servo gun's is among them.</summary>
        public TxObjectList ExternalAxes { get { return ListOf(Use().Driven.Concat(Use().UnknownAxes).Select(device => device.Joint(0))); } }

        public TxRobotController Controller
        {
            get
            {
                Node robot = Use();
                return new TxRobotController { Name = robot.Fields.Text("controller") ?? (robot.Arm == null ? "default" : robot.Arm.Controller) };
            }
        }

        public TxObjectList GetAllSystemFrames() { return ListOf(Use().SystemFrames); }

        /// <summary>It aims the current TCPF, and gives only what is within the limits. Its first answer has the wrong orientation.</summary>
        public ArrayList CalcInverseSolutions(TxRobotInverseData data)
        {
            Node robot = Use();
            double[] flange = Matrix.Multiply(data.Target, Matrix.Multiply(Matrix.Inverse(robot.Tcp), robot.Flange));
            if (!robot.ThinksLocally) flange = Matrix.Multiply(Matrix.Inverse(robot.Pose), flange);
            List<double[]> right = robot.Arm.Inverse(flange).ToList();
            List<double[]> twisted = right.Select(joints => joints.Select((joint, i) => i == 5 ? joint - 40 : joint).ToArray()).ToList();
            return new ArrayList((World.HasQuirk("solver_lies") ? twisted : twisted.Take(1).Concat(right)).Select(joints => new TxPoseData(joints, Node.Degree)).ToList());
        }

        public TxTransformation GetTCPFByPoseData(TxPoseData pose)
        {
            Node robot = Use();
            double[] flange = Matrix.Multiply(robot.Pose, robot.Arm.Link(pose.In(Node.Degree), 5));
            return new TxTransformation(Matrix.Multiply(flange, Matrix.Multiply(Matrix.Inverse(robot.Flange), robot.Tcp)));
        }
    }

    public sealed partial class TxRobotInverseData
    {
        public enum TxInverseType { InverseFullReach = 59 }

        internal readonly double[] Target;

        public TxRobotInverseData(TxTransformation destination, TxInverseType type) { Target = (double[])destination.Values.Clone(); }
    }

    /// <summary>Always a copy, in radians or mm.</summary>
    public sealed partial class TxPoseData : IDisposable
    {
        ArrayList values;

        internal TxPoseData(double[] joints, double unit) { values = new ArrayList(joints.Select(joint => joint * unit).ToList()); }

        internal double[] In(double unit) { return JointValues.Cast<double>().Select(value => value / unit).ToArray(); }

        public ArrayList JointValues
        {
            get
            {
                if (values == null) throw World.Breach("a pose was used after it was disposed");
                return new ArrayList(values);
            }
            set { values = new ArrayList(value); }
        }

        public void Dispose() { values = null; }
    }

    public sealed partial class TxJoint
    {
        public enum TxJointType { Revolute = 61, Prismatic = 67 }

        Node Robot { get { return Use().Parent; } }

        int Index { get { return int.Parse(Use().Name.Substring(1)) - 1; } }

        public TxJointType Type { get { return Use().Parent.Slides ? TxJointType.Prismatic : TxJointType.Revolute; } }

        public ITxDevice Device { get { return (ITxDevice)For(Use().Parent); } }

        public double CurrentValue { get { return Use().Parent.Joints[Index] * Use().Parent.Unit; } }

        public double LowerSoftLimit { get { return Use().Parent.LimitsOf(Index)[0] * Use().Parent.Unit; } }

        public double UpperSoftLimit { get { return Use().Parent.LimitsOf(Index)[1] * Use().Parent.Unit; } }

        public void GetAxisPoints(out TxVector from, out TxVector to)
        {
            double[] link = Matrix.Multiply(Robot.ThinksLocally ? Matrix.Identity : Robot.Pose, Robot.Arm.Link(Robot.Joints, Index));
            double[] start = Matrix.Apply(link, Robot.Arm.OnAxis(Index, -30)), end = Matrix.Apply(link, Robot.Arm.OnAxis(Index, 70));
            from = new TxVector(start[0], start[1], start[2]);
            to = new TxVector(end[0], end[1], end[2]);
        }
    }

    public sealed partial class TxPose
    {
        public TxPoseData PoseData { get { return new TxPoseData(Use().Fields.Numbers("values"), Use().Parent.Unit); } }
    }

    public partial class TxTransformation
    {
        public TxTransformation Inverse { get { return new TxTransformation(Matrix.Inverse(Values)); } }

        public static TxTransformation operator *(TxTransformation a, TxTransformation b) { return new TxTransformation(Matrix.Multiply(a.Values, b.Values)); }
    }
}
