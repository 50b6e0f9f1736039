using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;

namespace TxAgent.Read
{
    public sealed class Query
    {
        public string[] IDs = { }, Names = { }, Under = { }, Using = { }, Types = { }, Fields = { };
        public bool Selected, All, Count;
        public int Depth;
        public string Containing;
    }

    /// <summary>One pass of the operation "read".</summary>
    public sealed class Listing
    {
        /// <summary>Adds a field to an object's row, which has its "type" and "tree". It is the part "field:NAME".</summary>
        delegate void Field(Study study, ITxObject item, Map row);

        sealed class Node
        {
            public Map Row;
            public Node Parent;
            public string Tree; // null for what is in no tree
            public bool Listed;
        }

        readonly Study study;
        readonly Query query;
        readonly Dictionary<string, ITxObject> given = new Dictionary<string, ITxObject>();
        readonly Dictionary<string, Node> nodes = new Dictionary<string, Node>();
        readonly Dictionary<string, LogicTree.Entry> logic = new Dictionary<string, LogicTree.Entry>();
        readonly List<LogicTree.Entry> logicInOrder = new List<LogicTree.Entry>();
        readonly HashSet<string> counted = new HashSet<string>();
        readonly Dictionary<string, int> counts = new Dictionary<string, int>();

        Listing(Study study, Query query)
        {
            this.study = study;
            this.query = query;
        }

        [Operation("read", Runs = Runs.InSlices)]
        public static IEnumerable Run(Job job, Query query) { return new Listing(job.Study, query).Steps(job); }

        [Part("field:pose")]
        public static void AddPose(Study study, ITxObject item, Map row)
        {
            if (!row.ContainsKey("tree") || !"group".Equals(row["type"]) && !"logic".Equals(row["tree"])) row.With("pose", Poses.IfAny(item));
        }

        bool WantsTrees { get { return query.Types.Length == 0 || !query.Types.All(LogicTree.HasType); } }

        IEnumerable Steps(Job job)
        {
            // An empty list of some further type would pass for an answer.
            string unknown = query.Types.Except(Shared.Types.Split(' ')).FirstOrDefault(type => !LogicTree.HasType(type));
            if (unknown != null) throw Fault.Unsupported(Words.NoSuchFeature("name", unknown));
            Field[] fields = query.Fields.Distinct().Select(name => FieldNamed(name)).ToArray();
            foreach (object step in FindLogic()) yield return step;
            if (WantsTrees)
                foreach (object step in study.FindInSlices(query.IDs.Concat(query.Under).Where(id => !logic.ContainsKey(id)), given)) yield return step;

            var matches = new List<Node>();
            var objects = new List<Map>();
            foreach (ITxObject item in Candidates())
            {
                bool wanted = item != null && HasText(item) && IsWanted(item);
                if (wanted && query.Count) Count(item);
                Node node = wanted && !query.Count ? NodeOf(item) : null;
                if (node != null && !node.Listed)
                {
                    node.Listed = true;
                    foreach (Field field in fields) field(study, item, node.Row);
                    matches.Add(node);
                    objects.Add(node.Row);
                }
                yield return null;
            }

            var ancestors = new List<Map>();
            foreach (Node match in matches)
            {
                for (Node above = match.Parent; above != null && !above.Listed; above = above.Parent)
                {
                    above.Listed = true;
                    ancestors.Add(above.Row);
                }
                yield return null;
            }
            job.Result = new Map().With("objects", objects).With("ancestors", ancestors).With("counts", query.Count ? counts : null)
                .With("working_frame", Poses.From(study.Document.WorkingFrame));
        }

        void Count(ITxObject item)
        {
            string id = study.IdOf(item);
            if (!counted.Add(id)) return;
            string type = logic.ContainsKey(id) ? logic[id].Type : Trees.TypeOf(item);
            counts[type] = counts.ContainsKey(type) ? counts[type] + 1 : 1;
        }

        static Field FieldNamed(string name)
        {
            Field add = Units.Part<Field>("field:" + name);
            return (study, item, row) => Reading.Of(item, name, () =>
            {
                add(study, item, row);
                return row;
            });
        }

        IEnumerable FindLogic()
        {
            foreach (LogicTree.Entry entry in query.Types.Distinct().Where(LogicTree.HasType).SelectMany(type => LogicTree.InSlices(study, type)))
            {
                if (entry != null) logicInOrder.Add(logic[study.IdOf(entry.Item)] = entry);
                yield return null;
            }
        }

