using System;
using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>What a path point says about the move into it.</summary>
    sealed partial class Node
    {
        public TxRobotExternalAxisData[] Departure;

        /// <summary>Null takes the field out.</summary>
        public void Store(string field, object value)
        {
            if (value == null) Fields.Remove(field);
            else Fields[field] = value;
        }

        /// <summary>Of a command. Its index holds as long as none before it is deleted.</summary>
        void DeleteCommand()
        {
            List<object> left = Parent.Fields.List("commands").Where((text, index) => !index.Equals(Fields["index"])).ToList();
            Parent.Store("commands", left.Count == 0 ? null : left);
        }

        public Node Path { get { return Parent == null || Parent.Link("robot") != null ? Parent : Parent.Path; } }

        public Node PathRobot { get { return Path == null ? null : Path.Link("robot"); } }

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
            set
            {
                Dictionary<string, Node> drivers = Drivers;
                foreach (string field in new[] { "opening", "turn", "rail" }) Fields.Remove(field);
                foreach (TxRobotExternalAxisData axis in World.HasQuirk("axes_ignored") ? new TxRobotExternalAxisData[0] : value)
                {
                    Node device = Wrapper.NodeOf(axis.Device);
                    if ((object)axis.Joint == null || !drivers.ContainsValue(device)) throw new TxException("External component has thrown an exception.");
                    double joint = axis.JointValue / device.Unit;
                    Fields[drivers.First(driver => driver.Value == device).Key] = Math.Round(device.Jaw == null ? joint : device.OpeningAt(joint), 9);
                }
            }
        }
    }

    public abstract partial class Location
    {
        public TxRobotExternalAxisData[] RobotExternalAxesData
        {
            get { return Use().ExternalAxes; }
            set { Use("RobotExternalAxesData=").Write(() => Use().ExternalAxes = value); }
        }

        public TxRobotExternalAxisData[] RobotDepartureExternalAxesData
        {
            get { return Use().Departure; }
            set { Use("RobotDepartureExternalAxesData=").Write(() => Use().Departure = value); }
        }

        public TxRobotConfigurationData RobotConfigurationData
        {
            get { return Use().Fields.Get("joints") == null ? null : new TxRobotConfigurationData { Joints = Use().Fields.Numbers("joints") }; }
            set { Use("RobotConfigurationData=").Write(() => Use().Store("joints", value == null ? null : value.Joints)); }
        }

        public TxObjectList Commands
        {
            get
            {
                Node point = Use();
                return ListOf(point.Fields.List("commands").Cast<string>().Select((text, index) =>
                {
                    Node command = point.Hidden(text, text.StartsWith("# Drive ") ? "composite_command" : "command", point.Pose);
                    command.Fields["index"] = index;
                    return command;
                }));
            }
        }

        public void CreateCommand(TxRoboticCommandCreationData data)
        {
            Node point = Use();
            if (!World.HasQuirk("commands_ignored")) point.Write(() => point.Fields["commands"] = point.Fields.List("commands").Concat(new[] { data.Text }).ToList());
        }
    }
}

namespace Tecnomatix.Engineering
{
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

    public sealed partial class TxRoboticCommandCreationData : CreationData
    {
        public string Text { get; set; }
    }

    [Wraps("command")]
    public partial class TxRoboticCommand : Wrapper
    {
        public string Text { get { return Use().Name; } }
    }

    /// <summary>Here, one that begins with "# Drive ".</summary>
    [Wraps("composite_command")]
    public sealed partial class TxRoboticCompositeCommand : TxRoboticCommand { }

    public sealed partial class TxRobot
    {
        public TxRobotConfigurationData GetPoseConfiguration(TxPoseData pose)
        {
            Use();
            return new TxRobotConfigurationData { Joints = pose.In(Node.Degree).Select(joint => Math.Round(joint, 9)).ToArray() };
        }

        /// <summary>It solves for the current TCP from where the robot stands, as near as it can to the taught joints.</summary>
        public TxPoseData GetPoseAtLocation(ITxRoboticLocationOperation location)
        {
            Node robot = Use(), point = NodeOf(location);
            double[] taught = point.Fields.Numbers("joints");
            double[] flange = Matrix.Multiply(Matrix.Inverse(robot.Pose), Matrix.Multiply(point.Pose, Matrix.Multiply(Matrix.Inverse(robot.Tcp), robot.Flange)));
            return robot.Arm.Inverse(flange).Select(joints => joints.Zip(taught, (joint, near) => near + Math.IEEERemainder(joint - near, 360)).ToArray())
                .OrderBy(joints => joints.Zip(taught, (a, b) => Math.Abs(a - b)).Sum()).Select(joints => new TxPoseData(joints, Node.Degree)).FirstOrDefault();
        }
    }
}
