using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Reorder
{
    /// <summary>Moves weld locations within and between paths. It never deletes one of the user's.</summary>
    public sealed class OrderEditor : Editor
    {
        readonly Dictionary<string, ITxObject> objects = new Dictionary<string, ITxObject>();
        readonly HashSet<string> tried = new HashSet<string>();

        [Part("edit:order")]
        public static Editor Make() { return new OrderEditor(); }

        public override Value Read(Edit edit)
        {
            foreach (var found in Study.Find(Holders(edit).Concat(Transfers(edit)).Where(id => !objects.ContainsKey(id)).ToList())) objects[found.Key] = found.Value;
            var lists = Holders(edit).Where(IsThere).Select(id => new Members { ID = id, IDs = ContentOf(objects[id]) }).ToList();
            lists.Add(new Members { IDs = Transfers(edit).Where(id => IsThere(id) && HolderOf(objects[id]) == null).ToArray() });
            return new Value { Lists = lists.ToArray() };
        }

        public override string Objection(Edit edit)
        {
            if (edit.Before.Lists.Concat(edit.After.Lists).Any(list => list.ID == null && list.IDs.Length > 0))
                Unsure.Need(Study.Document.OperationRoot.GetType(), "AddObject", 1); // also the way back from a failure
            edit.Culprit = Holders(edit).FirstOrDefault(id => !(objects[id] is ITxOrderedObjectCollection) || Unsure.IsLocked(objects[id]))
                ?? Transfers(edit).FirstOrDefault(id => !IsThere(id) || !(objects[id] is TxWeldLocationOperation) || Unsure.IsLocked(objects[id]));
            return edit.Culprit == null ? null : "locked";
        }

        // The way back moves only what was tried, and goes on past a weld that will not move.
        public override void Write(Edit edit, Value value)
        {
            bool back = value == edit.Before;
            if (!back) ContentOf(Study.Document.OperationRoot); // so that a copy at the top is known by being new
            var chosen = new HashSet<string>(Transfers(edit).Where(id => !back || tried.Contains(id)));
            foreach (Members list in value.Lists)
            {
                ITxObject predecessor = null;
                foreach (string id in list.IDs.Where(IsThere))
                {
                    if (chosen.Contains(id))
                    {
                        tried.Add(id);
                        string name = objects[id].Name;
                        try { Put(objects[id], list.ID, predecessor); }
                        catch (Exception e)
                        {
                            if (!back) throw Fault.Failed(Words.NotMoved("name", name, "cause", Fault.Describe(e)));
                            Log.Write(Fault.Describe(e));
                        }
                        if (!Study.IsOpen) return;
                    }
                    if (IsThere(id) && HolderOf(objects[id]) == list.ID) predecessor = objects[id];
                }
            }
        }

        void Put(ITxObject location, string holderID, ITxObject predecessor)
        {
            object holder = holderID == null ? (object)Study.Document.OperationRoot : objects[holderID];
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
                if (objects.ContainsKey(Study.IdOf(copy))) continue;
                var point = (ITxObject)pointOf(copy);
                bool ownPoint = point != null && Study.IdOf(point) != Study.IdOf(pointOf(original));
                copy.Delete();
                if (ownPoint && Unsure.Exists(point)) point.Delete();
            }
            throw Fault.Failed(Words.Copied());
        }

        /// <summary>The ids of what is directly inside. Those objects are known from then on.</summary>
        string[] ContentOf(object holder)
        {
            var ids = new List<string>();
            foreach (ITxObject child in Trees.Inside(holder, 1))
            {
                ids.Add(Study.IdOf(child));
                objects[ids.Last()] = child;
            }
            return ids.ToArray();
        }

        bool IsThere(string id) { return objects.ContainsKey(id) && Unsure.Exists(objects[id]); }

        /// <summary>The id of what an object is directly inside, or null at the top of the tree.</summary>
        string HolderOf(ITxObject item)
        {
            object parent = Trees.ParentOf(item);
            return Trees.RootedAt(parent) == null ? Study.IdOf(parent) : null;
        }

        static IEnumerable<string> Holders(Edit edit) { return edit.Before.Lists.Select(list => list.ID).Where(id => id != null); }

        static IEnumerable<string> Transfers(Edit edit) { return edit.Transfers.Select(transfer => transfer.ID); }
    }
}
