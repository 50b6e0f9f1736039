using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Web.Script.Serialization;
using Tecnomatix.Engineering;

[assembly: AssemblyVersion("2402.0.0.0")]
[assembly: InternalsVisibleTo("Tune")]

namespace StandIn
{
    /// <summary>Marks a static method without parameters that reads a feature's part of the cell, once all nodes exist.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class OnLoadAttribute : Attribute { }

    /// <summary>The study behind the stand-in SDK. Only the host sees it.</summary>
    static partial class World
    {
        public static Thread UiThread;
        public static bool IsOpen;
        public static Dictionary<string, object> Cell;
        public static List<Node> Nodes;
        public static Dictionary<string, Node> ById;
        public static Dictionary<string, List<Node>> ByName;
        public static Node Resources, Operations, Welds;

        /// <summary>Breaches of the SDK's rules. They are kept because the plugin may swallow the exception.</summary>
        public static readonly List<string> Breaches = new List<string>();

        /// <summary>Hears the name of each SDK member that is called.</summary>
        public static Action<string> Called = member => { };

        public static JavaScriptSerializer Json { get { return new JavaScriptSerializer { MaxJsonLength = int.MaxValue }; } }

        /// <summary>Every member that touches the study begins with this.</summary>
        public static void Enter([CallerMemberName] string member = null)
        {
            if (Thread.CurrentThread != UiThread) throw Breach(member + " was called off the UI thread");
            Called(member);
        }

        public static Exception Breach(string what)
        {
            lock (Breaches) Breaches.Add(what);
            return new InvalidOperationException(what);
        }

        /// <summary>Loads a cell file. The ids and the document are those of the last load; the old objects are dead.</summary>
        public static void Load(string json)
        {
            Cell = Json.Deserialize<Dictionary<string, object>>(json);
            Nodes = new List<Node>();
            ById = new Dictionary<string, Node>();
            ByName = new Dictionary<string, List<Node>>();
            Resources = Root("physical_root");
            Operations = Root("operation_root");
            Welds = Root("mfg_root");
            foreach (Dictionary<string, object> fields in Cell.List("objects")) Index(new Node(fields));
            foreach (Node node in Nodes.Where(one => one.Link("parent") != null)) node.Link("parent").Adopt(node);
            foreach (Node node in Nodes.Where(one => one.Parent == null)) (RootFor(node) ?? Resources).Adopt(node);
            foreach (Node robot in Nodes.Where(one => one.Type == "robot" && one.Fields.Get("rail") != null)) robot.AddRail();

            var methods = typeof(World).Assembly.GetTypes().SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.NonPublic));
            foreach (MethodInfo method in methods.Where(one => one.IsDefined(typeof(OnLoadAttribute)))) method.Invoke(null, null);
            IsOpen = true;
            TxApplication.Documents.RaiseLoaded();
        }

        /// <summary>Closes the study, and returns it as a cell file.</summary>
        public static string Close()
        {
            string saved = Snapshot();
            TxApplication.Document.RaiseUnloading();
            foreach (Node root in new[] { Resources, Operations, Welds }) root.Kill();
            IsOpen = false;
            return saved;
        }

        public static string Snapshot()
        {
            var cell = new Dictionary<string, object>(Cell);
            cell["objects"] = InTreeOrder().Select(node => node.Snapshot()).ToList();
            if (cell.ContainsKey("collision_sets") || CollisionSets.Any()) cell["collision_sets"] = CollisionSets.Select(set => set.AsSet()).ToList();
            cell["selection"] = Selected.Select(node => node.Id).ToList();
            return Json.Serialize(cell);
        }

        /// <summary>Adds an object that a job creates.</summary>
        public static Node Create(string type, string name, Node parent)
        {
            Writing();
            string id = "new" + Nodes.Count;
            while (ById.ContainsKey(id)) id += "_";
            Node node = Node.Make(id, name, type);
            Index(node);
            parent.Adopt(node);
            return node;
        }

        public static List<Node> Named(string name)
        {
            List<Node> twins;
            if (!ByName.TryGetValue(name, out twins)) ByName[name] = twins = new List<Node>(1);
            return twins;
        }

        static void Index(Node node)
        {
            Nodes.Add(node);
            ById.Add(node.Id, node);
            Named(node.Name).Add(node);
        }

        static Node Root(string type) { return Node.Make(type, type, type); }

        // A group goes where the first of its content would, in the order of the trees.
        static Node RootFor(Node node)
        {
            switch (node.Type == "group" ? node.Fields.Text("tree") : node.Type)
            {
                case null:
                    List<Node> wanted = node.Children.Select(child => RootFor(child)).ToList();
                    return new[] { Resources, Operations, Welds }.FirstOrDefault(wanted.Contains);
                case "operations": case "operation": case "continuous_operation": case "weld_location": case "via": case "seam": case "seam_location":
                    return Operations;
                case "welds": case "weld_point":
                    return Welds;
                default:
                    return Resources;
            }
        }
    }
}
