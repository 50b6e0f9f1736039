using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Shapes;

namespace TxAgent.Detail
{
    public sealed class Request
    {
        public string[] IDs = { };
        public bool Restore;
    }

    /// <summary>Loads components in detail, or as United again. That is outside undo.</summary>
    public static class Loading
    {
        // Of the UI thread: for each object, those of its components that were United. A restore leaves the others.
        static readonly Dictionary<string, HashSet<string>> loaded = new Dictionary<string, HashSet<string>>();

        [Operation("detail", Runs = Runs.InBackground)]
        public static Map Run(Job job, Request request)
        {
            job.OnUI(() => job.Study.Get(request.IDs));
            var hidden = new List<string>();
            var errors = new List<string>();
            Slices.Through(job, NoteHidden(job, request.IDs, hidden));
            job.StartWriting();
            Slices.Each(job, request.IDs.Length, indexes =>
            {
                foreach (int i in indexes) Attempt(errors, () => Reload(job.Study, request.IDs[i], request.Restore));
            });
            Slices.Each(job, hidden.Count, indexes =>
            {
                foreach (int i in indexes) Attempt(errors, () => Hide(job.Study, hidden[i]));
            });
            job.OnUI(() => TxApplication.RefreshDisplay());
            return new Map().With("error", errors.FirstOrDefault());
        }

        // A reload may show what was hidden, in every instance of the component.
        static IEnumerable NoteHidden(Job job, string[] ids, List<string> hidden)
        {
            Study study = job.Study;
            foreach (object step in Instances.Refresh(study)) yield return step;
            foreach (string id in ids.SelectMany(one => Instances.Of(study, one)).Distinct())
            {
                foreach (ITxObject instance in study.Find(new[] { id }).Values)
                    hidden.AddRange(new[] { instance }.Concat(Trees.Inside(instance, 0)).Where(IsHidden).Select(item => study.IdOf(item)));
                yield return null;
            }
        }

        static bool IsHidden(ITxObject item)
        {
            var shown = item as ITxDisplayableObject;
            return shown != null && Reading.OrNone(item, "visibility", () => shown.Visibility.ToString()) == "None";
        }

        static void Hide(Study study, string id)
        {
            foreach (ITxObject item in study.Find(new[] { id }).Values.Where(one => !IsHidden(one))) ((ITxDisplayableObject)item).Blank();
        }

        // A reload ends the life of the wrappers, so the object is looked up again after each.
        static void Reload(Study study, string id, bool restore)
        {
            if (!loaded.ContainsKey(id)) loaded[id] = new HashSet<string>();
            HashSet<string> ours = loaded[id], tried = new HashSet<string>();
            Func<ITxObject, bool> isDue = component => restore
                ? Shape.RepresentationOf(component) == "Detailed" && ours.Contains(component.Id)
                : Shape.RepresentationOf(component) == "United";
            for (;;)
            {
                List<ITxObject> due = new Shape(study.Get(new[] { id })[0]).Components.Where(isDue).ToList();
                if (due.Count == 0) break;
                if (!tried.Add(due[0].Id)) throw Fault.Failed(Words.NotReloaded("name", due[0].Name));
                ours.UnionWith(due.Select(one => one.Id));
                var storage = (TxLibraryStorage)((ITxStorable)due[0]).StorageObject;
                storage.Reload(Unsure.Constant<TxRepresentationLevel>(restore ? "United" : "Detailed"));
            }
            if (restore) loaded.Remove(id);
        }

        // One that fails must not keep the others from going back.
        static void Attempt(List<string> errors, Action work)
        {
            try { work(); }
            catch (Exception e) { errors.Add(Fault.Describe(e)); }
        }
    }
}
