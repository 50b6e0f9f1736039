using System;
using System.Collections.Generic;
using System.Linq;
using Tecnomatix.Engineering;
using TxAgent.Apply;
using TxAgent.Motions;
using TxAgent.Paths;
using TxAgent.Reorder;
using TxAgent.SetMotion;

namespace TxAgent.Repath
{
    /// <summary>Gives paths their points, in order, with their poses and motions. It creates and deletes only vias.</summary>
    public sealed class PathEditor : Mover
    {
        readonly Dictionary<Value, Course[]> parsed = new Dictionary<Value, Course[]>();
        readonly HashSet<string> written = new HashSet<string>();
        readonly Dictionary<string, string> labels = new Dictionary<string, string>(); // of new paths, by their ids
        bool back;

        [Part("edit:path")]
        public static Editor Make() { return new PathEditor(); }

        Course[] CoursesOf(Value value)
        {
            if (!parsed.ContainsKey(value)) parsed[value] = value.Data == null ? new Course[0] : (Course[])Json.Convert(value.Data, typeof(Course[]));
            return parsed[value];
        }

        IEnumerable<PathPoint> PointsOf(Value value) { return CoursesOf(value).SelectMany(course => course.Points); }

        public override Value Read(Edit edit)
        {
            var holders = CoursesOf(edit.Before).Select(course => course.ID).ToList();
            LookUp(holders);
            MeetNewPaths(edit);
            var courses = holders.Where(id => IsThere(id) || MakerOf(id) != null)
                .Select(id => new Course { ID = id, Points = Describe(IsThere(id) ? ContentIn(edit, id) : new string[0]) }).ToList();
            var welds = PointsOf(edit.Before).Where(point => point.Type == "weld_location").Select(point => point.ID).ToList();
            LookUp(welds);
            courses.Add(new Course { Points = Describe(welds.Where(id => IsThere(id) && HolderOf(Known[id]) == null)) });
            var value = new Value { Data = courses.Select(course => course.ToMap()).ToList() };
            parsed[value] = courses.ToArray();
            return value;
        }

        /// <summary>A holder's content, but for the edit's own paths that its Before does not list there.</summary>
        string[] ContentIn(Edit edit, string holder)
        {
            Course[] before = CoursesOf(edit.Before);
            var left = new HashSet<string>(before.Select(course => course.ID).Where(IsThere).SelectMany(id => new[] { id, Study.IdOf(Known[id]) }));
            left.ExceptWith(before.First(course => course.ID == holder).Points.Select(point => point.ID));
            return ContentOf(Known[holder]).Where(id => !left.Contains(id)).ToArray();
        }

        /// <summary>The edit that creates a path, if the id is its label.</summary>
        Edit MakerOf(string id) { return id == null ? null : Roster.Edits.FirstOrDefault(edit => edit.Creates && edit.Label == id); }

        /// <summary>A path that the batch has created goes by its label.</summary>
        void MeetNewPaths(Edit edit)
        {
            foreach (Edit maker in CoursesOf(edit.Before).Select(course => MakerOf(course.ID)).Where(one => one != null && Unsure.Exists(one.Target)))
            {
                Known[maker.Label] = maker.Target;
                labels[maker.ID] = maker.Label;
            }
        }

        protected override string HolderOf(ITxObject item)
        {
            string id = base.HolderOf(item);
            return id != null && labels.ContainsKey(id) ? labels[id] : id;
        }

        PathPoint[] Describe(IEnumerable<string> ids) { return ids.Select(id => PathPoint.Of(Study, Known[id])).ToArray(); }

        public override bool Matches(Value found, Value wanted)
        {
            return CoursesOf(found).Length == CoursesOf(wanted).Length && CoursesOf(found).Zip(CoursesOf(wanted), (a, b) => a.Matches(b)).All(same => same);
        }

        public override string Objection(Edit edit)
        {
            Value found = Read(edit);
            Func<Value, IEnumerable<string>> order = value => CoursesOf(value).Where(course => course.ID != null).SelectMany(course => course.Points).Select(point => point.ID);
            if (!order(found).SequenceEqual(order(edit.Before))) return "changed";
            Dictionary<string, PathPoint> now = PointsOf(found).ToDictionary(point => point.ID);
            if (PointsOf(edit.After).Any(point => point.ID != null && !now.ContainsKey(point.ID)) || !AreLinksThere(edit.After)) return "missing";

            var kept = new HashSet<string>(PointsOf(edit.After).Select(point => point.ID));
            edit.Culprit = CoursesOf(edit.Before).Select(course => course.ID).FirstOrDefault(id => IsThere(id) && !TakesPoints(Known[id]))
                ?? now.Values.Where(point => !kept.Contains(point.ID) && !CanBeMadeAgain(point)).Select(point => point.ID).FirstOrDefault()
                ?? CoursesOf(edit.After).SelectMany(course => course.Points.Where(point => !CanGo(course, point, now)).Select(point => point.ID ?? course.ID)).FirstOrDefault();
            foreach (Course empty in CoursesOf(edit.After).Where(course => course.Points.Length == 0)) Roster.Claim("emptied", empty.ID);
            return edit.Culprit == null ? null : "locked";
        }

        bool AreLinksThere(Value value)
        {
            var ids = PointsOf(value).Where(point => point.Write && point.Motion != null).Select(point => point.Motion)
                .SelectMany(motion => motion.Axes.Concat(motion.Departure).Select(axis => axis.Device).Concat(new[] { motion.Tool })).Where(id => id != null).Distinct().ToList();
            return Study.Find(ids).Count == ids.Count;
        }

        static bool TakesPoints(ITxObject holder) { return holder is ITxOrderedObjectCollection && !Unsure.IsLocked(holder); }

