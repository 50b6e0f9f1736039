using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Arms
{
    /// <summary>A robot, for the units that read, solve and pose one. Use it within one turn of the UI thread.</summary>
    public sealed class Arm : Device
    {
        public readonly TxRobot Robot;

        public Arm(ITxObject item) : base(item)
        {
            Robot = item as TxRobot;
            if ((object)Robot == null) throw Fault.Unsupported(Words.NoArm("name", Name));
        }

        public static Arm WithJoints(Study study, string id)
        {
            var arm = new Arm(study.Get(new[] { id })[0]);
            if (arm.Joints.Count == 0) throw Fault.Unsupported(Words.NoArm("name", arm.Name));
            return arm;
        }

        public double[] Base { get { return Poses.Of(Robot); } }

        public double[] Flange { get { return Poses.Of((ITxObject)Robot.Toolframe ?? Robot); } }

        public double[] Tcp { get { return (object)Robot.TCPF == null ? Flange : Poses.Of(Robot.TCPF); } }

        public TxObjectList Tools { get { return Robot.MountedTools ?? new TxObjectList(); } }

        /// <summary>A world pose, relative to the flange.</summary>
        public double[] OnFlange(double[] world) { return Poses.From(Poses.Matrix(Flange).Inverse * Poses.Matrix(world)); }

        /// <summary>Whether the flange takes an object along. A frame that is merely inside the robot may be one of its controller's bases.</summary>
        public bool Carries(ITxObject item)
        {
            var onFlange = new HashSet<string>(Tools.Select(tool => tool.Id));
            ITxObject flange = Robot.Toolframe;
            if (flange != null) onFlange.UnionWith(Holders(flange).Take(1).Where(Trees.IsInnards).Concat(new[] { flange }).Select(link => link.Id));
            return onFlange.Contains(item.Id) || Holders(item).Any(holder => onFlange.Contains(holder.Id));
        }

        /// <summary>The robot's path that a point is in, or null.</summary>
        public static ITxRoboticOrderedCompoundOperation PathOf(ITxObject point)
        {
            for (var above = point.Collection as ITxObject; above is ITxOperation && Trees.RootedAt(above) == null; above = above.Collection as ITxObject)
            {
                var path = above as ITxRoboticOrderedCompoundOperation;
                if (path != null && path.Robot != null) return path;
            }
            return null;
        }

        /// <summary>Whether a list of external axes has any but a gun's. A servo gun is one on most welding robots, and moves no TCP.</summary>
        public static bool AnyButGuns(object axes)
        {
            return axes != null && ((IEnumerable)axes).Cast<object>().Any(axis => !(Unsure.Get(axis, "Device") is ITxGun));
        }

        /// <summary>What an object is attached to or else inside, what that is, and so on.</summary>
        public static IEnumerable<ITxObject> Holders(ITxObject item)
        {
            for (var met = new HashSet<string> { item.Id }; ; )
            {
                var placed = item as ITxLocatableObject;
                item = (placed == null ? null : placed.AttachmentParent as ITxObject) ?? item.Collection as ITxObject;
                if (item == null || Trees.RootedAt(item) != null || !met.Add(item.Id)) yield break;
                yield return item;
            }
        }
    }
}
