using System;
using System.Collections.Generic;
using System.Linq;

namespace StandIn
{
    /// <summary>The one joint of a jaw, a turntable or a rail. Its values are in degrees or mm.</summary>
    sealed partial class Node
    {
        double travelled;

        /// <summary>Of a robot: the device that it rides on, which the cell file does not list.</summary>
        public Node Rail;

        public Dictionary<string, object> Jaw { get { return (Dictionary<string, object>)Fields.Get("jaw"); } }

        Dictionary<string, object> Drive { get { return Jaw ?? (Dictionary<string, object>)(Fields.Get("turntable") ?? Fields.Get("slide")); } }

        public bool Slides { get { return Fields.Get("slide") != null || Jaw != null && Jaw.Get("pivot") == null; } }

        /// <summary>The radians or mm in one of its joints' units.</summary>
        public double Unit { get { return Slides ? 1 : Degree; } }

        double[] DriveJoints { get { return Drive == null ? new double[0] : new[] { travelled }; } }

        public double[] LimitsOf(int joint)
        {
            if (Arm != null) return new[] { Arm.Min[joint], Arm.Max[joint] };
            return Jaw == null ? Drive.Numbers("range") : new[] { 0, JawValue(Convert.ToDouble(Jaw["stroke"])) };
        }

        /// <summary>From the pivot of a gun's jaw to its tip, or 0.</summary>
        double Lever
        {
            get
            {
                if (Type != "gun" || Slides) return 0;
                double[] way = Way, tcp = Matrix.Multiply(Matrix.Inverse(Pose), Tcp), arm = Jaw.Numbers("pivot").Select((x, i) => tcp[4 * i + 3] - x).ToArray();
                return Math.Sqrt(arm.Sum(x => x * x) - Math.Pow(arm.Zip(way, (a, b) => a * b).Sum(), 2));
            }
        }

        public double JawValue(double opening) { return Lever == 0 ? opening : 2 * Math.Asin(opening / 2 / Lever) / Degree; }

        public double OpeningAt(double value) { return Lever == 0 ? value : 2 * Lever * Math.Sin(value * Degree / 2); }

        /// <summary>The joint's direction, in the object's frame. The file gives that of a rail or a turntable in the world.</summary>
        double[] Way
        {
            get
            {
                double[] axis = Drive.Numbers("axis"), into = Jaw == null ? Matrix.Inverse(Matrix.At(Fields)) : Matrix.Identity;
                double length = Math.Sqrt(axis.Sum(x => x * x));
                return new[] { 0, 4, 8 }.Select(row => (into[row] * axis[0] + into[row + 1] * axis[1] + into[row + 2] * axis[2]) / length).ToArray();
            }
        }

        /// <summary>How far the moving link is from where it was drawn, in the object's frame.</summary>
        double[] Travel
        {
            get { return Slides ? Matrix.Shift(Way, travelled) : Matrix.TurnAbout(Way, Jaw == null ? new double[3] : Jaw.Numbers("pivot"), travelled); }
        }

        void JogDrive(double value)
        {
            double[] before = Matrix.Inverse(Matrix.Multiply(Pose, Travel));
            travelled = value;
            if (Jaw != null) return;
            var met = new HashSet<Node> { this };
            foreach (Node rider in Carried.Concat(Children.Where(child => child.Owner == child))) rider.Shift(Matrix.Multiply(Matrix.Multiply(Pose, Travel), before), met);
        }

        /// <summary>The devices that a robot drives: its rail, its turntable, and the guns that it carries or that its paths use.</summary>
        public IEnumerable<Node> Driven
        {
            get
            {
                var used = World.Nodes.Where(path => path.Type == "operation" && !path.Gone && path.Link("robot") == this).Select(path => path.Link("gun"));
                return new[] { Rail, Link("positioner") }.Concat(Guns).Concat(used).Where(device => device != null).Distinct();
            }
        }

        /// <summary>Puts a robot's rail beside it in the tree. The robot is attached to that, as in PS.</summary>
        public void AddRail()
        {
            Rail = Make(Id + "/rail", Name + "_Rail", "device");
            Rail.Fields["slide"] = Fields["rail"];
            Rail.Fields["attached_to"] = Fields.Get("attached_to");
            Matrix.Save(Pose, Rail.Fields);
            Rail.Pose = Pose;
            Rail.Fields["box"] = new[] { -100, -100, -2, 100, 100, -1 };
            Parent.Adopt(Rail);
            Rail.AddSolids();
            World.ById[Rail.Id] = Rail;
            World.Named(Rail.Name).Add(Rail);
            if (Rail.Carrier != null) Rail.Carrier.Carried.Add(Rail);
        }

        [OnLoad]
        static void LoadJaws()
        {
            foreach (Node node in World.Nodes.Where(one => one.Jaw != null)) node.travelled = node.JawValue(Convert.ToDouble(node.Fields.Get("opening")));
        }
    }
}
