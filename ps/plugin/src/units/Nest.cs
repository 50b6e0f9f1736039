using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Nest
{
    public static class Nesting
    {
        /// <summary>
        /// Moves a new object from the top of its tree to the end of a parent. PS may make a copy
        /// instead, which then becomes the edit's Target in place of the original.
        /// </summary>
        [Part("nest")]
        public static void Into(Edit edit, ITxObject parent)
        {
            string id = edit.Target.Id;
            var path = parent as ITxOrderedObjectCollection;
            if (path != null)
            {
                var children = (ITxObjectCollection)parent;
                int count = children.Count;
                ITxObject last = count == 0 ? null : (ITxObject)path.GetChildAt(count - 1), arrived = null;
                try { path.AddObjectAfter(edit.Target, last); }
                finally
                {
                    if (children.Count > count) arrived = (ITxObject)path.GetChildAt(count);
                    if (arrived != null && last != null && arrived.Id == last.Id) arrived = null; // it went elsewhere
                    Follow(edit, id, arrived);
                }
                if (arrived == null) throw Fault.Failed(Words.NotAsAsked("name", edit.After.Name));
                return;
            }
            var before = new HashSet<string>(Trees.Inside(parent, 1).Select(child => child.Id));
            try { AddToGroup(edit.Target, parent); }
            finally { Follow(edit, id, Trees.Inside(parent, 1).FirstOrDefault(child => !before.Contains(child.Id))); }
        }

        // AddObject may leave PS's Object Tree flat, where Paste nests. A sensor is added all the
        // same: public code does so, and a copy might bring a second signal.
        static void AddToGroup(ITxObject item, ITxObject group)
        {
            var items = new TxObjectList { item };
            if (item is TxFrame && true.Equals(Unsure.Call(group, "CanPasteList", items))) ((ITxObjectCollection)group).Paste(items);
            else Unsure.Call(group, "AddObject", item);
        }

        static void Follow(Edit edit, string id, ITxObject arrived)
        {
            if (arrived == null || arrived.Id == id) return;
            try { if (Unsure.Exists(edit.Target)) edit.Target.Delete(); }
            catch (Exception)
            {
                arrived.Delete(); // the edit can answer for only one of the two
                throw;
            }
            edit.Target = arrived;
        }
    }
}