        bool HasText(ITxObject item)
        {
            if (string.IsNullOrEmpty(query.Containing)) return true;
            string name = Reading.Of(item, "name", () => item.Name) ?? "";
            return name.IndexOf(query.Containing, StringComparison.OrdinalIgnoreCase) >= 0;
        }

        bool IsWanted(ITxObject item)
        {
            if (logic.Count > 0 && logic.ContainsKey(study.IdOf(item))) return true;
            if (Trees.IsInnards(item) && LogicTree.Holds(item)) return false;
            return query.Types.Length == 0 || query.Types.Contains(Trees.TypeOf(item));
        }

        // Null stands for work that found nothing, so that the slice can end there too.
        IEnumerable<ITxObject> Candidates()
        {
            foreach (string id in query.IDs) yield return logic.ContainsKey(id) ? logic[id].Item : given.ContainsKey(id) ? given[id] : null;
            var logicByName = new Dictionary<string, List<ITxObject>>();
            foreach (string name in query.Names) logicByName[name] = new List<ITxObject>();
            foreach (LogicTree.Entry entry in logicInOrder.Where(one => query.Names.Length > 0))
            {
                if (logicByName.ContainsKey(entry.Name)) logicByName[entry.Name].Add(entry.Item);
                yield return null;
            }
            foreach (string name in query.Names.Distinct())
            {
                if (WantsTrees)
                    foreach (ITxObject item in study.Named(name)) yield return IsOfTheTrees(item) ? item : null;
                foreach (ITxObject item in logicByName[name]) yield return item;
                yield return null;
            }
            if (query.Selected)
                foreach (ITxObject item in TxApplication.ActiveSelection.GetItems()) yield return item;
            foreach (string id in query.Under.Distinct().Where(given.ContainsKey))
            {
                foreach (ITxObject item in Trees.Inside(given[id], query.Depth)) yield return item;
                yield return null;
            }
            if (query.Using.Length > 0)
                foreach (ITxObject item in OperationsUsing(new HashSet<string>(query.Using))) yield return item;
            if (query.All && WantsTrees)
                foreach (ITxObject item in study.All(query.Depth)) yield return item;
            if (query.All)
                foreach (LogicTree.Entry entry in logicInOrder) yield return entry.Item;
        }

        // A robot's own list of operations is not known to be whole, so their tree is searched.
        IEnumerable<ITxObject> OperationsUsing(HashSet<string> ids)
        {
            Field addLinks = FieldNamed("links");
            foreach (ITxObject item in Trees.Inside(study.Document.OperationRoot, 0))
            {
                var links = new Map();
                if (Trees.TypeOf(item) == "operation") addLinks(study, item, links);
                yield return links.Any(link => (link.Key == "robot" || link.Key == "gun") && ids.Contains((string)link.Value)) ? item : null;
            }
        }

        // A name may also belong to a link or a collision set.
        bool IsOfTheTrees(ITxObject item)
        {
            return !Trees.IsInnards(item) && (Trees.TypeOf(item) != "other" || NodeOf(item).Tree != null);
        }

        // Each call gives a new wrapper, so objects are told apart by id.
        Node NodeOf(ITxObject item)
        {
            string id = study.IdOf(item);
            Node node;
            if (nodes.TryGetValue(id, out node)) return node;
            if (logic.ContainsKey(id)) return nodes[id] = NodeOf(id, logic[id]);
            ITxObjectCollection above = Trees.ParentOf(item);
            nodes[id] = node = new Node { Tree = Trees.RootedAt(above) };
            node.Row = new Map().With("id", id).With("name", Reading.Of(item, "name", () => item.Name)).With("type", Trees.TypeOf(item));
            if (node.Tree == null && above is ITxObject && study.IdOf(above) != id)
            {
                node.Parent = NodeOf((ITxObject)above);
                node.Tree = node.Parent.Tree;
                node.Row["parent"] = node.Parent.Row["id"];
            }
            if (!string.IsNullOrEmpty(node.Tree)) node.Row["tree"] = node.Tree;
            return node;
        }

        Node NodeOf(string id, LogicTree.Entry entry)
        {
            var node = new Node { Tree = "logic", Parent = entry.Resource == null ? null : NodeOf(entry.Resource) };
            node.Row = new Map().With("id", id).With("name", entry.Name).With("type", entry.Type).With("tree", node.Tree).With("parent", study.IdOf(entry.Resource));
            return node;
        }
    }
}
