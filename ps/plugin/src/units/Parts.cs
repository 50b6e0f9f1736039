using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;

namespace TxAgent.Parts
{
    /// <summary>The parts that a weld point joins.</summary>
    public static class Joined
    {
        [Part("field:parts")]
        public static void Add(Study study, ITxObject item, Map row)
        {
            if (!(item is TxWeldPoint)) return;
            Value parts = ValueOf(study, item);
            if (parts.Items.Length > 0) row.With("part_ids", parts.IDs).With("part_names", parts.Items).With("leading_part", parts.Leading);
        }

        public static Value ValueOf(Study study, ITxObject point)
        {
            Value parts = Value.OfObjects(study, By(point));
            ITxObject leading = Leading(point);
            if (leading != null && parts.IDs.Contains(study.IdOf(leading))) parts.Leading = leading.Name;
            return parts;
        }

        /// <summary>The part that the weld moves with, or null.</summary>
        public static ITxObject Leading(ITxObject point) { return Unsure.Get(point, "LeadingPart") as ITxObject; }

        public static IEnumerable<ITxObject> By(ITxObject point) { return Unsure.Objects(((TxWeldPoint)point).AssignedParts); }
    }
}
