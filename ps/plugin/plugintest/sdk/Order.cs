using System.Collections.Generic;
using System.Linq;
using StandIn;
using Tecnomatix.Engineering;

namespace StandIn
{
    sealed partial class Node
    {
        /// <summary>Puts an operation after one of this one's, or with none at the end. With the quirk "paths_copy" a copy goes there; with "paths_replace" too, the original is gone.</summary>
        public void Insert(Node item, Node predecessor)
        {
            if (predecessor != null && predecessor.Parent != this) throw World.Breach("the predecessor is in another path");
            predecessor = predecessor ?? Children.LastOrDefault(child => child != item);
            if (!World.HasQuirk("paths_copy")) Write(() => item.Write(() => Place(item, predecessor)));
            else Place(AddCopy(item), predecessor);
            if (World.HasQuirk("paths_replace")) item.Delete();
        }

        public void Place(Node item, Node predecessor)
        {
            if (item == null) return;
            item.Leave();
            Children.Insert(predecessor == null ? 0 : Children.LastIndexOf(predecessor) + 1, item);
            item.Parent = this;
            if (Parent == null) item.Fields.Remove("parent");
            else item.Fields["parent"] = Id;
        }
    }

    static partial class World
    {
        /// <summary>The objects in the order of the file, but with the places of each parent's children filled in their present order.</summary>
        static IEnumerable<Node> InTreeOrder()
        {
            var met = new Dictionary<Node, int>();
            foreach (Node node in Nodes.Where(one => !one.Gone))
            {
                if (node.Parent == null || node.Link("parent") != node.Parent || node.Root != Operations)
                {
                    yield return node;
                    continue;
                }
                if (!met.ContainsKey(node.Parent)) met[node.Parent] = 0;
                yield return node.Parent.Children[met[node.Parent]++];
            }
        }
    }

    public abstract partial class Sequence
    {
        void ITxOrderedObjectCollection.AddObjectAfter(ITxObject item, ITxObject predecessor) { Use("AddObjectAfter").Insert(NodeOf(item), NodeOf(predecessor)); }

        /// <summary>With no predecessor the child becomes the first.</summary>
        public void MoveChildAfter(ITxObject child, ITxObject predecessor)
        {
            Node path = Use(), item = NodeOf(child);
            if (item.Parent != path || predecessor != null && NodeOf(predecessor).Parent != path) throw World.Breach("MoveChildAfter takes children");
            if (World.HasQuirk("order_ignored")) return;
            path.Write(() => item.Write(() => path.Place(item, NodeOf(predecessor))));
        }
    }
}

namespace Tecnomatix.Engineering
{
    public partial interface ITxOrderedObjectCollection
    {
        void AddObjectAfter(ITxObject item, ITxObject predecessor);
    }

    public sealed partial class TxOperationRoot
    {
        /// <summary>With the quirk "root_copies" it leaves the original where it is.</summary>
        public void AddObject(ITxObject item)
        {
            Node root = Use(), node = NodeOf(item);
            if (World.HasQuirk("root_copies")) root.AddCopy(node).Fields.Remove("parent");
            else node.Write(() => root.Place(node, root.Children.LastOrDefault()));
        }
    }
}
