using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>What a path point says about the move into it.</summary>
    sealed partial class Node
    {
        public Node Path { get { return Parent == null || Parent.Link("robot") != null ? Parent : Parent.Path; } }

        public Node PathRobot { get { return Path == null ? null : Path.Link("robot"); } }

        public bool IsLinear { get { return Fields.Text("motion") == "linear"; } }

        /// <summary>The devices that a point may hold a value for, by the field that holds it.</summary>
        public Dictionary<string, Node> Drivers
        {
            get
            {
                Node robot = PathRobot;
                if (robot == null) return new Dictionary<string, Node>();
                Node gun = Path.Link("gun") ?? robot.Guns.FirstOrDefault(tool => tool.Type == "gun");
                return new Dictionary<string, Node> { { "opening", gun }, { "turn", robot.Link("positioner") }, { "rail", robot.Rail } }
                    .Where(driver => driver.Value != null).ToDictionary(driver => driver.Key, driver => driver.Value);
            }
        }

        public TxRoboticParam Parameter(string name)
        {
            switch (name)
            {
                case "RRS_TOOL_FRAME":
                    return Link("tool_frame") == null ? null : new TxRoboticTxObjectParam(name, Wrapper.For(Link("tool_frame")));
                case "RRS_MOTION_TYPE":
                    return new TxRoboticIntParam(name, IsLinear ? 2 : Fields.Text("motion") == "circular" ? 3 : 1);
                case "RRS_JOINT_SPEED":
                    return new TxRoboticDoubleParam(name, Convert.ToDouble((IsLinear ? null : Fields.Get("speed")) ?? 100));
                case "RRS_CARTESIAN_POSITION_SPEED":
                    return new TxRoboticDoubleParam(name, Convert.ToDouble((IsLinear ? Fields.Get("speed") : null) ?? 1000));
                case "RRS_ZONE_NAME":
                    double blend = Convert.ToDouble(Fields.Get("blend"));
                    return new TxRoboticStringParam(name, Fields.Text("zone") ?? (blend == 0 ? "fine" : "z" + blend.ToString(CultureInfo.InvariantCulture)));
                default:
                    return null;
            }
        }

        /// <summary>A servo gun is an external axis too, even if the cell gives it no jaw.</summary>
        public TxRobotExternalAxisData[] ExternalAxes
        {
            get
            {
                var axes = from driver in Drivers
                           let device = driver.Value
                           where Fields.Get(driver.Key) != null || device.Joints.Length == 0
                           let value = Convert.ToDouble(Fields.Get(driver.Key))
                           select TxRobotExternalAxisData.Of(device, device.Jaw == null ? value : device.JawValue(value));
                TxRobotExternalAxisData[] all = axes.Concat(UnknownAxes.Select(device => TxRobotExternalAxisData.Of(device, 0))).ToArray();
                return all.Length == 0 ? null : all;
            }
        }
    }

    public abstract partial class Location
    {
        TxRoboticParam ITxRoboticLocationOperation.GetParameter(string name) { return Use("GetParameter").Parameter(name); }

        public TxRobotExternalAxisData[] RobotExternalAxesData
        {
            get { return Use().ExternalAxes; }
        }

        public TxRobotConfigurationData RobotConfigurationData
        {
            get { return Use().Fields.Get("joints") == null ? null : new TxRobotConfigurationData { Joints = Use().Fields.Numbers("joints") }; }
        }

        public TxObjectList Commands
        {
            get
            {
                Node point = Use();
                return ListOf(point.Fields.List("commands").Select(text => point.Hidden((string)text, "command", point.Pose)));
            }
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxRoboticLocationOperation
    {
        TxRoboticParam GetParameter(string name);
    }

    public abstract partial class TxRoboticParam
    {
        internal string Name;
    }

    public sealed partial class TxRoboticTxObjectParam : TxRoboticParam
    {
        public TxRoboticTxObjectParam(string name, ITxObject value)
        {
            Name = name;
            Value = value;
        }

        public ITxObject Value { get; set; }
    }

    public sealed partial class TxRoboticIntParam : TxRoboticParam
    {
        public TxRoboticIntParam(string name, int value)
        {
            Name = name;
            Value = value;
        }

        public int Value { get; set; }
    }

    public sealed partial class TxRoboticDoubleParam : TxRoboticParam
    {
        public TxRoboticDoubleParam(string name, double value)
        {
            Name = name;
            Value = value;
        }

        public double Value { get; set; }
    }

    public sealed partial class TxRoboticStringParam : TxRoboticParam
    {
        public TxRoboticStringParam(string name, string value)
        {
            Name = name;
            Value = value;
        }

        public string Value { get; set; }
    }

    public sealed partial class TxRobotExternalAxisData
    {
        public ITxDevice Device { get; set; }
        public TxJoint Joint { get; set; }
        public double JointValue { get; set; }

        internal static TxRobotExternalAxisData Of(Node device, double value)
        {
            return new TxRobotExternalAxisData { Device = (ITxDevice)Wrapper.For(device), Joint = (TxJoint)Wrapper.For(device.Joint(0)), JointValue = value * device.Unit };
        }
    }

    /// <summary>The real one holds states and turns. This holds the joints that it was taught with.</summary>
    public sealed partial class TxRobotConfigurationData
    {
        internal double[] Joints;
    }

    [Wraps("command")]
    public sealed partial class TxRoboticCommand : Wrapper
    {
        public string Text { get { return Use().Name; } }
    }

    public sealed partial class TxRobot
    {
        public TxPoseData GetPoseAtLocation(ITxRoboticLocationOperation location)
        {
            Use();
            double[] joints = NodeOf(location).Fields.Numbers("joints");
            return joints.Length == 0 ? null : new TxPoseData(joints, Node.Degree);
        }
    }
}
