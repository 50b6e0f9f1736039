using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    sealed partial class Node
    {
        public double[] Pose;
        public bool Moved;
        public readonly List<Node> Carried = new List<Node>(0);

        public Node Carrier { get { return Rail ?? Link("attached_to") ?? (IsMounted ? Link("robot") : null); } }

        /// <summary>Takes along what is inside or attached, each once.</summary>
        public void Move(double[] to)
        {
            Shift(Matrix.Multiply(to, Matrix.Inverse(Pose)), new HashSet<Node>());
            Pose = (double[])to.Clone();
        }

        void Shift(double[] by, HashSet<Node> met)
        {
            if (!met.Add(this)) return;
            Pose = Matrix.Multiply(by, Pose);
            Moved = true;
            foreach (Node follower in Children.Concat(Carried)) follower.Shift(by, met);
        }

        [OnLoad]
        static void LoadCarriers()
        {
            foreach (Node node in World.Nodes.Where(one => one.Carrier != null)) node.Carrier.Carried.Add(node);
        }
    }

    /// <summary>An object with a place.</summary>
    public abstract partial class Placed : Container, ITxLocatableObject
    {
        TxTransformation ITxLocatableObject.AbsoluteLocation
        {
            get { return new TxTransformation(Use("AbsoluteLocation").WorldPose); }
            set
            {
                Node node = Use("AbsoluteLocation=");
                if (!World.HasQuirk("moves_ignored")) node.Write(() => node.Move(value.Values));
            }
        }

        // What a device carries hangs on one of its links.
        ITxLocatableObject ITxLocatableObject.AttachmentParent
        {
            get
            {
                Node carrier = Use("AttachmentParent").Carrier;
                return carrier == null ? null : (ITxLocatableObject)For(carrier.Body);
            }
        }

        TxObjectList ITxLocatableObject.GetDirectAttachmentDescendants(ITxTypeFilter filter)
        {
            Node node = Use("GetDirectAttachmentDescendants"), owner = node.Type == "link" ? node.Parent : node;
            return ListOf(owner.Carried.Where(follower => owner.Body == node));
        }

        bool ITxLocatableObject.CanLocate() { return !Use("CanLocate").Locked; }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxLocatableObject
    {
        TxTransformation AbsoluteLocation { get; set; }
        ITxLocatableObject AttachmentParent { get; }
        TxObjectList GetDirectAttachmentDescendants(ITxTypeFilter filter);
        bool CanLocate();
    }

    /// <summary>Always a copy: editing one moves nothing.</summary>
    public partial class TxTransformation
    {
        internal readonly double[] Values;

        public TxTransformation() { Values = Matrix.Identity; }

        internal TxTransformation(double[] values) { Values = (double[])values.Clone(); }

        public double this[int row, int column]
        {
            get { return Values[4 * row + column]; }
            set { Values[4 * row + column] = value; }
        }
    }

    public partial class TxVector
    {
        public TxVector(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public double X { get; set; }
        public double Y { get; set; }
        public double Z { get; set; }
    }

    public sealed partial class TxDocument
    {
        public TxTransformation WorkingFrame
        {
            get
            {
                World.Enter();
                return new TxTransformation(Matrix.At((Dictionary<string, object>)World.Cell.Get("working_frame") ?? new Dictionary<string, object>()));
            }
        }
    }
}
