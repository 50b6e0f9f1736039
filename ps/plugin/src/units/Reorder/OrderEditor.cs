using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Reorder
{
    /// <summary>Moves weld locations within and between paths. It never deletes one of the user's.</summary>
    public sealed class OrderEditor : Mover
    {
        readonly HashSet<string> tried = new HashSet<string>();

        [Part("edit:order")]
        public static Editor Make() { return new OrderEditor(); }

        public override Value Read(Edit edit)
        {
            LookUp(Holders(edit).Concat(Transfers(edit)));
            var lists = Holders(edit).Where(IsThere).Select(id => new Members { ID = id, IDs = ContentOf(Known[id]) }).ToList();
            lists.Add(new Members { IDs = Transfers(edit).Where(id => IsThere(id) && HolderOf(Known[id]) == null).ToArray() });
            return new Value { Lists = lists.ToArray() };
        }

        public override string Objection(Edit edit)
        {
            if (edit.Before.Lists.Concat(edit.After.Lists).Any(list => list.ID == null && list.IDs.Length > 0))
                Unsure.Need(Study.Document.OperationRoot.GetType(), "AddObject", 1); // also the way back from a failure
            edit.Culprit = Holders(edit).FirstOrDefault(id => !(Known[id] is ITxOrderedObjectCollection) || Unsure.IsLocked(Known[id]))
                ?? Transfers(edit).FirstOrDefault(id => !IsThere(id) || !(Known[id] is TxWeldLocationOperation) || Unsure.IsLocked(Known[id]));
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
                        string name = Known[id].Name;
                        try { Put(Known[id], list.ID, predecessor); }
                        catch (Exception e)
                        {
                            if (!back) throw Fault.Failed(Words.NotMoved("name", name, "cause", Fault.Describe(e)));
                            Log.Write(Fault.Describe(e));
                        }
                        if (!Study.IsOpen) return;
                    }
                    if (IsThere(id) && HolderOf(Known[id]) == list.ID) predecessor = Known[id];
                }
            }
        }

        static IEnumerable<string> Holders(Edit edit) { return edit.Before.Lists.Select(list => list.ID).Where(id => id != null); }

        static IEnumerable<string> Transfers(Edit edit) { return edit.Transfers.Select(transfer => transfer.ID); }
    }
}
