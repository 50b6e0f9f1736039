using System;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    static partial class World
    {
        /// <summary>Whether the cell's "quirks" name one of the ways in which PS may behave otherwise.</summary>
        public static bool HasQuirk(string name) { return Cell.List("quirks").Contains(name); }
    }

    sealed partial class Node
    {
        /// <summary>Creates an object at the end of this one, unless its "locked" or "fault" forbid it.</summary>
        public Node Add(string type, string name)
        {
            Node child = null;
            Write(() => child = World.Create(type, name, this));
            if (child != null && Parent != null) child.Fields["parent"] = Id;
            return child;
        }

        /// <summary>Takes in a new object: as a copy that leaves the original, or with the quirk "adding_moves" as itself.</summary>
        public void TakeIn(Node original)
        {
            if (World.HasQuirk("adding_moves"))
            {
                Write(() =>
                {
                    original.Leave();
                    Adopt(original);
                    original.Fields["parent"] = Id;
                });
                return;
            }
            AddCopy(original);
        }

        public Node AddCopy(Node original)
        {
            Node copy = Add(original.Type, original.Name);
            if (copy == null) return null;
            foreach (var field in original.Fields.Where(one => !copy.Fields.ContainsKey(one.Key))) copy.Fields[field.Key] = field.Value;
            copy.Move(original.Pose);
            if (copy.Link("weld_point") != null) copy.Link("weld_point").Locations.Add(copy);
            return copy;
        }
    }

    /// <summary>The base of the SDK's creation data.</summary>
    public abstract class CreationData : IDisposable
    {
        public string Name { get; set; }

        public void Dispose() { }
    }

    public abstract partial class Wrapper
    {
        bool ITxObject.CanBeModified { get { return Use("CanBeModified").IsModifiable; } }

        internal static Node NodeOf(object item) { return item == null ? null : ((Wrapper)item).Use(); }
    }

    public abstract partial class Container
    {
        bool ITxObjectCollection.CanPasteList(TxObjectList items) { return !Use("CanPasteList").Locked && !World.HasQuirk("no_pasting"); }

        // A copy gets a name of its own.
        TxObjectList ITxObjectCollection.Paste(TxObjectList items)
        {
            Node parent = Use("Paste");
            var copies = items.Select(item => parent.AddCopy(NodeOf(item))).Where(copy => copy != null).ToList();
            foreach (Node copy in copies) copy.Name += "_1";
            return ListOf(copies);
        }
    }

    public abstract partial class Sequence
    {
        internal Node AtEnd(string member, object predecessor)
        {
            Node path = Use(member);
            if (NodeOf(predecessor) != path.Children.LastOrDefault()) throw World.Breach("the stand-in creates vias only at the end of a path");
            return path;
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxObject
    {
        bool CanBeModified { get; }
    }

    public partial interface ITxObjectCollection
    {
        bool CanPasteList(TxObjectList items);
        TxObjectList Paste(TxObjectList items);
    }

    public partial class TxNotImplementedException : TxException
    {
        internal TxNotImplementedException() : base("Not implemented.") { }
    }

    public sealed partial class TxCompoundResource
    {
        /// <summary>What it adds is nested for the SDK, and stays at the top of PS's Object Tree.</summary>
        public void AddObject(ITxObject item)
        {
            Node group = Use();
            int count = group.Children.Count;
            group.TakeIn(NodeOf(item));
            foreach (Node added in group.Children.Skip(count)) added.Fields["shown_flat"] = true;
        }
    }

    public sealed partial class TxWeldOperationCreationData : CreationData
    {
        public TxWeldOperationCreationData(string name) { Name = name; }

        public ITxRobot Robot { get; set; }
        public ITxGun Gun { get; set; }

        internal TxWeldOperation CreateIn(Node parent)
        {
            Node path = parent.Add("operation", Name);
            if (path != null && Robot != null) path.Fields["robot"] = Wrapper.NodeOf(Robot).Id;
            if (path != null && Gun != null) path.Fields["gun"] = Wrapper.NodeOf(Gun).Id;
            return (TxWeldOperation)Wrapper.For(path);
        }
    }

    public sealed partial class TxOperationRoot
    {
        public TxWeldOperation CreateWeldOperation(TxWeldOperationCreationData data) { return data.CreateIn(Use()); }
    }

    public sealed partial class TxCompoundOperation
    {
        public TxWeldOperation CreateWeldOperation(TxWeldOperationCreationData data) { return data.CreateIn(Use()); }
    }

    public sealed partial class TxRoboticViaLocationOperationCreationData : CreationData
    {
        public TxTransformation AbsoluteLocation { get; set; }
    }

    public sealed partial class TxWeldOperation
    {
        // Where it goes in a path that has points is not known.
        public TxRoboticViaLocationOperation CreateRoboticViaLocationOperation(TxRoboticViaLocationOperationCreationData data)
        {
            return CreateRoboticViaLocationOperationAfter(data, null);
        }

        public TxRoboticViaLocationOperation CreateRoboticViaLocationOperationAfter(TxRoboticViaLocationOperationCreationData data, ITxOperation predecessor)
        {
            Node via = AtEnd("CreateRoboticViaLocationOperationAfter", predecessor).Add("via", data.Name);
            if (via != null) via.Move(data.AbsoluteLocation.Values);
            return (TxRoboticViaLocationOperation)For(via);
        }
    }
}
