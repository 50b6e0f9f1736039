using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Tecnomatix.Engineering;

namespace StandIn
{
    /// <summary>Marks the SDK class for a type of the cell file. For a group, the type of its tree's root comes first.</summary>
    [AttributeUsage(AttributeTargets.Class, AllowMultiple = true, Inherited = false)]
    sealed class WrapsAttribute : Attribute
    {
        public readonly string Type;

        public WrapsAttribute(string type) { Type = type; }
    }

    /// <summary>
    /// The base of the SDK's objects. The real base classes are unknown, so these implement
    /// their interfaces explicitly: the plugin can reach nothing through them.
    /// </summary>
    public abstract partial class Wrapper : ITxObject
    {
        static readonly Dictionary<string, Wrapper> blanks = typeof(Wrapper).Assembly.GetTypes()
            .SelectMany(type => type.GetCustomAttributes<WrapsAttribute>().Select(wraps => new { wraps.Type, Class = type }))
            .ToDictionary(pair => pair.Type, pair => (Wrapper)Activator.CreateInstance(pair.Class, true));

        Node node;
        int reloads;

        /// <summary>A new wrapper each time, so that references say nothing of identity.</summary>
        internal static Wrapper For(Node node)
        {
            if (node == null) return null;
            var wrapper = (Wrapper)blanks[node.Type == "group" ? node.Root.Type + " group" : node.Type].MemberwiseClone();
            wrapper.node = node;
            wrapper.reloads = node.Reloads;
            return wrapper;
        }

        internal static TxObjectList ListOf(IEnumerable<Node> nodes)
        {
            var list = new TxObjectList();
            foreach (Node node in nodes)
                if (!node.Gone) list.Add(For(node));
            return list;
        }

        /// <summary>The node, for a member of the SDK. It throws as PS does: off the UI thread, and for a deleted object.</summary>
        internal Node Use([CallerMemberName] string member = null)
        {
            World.Enter(member);
            if (node.Gone || node.Reloads != reloads) throw new TxInvalidObjectException();
            return node;
        }

        string ITxObject.Id { get { return Use("Id").Id; } }

        string ITxObject.Name
        {
            get { return Use("Name").Name; }
            set { Use("Name=").Write(() => node.Name = value); }
        }

        ITxObjectCollection ITxObject.Collection { get { return For(Use("Collection").Parent) as ITxObjectCollection; } }

        bool ITxObject.CanBeDeleted { get { return !Use("CanBeDeleted").Locked; } }

        bool ITxObject.CanBeRenamed { get { return !Use("CanBeRenamed").Locked; } }

        void ITxObject.Delete() { Use("Delete").Write(World.HasQuirk("deletions_ignored") ? () => { } : (Action)node.Delete); }

        bool ITxObject.IsValid()
        {
            World.Enter("IsValid");
            return !node.Gone;
        }
    }

    /// <summary>An object that can hold others.</summary>
    public abstract partial class Container : Wrapper, ITxObjectCollection
    {
        int ITxObjectCollection.Count { get { return Use("Count").Children.Count; } }

        // Only GetChildAt is known to keep the order of a path, so this does not.
        TxObjectList ITxObjectCollection.GetDirectDescendants(ITxTypeFilter filter)
        {
            Node parent = Use("GetDirectDescendants");
            IEnumerable<Node> children = parent.Children.Where(child => child.Type != "solid" || !parent.Owner.IsUnited);
            if (filter == null) throw new NullReferenceException();
            return ListOf(this is ITxOrderedObjectCollection ? children.Reverse() : children);
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxObject
    {
        string Id { get; }
        string Name { get; set; }
        ITxObjectCollection Collection { get; }
        bool CanBeDeleted { get; }
        bool CanBeRenamed { get; }
        void Delete();
        bool IsValid();
    }

    public partial interface ITxObjectCollection
    {
        int Count { get; }
        TxObjectList GetDirectDescendants(ITxTypeFilter filter);
    }

    public partial interface ITxTypeFilter { }

    public partial class TxNoTypeFilter : ITxTypeFilter { }

    public partial class TxObjectList<T> : System.Collections.ObjectModel.Collection<T> { }

    public partial class TxObjectList : TxObjectList<ITxObject> { }

    public partial class TxException : Exception
    {
        internal TxException(string message) : base(message) { }
    }

    public partial class TxInvalidObjectException : TxException
    {
        internal TxInvalidObjectException() : base("The object is not valid.") { }
    }
}
