using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;
using TxAgent.Parts;

namespace TxAgent.AssignParts
{
    public sealed class PartsEditor : Editor
    {
        readonly Dictionary<Edit, List<ITxObject>> replaced = new Dictionary<Edit, List<ITxObject>>();

        [Part("edit:parts")]
        public static Editor Make() { return new PartsEditor(); }

        public override bool Fits(Edit edit) { return edit.Target is TxWeldPoint; }

        public override Value Read(Edit edit) { return Joined.ValueOf(Study, edit.Target); }

        public override string Objection(Edit edit)
        {
            Unsure.Need(typeof(TxWeldPoint), "set_LeadingPart", 1);
            return Unsure.IsLocked(edit.Target) ? "locked" : null;
        }

        // The leading part goes into both values, so that it is read back with them.
        public override void Write(Edit edit, Value value)
        {
            var point = (TxWeldPoint)edit.Target;
            string former = Study.IdOf(Joined.Leading(point));
            if (value == edit.After)
            {
                replaced[edit] = LeadingFirst(Joined.By(point), former, null);
                edit.Before.Leading = Read(edit).Leading;
            }
            List<ITxObject> parts = value == edit.After ? LeadingFirst(value.IDs.Select(id => Roster[id]), former, value.Leading) : replaced[edit];
            point.ClearAssignedParts();
            if (parts.Count == 0) return;
            var list = new TxObjectList();
            parts.ForEach(list.Add);
            point.AssignParts(list);
            Unsure.Set(point, "LeadingPart", parts[0]);
            if (value == edit.After) value.Leading = value.Leading ?? parts[0].Name;
        }

        List<ITxObject> LeadingFirst(IEnumerable<ITxObject> parts, string formerID, string wantedName)
        {
            return parts.OrderBy(part => part.Name != wantedName).ThenBy(part => Study.IdOf(part) != formerID).ToList();
        }
    }
}
