using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    sealed partial class Node
    {
        /// <summary>Counts the reloads of a component. Each ends the life of its wrappers.</summary>
        public int Reloads;

        public bool IsDetailed;

        public bool IsUnited { get { return true.Equals(Fields.Get("united")) && !IsDetailed; } }

        public bool IsBlanked { get { return true.Equals(Fields.Get("blanked")); } }

        /// <summary>The instances of its component, which are loaded together.</summary>
        public Node[] Instances
        {
            get { return World.Nodes.Where(node => node == this || Fields.Get("library") != null && node.Fields.Text("library") == Fields.Text("library")).ToArray(); }
        }
    }

    public abstract partial class Placed : ITxStorable, ITxDisplayableObject
    {
        TxStorage ITxStorable.StorageObject
        {
            get
            {
                Node node = Use("StorageObject");
                string model = node.Fields.Text("model");
                return new TxLibraryStorage(node) { FullPath = node.Fields.Text("library") ?? (model == null ? null : @"D:\Library\" + model + ".cojt") };
            }
        }

        public TxRepresentationType RepresentationType { get { return Use().IsUnited ? TxRepresentationType.United : TxRepresentationType.Detailed; } }

        public bool IsOpenForModeling { get { return !Use().IsClosed; } }

        TxDisplayableObjectVisibility ITxDisplayableObject.Visibility
        {
            get { return Use("Visibility").IsBlanked ? TxDisplayableObjectVisibility.None : TxDisplayableObjectVisibility.All; }
        }

        void ITxDisplayableObject.Blank() { Use("Blank").Fields["blanked"] = true; }
    }
}

namespace Tecnomatix.Engineering
{
    public enum TxRepresentationType { United = 89, Detailed = 97 }

    public enum TxRepresentationLevel { United = 101, Detailed = 103 }

    public enum TxDisplayableObjectVisibility { None = 107, All = 109 }

    public partial interface ITxStorable
    {
        TxStorage StorageObject { get; }
    }

    public partial interface ITxDisplayableObject
    {
        TxDisplayableObjectVisibility Visibility { get; }
        void Blank();
    }

    public sealed partial class TxPartAppearance
    {
        /// <summary>An appearance with an "origin" shows that part's geometry, and has none of its own.</summary>
        public object OriginPart { get { return Use().Link("origin") == null ? null : new { EngineeringRepresentation = For(Use().Link("origin")) }; } }
    }

    public abstract partial class TxStorage { }

    public sealed partial class TxLibraryStorage : TxStorage
    {
        readonly Node node;

        internal TxLibraryStorage(Node node) { this.node = node; }

        public string FullPath { get; internal set; }

        /// <summary>It shows what was hidden.</summary>
        public void Reload(TxRepresentationLevel level)
        {
            World.Enter();
            if (World.OpenUndoGroups > 0) throw World.Breach("a component was reloaded inside an undo group");
            if (!true.Equals(node.Fields.Get("united"))) throw World.Breach(node.Name + " was reloaded, and had not been United");
            foreach (Node instance in node.Instances)
            {
                instance.IsDetailed = level == TxRepresentationLevel.Detailed;
                instance.Fields.Remove("blanked");
                instance.Reloads++;
            }
        }
    }
}
