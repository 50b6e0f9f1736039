using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Detail
{
    /// <summary>
    /// Finds the instances of a library component. The daemon loads a study's components one by
    /// one, so the tree is searched once a minute, and not for each. Use it on the UI thread only.
    /// </summary>
    static class Instances
    {
        static readonly TimeSpan keepFor = TimeSpan.FromMinutes(1);

        static ILookup<string, string> byPath;
        static Study searched;
        static Stopwatch age;

        public static IEnumerable Refresh(Study study)
        {
            if (searched != null && searched.IsOpen && age.Elapsed < keepFor) yield break;
            var found = new List<Tuple<string, string>>();
            foreach (ITxObject item in Trees.Inside(study.Document.PhysicalRoot, 0))
            {
                found.Add(Tuple.Create(PathOf(item), study.IdOf(item)));
                yield return null;
            }
            byPath = found.Where(one => one.Item1 != null).ToLookup(one => one.Item1, one => one.Item2);
            searched = study;
            age = Stopwatch.StartNew();
        }

        /// <summary>The ids of an object and of its like.</summary>
        public static IEnumerable<string> Of(Study study, string id) { return new[] { id }.Concat(byPath[PathOf(study.Get(new[] { id })[0])]); }

        static string PathOf(ITxObject item) { return Unsure.Get(Unsure.Get(item, "StorageObject"), "FullPath") as string; }
    }
}
