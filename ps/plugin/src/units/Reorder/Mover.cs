using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Reorder
{
    /// <summary>An Editor that moves points within and between paths.</summary>
    public abstract class Mover : Editor
    {
        /// <summary>By id. A weld in a holder that is not among them is taken for a copy that PS has just made.</summary>
        protected readonly Dictionary<string, ITxObject> Known = new Dictionary<string, ITxObject>();

        protected void LookUp(IEnumerable<string> ids)
        {
            foreach (var found in Study.Find(ids.Where(id => id != null && !Known.ContainsKey(id)).ToList())) Known[found.Key] = found.Value;
        }

        /// <summary>Puts an object after another in a holder, or with none first. With no holder it goes to the top of the tree.</summary>
        protected void Put(ITxObject location, string holderID, ITxObject predecessor)
        {
            object holder = holderID == null ? (object)Study.Document.OperationRoot : Known[holderID];
            bool within = HolderOf(location) == holderID;
            if (within && holderID == null) return;
            var content = (ITxObjectCollection)holder;
            int count = content.Count;
            try
            {
                if (holderID == null) Unsure.Call(holder, "AddObject", location);
                else if (within) Unsure.Call(holder, "MoveChildAfter", location, predecessor);
                else ((ITxOrderedObjectCollection)holder).AddObjectAfter(location, predecessor);
            }
            finally
            {
                if (content.Count > count && Unsure.Exists(location) && (within || HolderOf(location) != holderID)) RemoveCopy(location, holder);
            }
            if (!Unsure.Exists(location))
            {
                ContentOf(holder); // what took its place is the user's now, and no copy
                throw Fault.Failed(Words.Replaced());
            }
            // Only MoveChildAfter is known to take no predecessor for the front.
            bool arrived = !within && holderID != null && HolderOf(location) == holderID;
            if (arrived && predecessor == null && Trees.Children(holder).First().Id != location.Id) Unsure.Call(holder, "MoveChildAfter", location, null);
        }

        // To keep the copy instead would lose the id by which earlier changes know the weld, and
        // whatever PS does not copy.
        void RemoveCopy(ITxObject original, object holder)
        {
            var pointOf = Units.Part<Func<ITxObject, object>>("weld_point");
            foreach (ITxObject copy in Trees.Inside(holder, 1).Where(child => child is TxWeldLocationOperation).ToList())
            {
                if (Known.ContainsKey(Study.IdOf(copy))) continue;
                var point = (ITxObject)pointOf(copy);
                bool ownPoint = point != null && Study.IdOf(point) != Study.IdOf(pointOf(original));
                copy.Delete();
                if (ownPoint && Unsure.Exists(point)) point.Delete();
            }
            throw Fault.Failed(Words.Copied());
        }

        /// <summary>The ids of what is directly inside. Those objects are known from then on.</summary>
        protected string[] ContentOf(object holder)
        {
            var ids = new List<string>();
            foreach (ITxObject child in Trees.Inside(holder, 1))
            {
                ids.Add(Study.IdOf(child));
                Known[ids.Last()] = child;
            }
            return ids.ToArray();
        }

        protected bool IsThere(string id) { return id != null && Known.ContainsKey(id) && Unsure.Exists(Known[id]); }

        /// <summary>The id of what an object is directly inside, or null at the top of the tree.</summary>
        protected virtual string HolderOf(ITxObject item)
        {
            object parent = Trees.ParentOf(item);
            return Trees.RootedAt(parent) == null ? Study.IdOf(parent) : null;
        }
    }
}
