using System;
using System.Collections.Generic;
using System.Linq;
using System.Windows.Forms;

namespace StandIn
{
    /// <summary>What a robot and its guns have beyond a place.</summary>
    sealed partial class Node
    {
        public const double Degree = Math.PI / 180;

        static Control messages;

        public readonly List<Node> SystemFrames = new List<Node>(0);

        /// <summary>For tests: the robot ignores new joint values.</summary>
        public bool Jammed;

        /// <summary>For tests: the robot's solver and axes work in the frame of its base.</summary>
        public bool ThinksLocally;

        double[] jointsBeforeTurn;

        public Kinematics Arm { get { return Kinematics.Of(Fields.Text("model")); } }

        /// <summary>In degrees or mm.</summary>
        public double[] Joints { get { return Arm == null ? DriveJoints : Fields.Get("joints") == null ? Arm.Rest : Fields.Numbers("joints"); } }

        public double[] Flange { get { return Arm == null ? Pose : Matrix.Multiply(Pose, Arm.Link(Joints, 5)); } }

        public IEnumerable<Node> Guns { get { return Carried.Where(node => !node.Gone && node.IsMounted && node.Link("robot") == this); } }

        public bool IsMounted { get { return (Type == "gun" || Type == "gripper" || Type == "tool") && Link("robot") != null; } }

        /// <summary>Of a gun or a robot.</summary>
        public double[] Tcp
        {
            get
            {
                if (Type == "robot") return Guns.Select(gun => gun.Tcp).FirstOrDefault() ?? Flange;
                return Matrix.Multiply(Pose, Matrix.At((Dictionary<string, object>)Fields.Get("tcp") ?? new Dictionary<string, object>()));
            }
        }

        /// <summary>The link that has a device's geometry, and on which hangs what it carries.</summary>
        public Node Body { get { return Children.Find(child => child.Type == "link") ?? this; } }

        /// <summary>An object that belongs to this one, and is in no listing.</summary>
        public Node Hidden(string name, string type, double[] pose)
        {
            Node node = Make(Id + "," + name, name, type);
            node.Parent = this;
            node.Pose = pose;
            return node;
        }

        public Node Joint(int index) { return Hidden("J" + (index + 1), "joint", Pose); }

        /// <summary>The device that "external_axes" stands for, of which nothing more is known.</summary>
        public IEnumerable<Node> UnknownAxes { get { return true.Equals(Fields.Get("external_axes")) ? new[] { Hidden("rail", "device", Pose) } : new Node[0]; } }

        /// <summary>Stops each joint at its limit without a word.</summary>
        public void Jog(double[] joints)
        {
            if (Jammed) return;
            if (World.OpenUndoGroups == 0) ExpectBack();
            double[] reached = joints.Select((joint, i) => Math.Max(LimitsOf(i)[0], Math.Min(joint, LimitsOf(i)[1]))).ToArray();
            if (Arm == null)
            {
                JogDrive(reached[0]);
                return;
            }
            double[] fromFlange = Matrix.Inverse(Flange);
            Fields["joints"] = reached;
            var met = new HashSet<Node>();
            foreach (Node gun in Guns) gun.Shift(Matrix.Multiply(Flange, fromFlange), met);
        }

        // Outside an undo group a device may be moved only until PS next has its UI thread.
        void ExpectBack()
        {
            if (jointsBeforeTurn != null) return;
            jointsBeforeTurn = Joints;
            GC.KeepAlive((messages = messages ?? new Control()).Handle);
            messages.BeginInvoke(new Action(() =>
            {
                if (!Jammed && Joints.Zip(jointsBeforeTurn, (now, before) => Math.Abs(now - before)).Max() > 1e-9) World.Breach(Name + " was left moved");
                jointsBeforeTurn = null;
            }));
        }

        void SaveRobot(Dictionary<string, object> fields)
        {
            if (Link("tool_frame") == null) fields.Remove("tool_frame");
            if (SystemFrames.Count > 0) fields["system_frames"] = SystemFrames.Select(frame => frame.SavedAsSystemFrame()).ToList();
        }

        Dictionary<string, object> SavedAsSystemFrame()
        {
            var fields = new Dictionary<string, object> { { "name", Name } };
            Matrix.Save(Pose, fields);
            if (Link("attached_to") != null) fields["attached_to"] = Link("attached_to").Id;
            return fields;
        }

        [OnLoad]
        static void LoadRobots()
        {
            foreach (Node node in World.Nodes)
            {
                foreach (Dictionary<string, object> frame in node.Fields.List("system_frames"))
                {
                    node.SystemFrames.Add(node.Hidden(frame.Text("name"), "frame", Matrix.At(frame)));
                    node.SystemFrames.Last().Fields["attached_to"] = frame.Get("attached_to");
                }
                node.Carried.AddRange(node.SystemFrames);
                if (node.IsMounted && node.Pose.SequenceEqual(Matrix.Identity)) node.Pose = node.Link("robot").Flange;
            }
        }
    }
}
