using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>A resource that may have joints. Only robots do here.</summary>
    public abstract partial class Mechanism : Resource, ITxDevice
    {
        TxObjectList ITxDevice.DrivingJoints
        {
            get
            {
                Node device = Use("DrivingJoints");
                return ListOf(device.Joints.Select((value, i) => device.Hidden("J" + (i + 1), "joint", device.Pose)));
            }
        }

        TxPoseData ITxDevice.CurrentPose
        {
            get { return new TxPoseData(Use("CurrentPose").Joints); }
            set
            {
                Node device = Use("CurrentPose=");
                if (value.JointValues.Count != device.Joints.Length) throw World.Breach("a pose with the wrong number of joints was set");
                device.Jog(value.Degrees);
            }
        }

        internal TxFrame ToolCentre()
        {
            Node owner = Use("TCPF");
            return (TxFrame)For(owner.Body.Hidden("TCPF", "frame", owner.Tcp));
        }
    }

    public abstract partial class Location
    {
        TxRoboticParam ITxRoboticLocationOperation.GetParameter(string name)
        {
            Node frame = Use("GetParameter").Link("tool_frame");
            return name == "RRS_TOOL_FRAME" && frame != null ? new TxRoboticTxObjectParam { Value = For(frame) } : null;
        }

        TxRobotExternalAxisData[] ITxRoboticLocationOperation.RobotExternalAxesData
        {
            get
            {
                Node point = Use("RobotExternalAxesData");
                TxRobotExternalAxisData[] axes = TxRobotExternalAxisData.Of(point, new[] { point.Parent.Link("gun") });
                return axes.Length == 0 ? null : axes;
            }
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxDevice
    {
        TxObjectList DrivingJoints { get; }
        TxPoseData CurrentPose { get; set; }
    }

    public partial interface ITxTool
    {
        TxFrame TCPF { get; }
    }

    public partial interface ITxRoboticLocationOperation
    {
        TxRoboticParam GetParameter(string name);
        TxRobotExternalAxisData[] RobotExternalAxesData { get; }
    }

    public sealed partial class TxServoGun { TxFrame ITxTool.TCPF { get { return ToolCentre(); } } }

    public sealed partial class TxGripper { TxFrame ITxTool.TCPF { get { return ToolCentre(); } } }

    public sealed partial class TxTool { TxFrame ITxTool.TCPF { get { Use("TCPF"); return null; } } }

    public abstract partial class TxRoboticParam { }

    public sealed partial class TxRoboticTxObjectParam : TxRoboticParam
    {
        public ITxObject Value { get; internal set; }
    }

    public sealed partial class TxRobotExternalAxisData
    {
        public ITxDevice Device { get; internal set; }

        /// <summary>A servo gun is an external axis too.</summary>
        internal static TxRobotExternalAxisData[] Of(Node owner, IEnumerable<Node> guns)
        {
            Node rail = true.Equals(owner.Fields.Get("external_axes")) ? owner.Hidden("rail", "device", owner.Pose) : null;
            return guns.Concat(new[] { rail }).Where(node => node != null).Select(node => new TxRobotExternalAxisData { Device = (ITxDevice)Wrapper.For(node) }).ToArray();
        }
    }

    public sealed partial class TxRobotController
    {
        public string Name { get; internal set; }
    }

    public sealed partial class TxRobot
    {
        public TxFrame Toolframe { get { return (TxFrame)For(Use().Body.Hidden("TOOLFRAME", "frame", Use().Flange)); } }

        public TxFrame TCPF { get { return ToolCentre(); } }

        public TxObjectList MountedTools { get { return ListOf(Use().Guns); } }

        public TxRobotExternalAxisData[] ExternalAxes { get { return TxRobotExternalAxisData.Of(Use(), Use().Guns); } }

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
            return new ArrayList((World.HasQuirk("solver_lies") ? twisted : twisted.Take(1).Concat(right)).Select(joints => new TxPoseData(joints)).ToList());
        }

        public TxTransformation GetTCPFByPoseData(TxPoseData pose)
        {
            Node robot = Use();
            double[] flange = Matrix.Multiply(robot.Pose, robot.Arm.Link(pose.Degrees, 5));
            return new TxTransformation(Matrix.Multiply(flange, Matrix.Multiply(Matrix.Inverse(robot.Flange), robot.Tcp)));
        }
    }

    public sealed partial class TxRobotInverseData
    {
        public enum TxInverseType { InverseFullReach = 59 }

        internal readonly double[] Target;

        public TxRobotInverseData(TxTransformation destination, TxInverseType type) { Target = (double[])destination.Values.Clone(); }
    }

    /// <summary>Always a copy, in radians.</summary>
    public sealed partial class TxPoseData : IDisposable
    {
        ArrayList values;

        internal TxPoseData(double[] degrees) { values = new ArrayList(degrees.Select(angle => angle * Node.Degree).ToList()); }

        internal double[] Degrees { get { return JointValues.Cast<double>().Select(radians => radians / Node.Degree).ToArray(); } }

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

        public TxJointType Type { get { Use(); return TxJointType.Revolute; } }

        public double CurrentValue { get { return Use().Parent.Joints[Index] * Node.Degree; } }

        public double LowerSoftLimit { get { return Use().Parent.Arm.Min[Index] * Node.Degree; } }

        public double UpperSoftLimit { get { return Use().Parent.Arm.Max[Index] * Node.Degree; } }

        public void GetAxisPoints(out TxVector from, out TxVector to)
        {
            double[] link = Matrix.Multiply(Robot.ThinksLocally ? Matrix.Identity : Robot.Pose, Robot.Arm.Link(Robot.Joints, Index));
            double[] start = Matrix.Apply(link, Robot.Arm.OnAxis(Index, -30)), end = Matrix.Apply(link, Robot.Arm.OnAxis(Index, 70));
            from = new TxVector(start[0], start[1], start[2]);
            to = new TxVector(end[0], end[1], end[2]);
        }
    }

    public partial class TxTransformation
    {
        public TxTransformation Inverse { get { return new TxTransformation(Matrix.Inverse(Values)); } }

        public static TxTransformation operator *(TxTransformation a, TxTransformation b) { return new TxTransformation(Matrix.Multiply(a.Values, b.Values)); }
    }
}
