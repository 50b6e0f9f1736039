using System;
using System.Collections.Generic;
using System.Linq;

namespace TxAgent.Apply
{
    /// <summary>A batch under way: check, write, read back, and if need be write the old values back.</summary>
    public sealed class Change
    {
        readonly Study study;
        readonly Edit[] edits;
        readonly Roster roster;
        readonly List<Edit> attempted = new List<Edit>();

        Change(Study study, Edit[] edits)
        {
            this.study = study;
            this.edits = edits;
            roster = new Roster(study, edits);
            var editors = new Dictionary<string, Editor>();
            for (int i = 0; i < edits.Length; i++)
            {
                string part = edits[i].Part;
                if (!editors.ContainsKey(part)) editors[part] = Units.Part<Func<Editor>>(part)();
                edits[i].Index = i;
                edits[i].Editor = editors[part];
                edits[i].Editor.Roster = roster;
            }
        }

        [Operation("apply")]
        public static Map Run(Job job, Batch batch)
        {
            var change = new Change(job.Study, batch.Edits);
            List<Map> conflicts = batch.Edits.Select(edit => change.Check(edit)).Where(conflict => conflict != null).ToList();
            if (conflicts.Count > 0) return new Map().With("outcome", "refused").With("conflicts", conflicts);
            Map result = new Map().With("outcome", "applied");
            if (batch.Edits.Length > 0) job.InUndoGroup(() => change.Carry(result));
            return result;
        }

        Map Check(Edit edit)
        {
            if (edit.ID != null) roster.Labels.TryGetValue(edit.ID, out edit.Maker);
            string reason = Objection(edit);
            if (edit.Creates && edit.Label != null) roster.Labels[edit.Label] = edit;
            if (reason == null) return null;
            return About(edit).With("reason", reason).With("id", edit.Culprit).With("value", reason == "changed" ? edit.Editor.Found(edit).ToMap() : null);
        }

        string Objection(Edit edit)
        {
            if (!edit.Needs.All(roster.Knows)) return "missing";
            if (edit.Maker != null) return null;
            if (edit.Target == null && !edit.Creates) return "missing";
            if (!edit.Editor.Fits(edit)) return "locked";
            return edit.IsAt(edit.Before) ? edit.Editor.Objection(edit) : "changed";
        }

        static Map About(Edit edit) { return new Map().With("index", edit.Index); }

        // What cannot be taken back, such as a deletion, waits until all else is known to hold.
        void Carry(Map result)
        {
            Map failure = WriteAll(edits.Where(edit => !edit.Editor.IsFinal).ToList()) ?? WriteAll(edits.Where(edit => edit.Editor.IsFinal).ToList());
            if (failure != null)
            {
                List<Map> left = WriteBack();
                result.With("outcome", left.Count == 0 ? "restored" : "partial").With("failed", failure).With("left", left);
            }
            List<Map> created = edits.Where(edit => edit.Creates && edit.Target != null).Select(edit => About(edit).With("id", edit.ID)).ToList();
            if (created.Count > 0) result["created"] = created;
        }

        Map WriteAll(List<Edit> some)
        {
            foreach (Edit edit in some)
            {
                attempted.Add(edit);
                string thrown = Try(() => edit.Editor.Write(edit, edit.After));
                if (thrown != null) return About(edit).With("cause", thrown);
            }
            roster.Locate(some.Where(one => one.Deletes).Select(one => one.Maker ?? one));
            foreach (Edit edit in some)
            {
                bool holds = false;
                string thrown = Try(() => holds = edit.IsAt(edit.After));
                if (!holds) return About(edit).With("cause", thrown);
            }
            return null;
        }

        /// <summary>Returns the edits that are not at their Before afterwards.</summary>
        List<Map> WriteBack()
        {
            // Old values go back with parents first, and new objects with children first.
            var written = attempted.Where(one => !one.Editor.IsFinal && !one.Creates && one.Maker == null);
            foreach (Edit edit in written.Concat(attempted.Where(one => one.Creates).Reverse()))
                Try(() => { if (Unsure.Exists(edit.Target) && !edit.IsAt(edit.Before)) edit.Editor.Write(edit, edit.Before); });
            roster.Locate(edits.Where(one => one.Creates || one.Deletes));
            return edits.Where(one => (one.Maker == null || one.Target != null) && !one.IsAt(one.Before))
                .Select(one => About(one).With("value", one.Now.ToMap())).ToList();
        }

        // PS may run its message loop inside a call. If the study went meanwhile, the ids
        // now belong to another, and nothing more may be written.
        string Try(Action call)
        {
            string thrown = null;
            try { call(); }
            catch (Exception e) { thrown = Fault.Describe(e); }
            if (!study.IsOpen) throw Fault.Failed(Words.StudyLost());
            return thrown;
        }
    }
}