        bool CanBeMadeAgain(PathPoint point)
        {
            if (point.Type != "via" || point.Motion.Irreplaceable) return false;
            var path = (ITxObject)Known[point.ID].Collection;
            ViaCreator.NeedCalls(path.GetType());
            return MotionWriter.Check(Study, path, null, new Motion(), point.Motion);
        }

        bool CanGo(Course course, PathPoint point, Dictionary<string, PathPoint> now)
        {
            Edit maker = MakerOf(course.ID);
            // A path that is yet to be created is known by its robot.
            ITxObject path = maker != null ? Roster[maker.Robot] : course.ID == null ? null : Known[course.ID];
            ITxObject item = point.ID == null ? null : Known[point.ID];
            if (item == null && !((maker != null || path is ITxRoboticOrderedCompoundOperation) && point.Type == "via")) return false;
            if (item == null) ViaCreator.NeedCalls(maker != null ? typeof(TxWeldOperation) : path.GetType());
            if (item != null && HolderOf(item) != course.ID)
            {
                if (path == null || HolderOf(item) == null) Unsure.Need(Study.Document.OperationRoot.GetType(), "AddObject", 1); // also the way back
                if (point.Type != "weld_location" || Unsure.IsLocked(item)) return false;
            }
            if (item != null && !point.Write) return true;
            if (point.Motion == null || point.Pose == null) return false;
            if (!Poses.IsRigid(point.Pose)) throw Fault.Unsupported(Words.NotRigid("name", point.Name));
            return !Unsure.IsLocked(item) && MotionWriter.Check(Study, path, item, item == null ? new Motion() : now[point.ID].Motion, point.Motion);
        }

        // Vias go last, so that a failure before then leaves them their ids.
        public override void Write(Edit edit, Value value)
        {
            back = value == edit.Before;
            MeetNewPaths(edit);
            if (!back) ContentOf(Study.Document.OperationRoot); // so that a copy at the top is known by being new
            var laid = new HashSet<string>();
            foreach (Course course in CoursesOf(value)) Lay(course, laid);
            foreach (Course holder in CoursesOf(value).Where(one => IsThere(one.ID)))
                foreach (ITxObject via in ContentOf(Known[holder.ID]).Where(id => !laid.Contains(id)).Select(id => Known[id]).Where(item => Trees.TypeOf(item) == "via").ToList())
                    Step(via.Name, via.Delete);
        }

        void Lay(Course course, HashSet<string> laid)
        {
            HashSet<string> staying = course.ID == null ? new HashSet<string>() : Staying(ContentOf(Known[course.ID]), course.Points);
            ITxObject predecessor = null;
            foreach (PathPoint point in course.Points)
            {
                bool isNew = !IsThere(point.ID);
                if (isNew && point.Type != "via") continue;
                ITxObject item = isNew ? null : Known[point.ID];
                Step(point.Name, () =>
                {
                    item = item ?? NewVia(Known[course.ID], point);
                    laid.Add(Study.IdOf(item));
                    if (isNew || !staying.Contains(point.ID)) Put(item, course.ID, predecessor);
                    if (isNew || (back ? written.Contains(point.ID) : point.Write)) Fill(item, point, isNew);
                });
                if (Unsure.Exists(item) && HolderOf(item) == course.ID) predecessor = item;
            }
        }

        ITxObject NewVia(ITxObject path, PathPoint point)
        {
            ITxObject via = ViaCreator.Append(path, point.Name, point.Pose);
            if (via == null) throw Fault.Failed(Words.NotAsAsked("name", point.Name));
            if (via.Name != point.Name) Unsure.Set(via, "Name", point.Name);
            return via;
        }

        void Fill(ITxObject item, PathPoint point, bool isNew)
        {
            written.Add(point.ID);
            if (!Poses.Equal(Poses.Of(item), point.Pose)) ((ITxLocatableObject)item).AbsoluteLocation = Poses.Matrix(point.Pose);
            MotionWriter.Write(Study, item, point.Motion, isNew);
        }

        /// <summary>The way back goes on past a point that fails.</summary>
        void Step(string name, Action write)
        {
            try { write(); }
            catch (Exception e)
            {
                if (!back) throw Fault.Failed(Words.PointNotWritten("name", name, "cause", Fault.Describe(e)));
                Log.Write(Fault.Describe(e));
            }
            if (!Study.IsOpen) throw Fault.Failed(Words.StudyLost());
        }

        /// <summary>The most points that are in order already, and above all those that cannot be moved.</summary>
        HashSet<string> Staying(string[] content, PathPoint[] wanted)
        {
            Dictionary<string, int> places = content.Select((id, place) => new { id, place }).ToDictionary(pair => pair.id, pair => pair.place);
            PathPoint[] present = wanted.Where(point => point.ID != null && places.ContainsKey(point.ID)).ToArray();
            int[] was = present.Select(point => places[point.ID]).ToArray(), previous = new int[was.Length];
            var worth = new long[was.Length];
            int best = -1;
            for (int i = 0; i < was.Length; i++)
            {
                previous[i] = -1;
                for (int k = 0; k < i; k++)
                    if (was[k] < was[i] && (previous[i] < 0 || worth[k] > worth[previous[i]])) previous[i] = k;
                bool pinned = present[i].Motion == null || Unsure.IsLocked(Known[present[i].ID]);
                worth[i] = (previous[i] < 0 ? 0 : worth[previous[i]]) + (pinned ? was.Length : 1);
                if (best < 0 || worth[i] > worth[best]) best = i;
            }
            var staying = new HashSet<string>();
            for (int at = best; at >= 0; at = previous[at]) staying.Add(present[at].ID);
            return staying;
        }
    }
}
