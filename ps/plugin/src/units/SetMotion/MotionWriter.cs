using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Arms;
using TxAgent.Motions;

namespace TxAgent.SetMotion
{
    /// <summary>Gives a path point a motion. It writes only what differs, so a call that PS lacks costs only the changes that need it.</summary>
    public static class MotionWriter
    {
        const string CommandData = "TxRoboticCommandCreationData";

        /// <summary>For a point that an edit has just created.</summary>
        [Part("set_motion")]
        public static void SetNew(Study study, ITxObject point, object json)
        {
            var wanted = (Motion)Json.Convert(json, typeof(Motion));
            Write(study, point, wanted, true);
            if (!Motion.Of(study, point).Matches(wanted, true)) throw Fault.Failed(Words.NotAsAsked("name", point.Name));
        }

        /// <summary>
        /// Before any write: fails as unsupported unless PS has the calls to get to a motion and back, and gives false
        /// if it would lose a command. A new via has no point yet.
        /// </summary>
        public static bool Check(Study study, ITxObject path, ITxObject point, Motion now, Motion wanted)
        {
            Type type = point == null ? typeof(TxRoboticViaLocationOperation) : point.GetType();
            ParameterWriter.Check(study, type, path ?? point, point == null ? null : now, wanted);
            if (!Motion.AreAlike(now.Axes, wanted.Axes)) Unsure.Need(type, "set_" + Motion.ArrivalAxes, 1);
            if (!Motion.AreAlike(now.Departure, wanted.Departure)) Unsure.Need(type, "set_" + Motion.DepartureAxes, 1);
            if (!Motion.AreAlike(now.Joints, wanted.Joints)) Unsure.Need(type, "set_" + Motion.ConfigurationData, 1);
            if (now.Commands.SequenceEqual(wanted.Commands)) return true;
            if (now.Commands_Unknown) throw Unsure.Lacking(type.Name + ".Commands");
            Unsure.Need(type, "CreateCommand", 1);
            Unsure.Need(Unsure.Class(CommandData), "set_Text", 1);
            return point == null || Motion.CommandsOf(point).Skip(Kept(now, wanted)).All(Motion.IsPlainText);
        }

        /// <summary>The configuration comes last, since it is read with the tool and the external axes.</summary>
        public static void Write(Study study, ITxObject point, Motion wanted, bool isNew)
        {
            Motion now = Motion.Of(study, point);
            ParameterWriter.Write(study, point, now, wanted, isNew);
            if (!now.Commands.SequenceEqual(wanted.Commands)) WriteCommands(point, wanted.Commands, Kept(now, wanted));
            if (Trees.RootedAt(point.Collection) != null) return; // at the top of the tree it keeps what it had for its last robot
            if (!Motion.AreAlike(now.Axes, wanted.Axes) || !Motion.AreAlike(now.Departure, wanted.Departure)) WriteAxes(study, point, wanted);
            if (!Motion.AreAlike(Motion.Of(study, point).Joints, wanted.Joints)) WriteConfiguration(point, wanted.Joints);
        }

        static int Kept(Motion now, Motion wanted) { return now.Commands.Zip(wanted.Commands, (a, b) => a == b).TakeWhile(same => same).Count(); }

        static void WriteCommands(ITxObject point, string[] texts, int kept)
        {
            foreach (ITxObject command in Motion.CommandsOf(point).Skip(kept).Reverse()) command.Delete();
            foreach (string text in texts.Skip(kept))
            {
                object data = Activator.CreateInstance(Unsure.Class(CommandData));
                using (data as IDisposable)
                {
                    Unsure.Set(data, "Name", text);
                    Unsure.Set(data, "Text", text);
                    Unsure.Call(point, "CreateCommand", data);
                }
            }
        }

        // PS resets an axis that is left out, so both arrays are written whole.
        static void WriteAxes(Study study, ITxObject point, Motion wanted)
        {
            var departure = Unsure.Get(point, Motion.DepartureAxes) as Array;
            Unsure.Set(point, Motion.ArrivalAxes, DataOf(study, wanted.Axes));
            if (wanted.Departure.Length == 0 && (departure == null || departure.Length == 0)) return;
            var staying = wanted.Axes.Where(axis => !wanted.Departure.Any(other => other.Device == axis.Device && other.Joint == axis.Joint));
            Unsure.Set(point, Motion.DepartureAxes, DataOf(study, staying.Concat(wanted.Departure)));
        }

        static TxRobotExternalAxisData[] DataOf(Study study, IEnumerable<AxisValue> axes)
        {
            return (from axis in axes
                    let device = new Device(study.Get(new[] { axis.Device })[0])
                    select new TxRobotExternalAxisData { Device = (ITxDevice)device.Item, Joint = device.Joints[axis.Joint], JointValue = axis.Value }).ToArray();
        }

        static void WriteConfiguration(ITxObject point, double[] joints)
        {
            ITxRoboticOrderedCompoundOperation path = Arm.PathOf(point);
            TxRobotConfigurationData configuration = null;
            if (joints.Length > 0)
            {
                if (path == null) throw Fault.Failed(Words.NotAsAsked("name", point.Name));
                var arm = new Arm((ITxObject)path.Robot);
                configuration = arm.WithPose(joints, pose => arm.Robot.GetPoseConfiguration(pose));
            }
            Unsure.Set(point, Motion.ConfigurationData, configuration);
        }
    }
}
