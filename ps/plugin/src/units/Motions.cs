using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text.RegularExpressions;
using Tecnomatix.Engineering;
using TxAgent.Arms;

namespace TxAgent.Motions
{
    /// <summary>How a path point is moved to. What is null is not stored on it, or cannot be read.</summary>
    public sealed class Motion
    {
        public const string TypeParameter = "RRS_MOTION_TYPE", ZoneParameter = "RRS_ZONE_NAME";
        public const string ArrivalAxes = "RobotExternalAxesData", DepartureAxes = "RobotDepartureExternalAxesData";

        public string Type;
        public double? Speed, Blend;
        public double[] Joints;
        public AxisValue[] Axes = { }, Departure = { };
        public string[] Commands = { };
        public bool Commands_Unknown;

        public static string SpeedParameter(string type) { return type == "linear" ? "RRS_CARTESIAN_POSITION_SPEED" : "RRS_JOINT_SPEED"; }

        [Operation("motions", Runs = Runs.InSlices)]
        public static IEnumerable Read(Job job, Objects wanted)
        {
            var found = new Dictionary<string, ITxObject>();
            foreach (object step in job.Study.FindInSlices(wanted.IDs, found)) yield return step;
            var points = new List<Map>();
            foreach (string id in wanted.IDs)
            {
                if (!found.ContainsKey(id)) throw Fault.Missing(id);
                points.Add((found[id] is ITxRoboticLocationOperation ? Of(job.Study, found[id]) : new Motion()).ToMap().With("id", id));
                yield return null;
            }
            job.Result = new Map().With("points", points);
        }

        public static Motion Of(Study study, ITxObject point)
        {
            var motion = new Motion { Blend = BlendOf(Parameter(point, ZoneParameter) as string), Joints = Unsure.OrNull(() => TaughtJoints(point)) };
            object kind = Parameter(point, TypeParameter);
            if (kind != null) motion.Type = 1.Equals(kind) ? "joint" : 2.Equals(kind) ? "linear" : "other";
            if (motion.Type == "joint" || motion.Type == "linear") motion.Speed = Positive(Parameter(point, SpeedParameter(motion.Type)));

            Unsure.Need(point.GetType(), "get_" + ArrivalAxes, 0); // a point on a rail would be taken where the robot now stands
            motion.Axes = AxesOf(study, point, ArrivalAxes);
            motion.Departure = AxesOf(study, point, DepartureAxes).Where(leaving => !motion.Axes.Any(arriving => AreAlike(arriving, leaving))).ToArray();

            string[] commands = Unsure.OrNull(() => TextsOf(CommandsOf(point)));
            motion.Commands = commands ?? new string[0];
            motion.Commands_Unknown = commands == null;
            return motion;
        }

        public static object Parameter(ITxObject point, string name) { return Unsure.Get(((ITxRoboticLocationOperation)point).GetParameter(name), "Value"); }

        static double? Positive(object value)
        {
            double number = value is double || value is int ? Convert.ToDouble(value, CultureInfo.InvariantCulture) : 0;
            return number > 0 && !double.IsInfinity(number) ? number : (double?)null;
        }

        // Only a stop and ABB's zones from z1 up are known in mm. FANUC's CNT and KUKA's C_PTP are not lengths.
        static double? BlendOf(string zone)
        {
            if (string.Equals(zone, "fine", StringComparison.OrdinalIgnoreCase)) return 0;
            Match size = Regex.Match(zone ?? "", "^z([1-9][0-9]{0,3})$");
            return size.Success ? double.Parse(size.Groups[1].Value, CultureInfo.InvariantCulture) : (double?)null;
        }

        static double[] TaughtJoints(ITxObject point)
        {
            ITxRoboticOrderedCompoundOperation path = Arm.PathOf(point);
            if (path == null || Unsure.Get(point, "RobotConfigurationData") == null) return null;
            var arm = new Arm((ITxObject)path.Robot);
            using (TxPoseData pose = arm.Robot.GetPoseAtLocation((ITxRoboticLocationOperation)point))
                return pose == null ? null : arm.Fitting(pose.JointValues.Cast<double>().Take(arm.Joints.Count).ToArray());
        }

        /// <summary>Sorted, since their order varies from point to point.</summary>
        static AxisValue[] AxesOf(Study study, ITxObject point, string property)
        {
            var axes = new List<AxisValue>();
            foreach (TxRobotExternalAxisData data in Unsure.Get(point, property) as IEnumerable ?? new object[0])
            {
                AxisValue named = AxisValue.Of(study, data);
                if (named == null) continue;
                named.Value = data.JointValue;
                axes.Add(named);
            }
            return axes.OrderBy(axis => axis.Device, StringComparer.Ordinal).ThenBy(axis => axis.Joint).ToArray();
        }

        public static bool AreAlike(AxisValue a, AxisValue b) { return a.Device == b.Device && a.Joint == b.Joint && Math.Abs(a.Value - b.Value) <= Device.JointTolerance; }

        /// <summary>Null if they cannot be listed.</summary>
        public static List<ITxObject> CommandsOf(ITxObject point)
        {
            var commands = Unsure.Get(point, "Commands") as IEnumerable;
            return commands == null ? null : Unsure.Objects(commands).ToList();
        }

        static string[] TextsOf(List<ITxObject> commands)
        {
            return commands == null ? null : commands.Select(command => Unsure.Get(command, "Text") as string ?? command.Name).ToArray();
        }

        public Map ToMap()
        {
            return new Map().With("type", Type).With("speed", Speed).With("blend", Blend).With("joints", Joints)
                .With("axes", Axes.Select(axis => axis.ToMap()).ToList()).With("departure", Departure.Select(axis => axis.ToMap()).ToList())
                .With("commands", Commands).With("commands_unknown", Commands_Unknown);
        }
    }
}
