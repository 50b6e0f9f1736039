using System;
using System.Threading.Tasks;
using Tecnomatix.Engineering;

namespace TxAgent.Player
{
    public sealed class Request
    {
        public string Action, Operation = "";
    }

    /// <summary>Drives the study's own player, so that PS's buttons and these commands act on the same simulation.</summary>
    public static class Controls
    {
        const int PatienceMilliseconds = 5000;

        /// <summary>One call of Play, which holds the drain until the simulation ends or is halted.</summary>
        sealed class Run
        {
            public readonly TaskCompletionSource<Exception> Begun = new TaskCompletionSource<Exception>();
            public readonly TaskCompletionSource<bool> Ended = new TaskCompletionSource<bool>();
            public bool Halted;
            // Of a measurement.
            public string Operation, Error;
            public Func<TxSimulationPlayer, ITxOperation, double> Time;
            public double Seconds;
        }

        // Of the UI thread. The ids carry their load, so after a reload they match nothing.
        static Run running, measured;
        static string played, paused, earlier;

        [Operation("player", Runs = Runs.InBackground, Interrupts = true)]
        public static Map Drive(Job job, Request request)
        {
            switch (request.Action)
            {
                case "play":
                    Play(job, new Run { Operation = request.Operation });
                    break;
                case "measure":
                    Play(job, new Run { Operation = request.Operation, Time = Units.Part<Func<TxSimulationPlayer, ITxOperation, double>>("time") });
                    break;
                case "measured":
                    return Outcome(job, request.Operation);
                case "pause":
                    Halt(job, player => Pause(job.Study, player));
                    break;
                case "stop":
                    Halt(job, Stop);
                    break;
                case "reset":
                    Halt(job, Stop);
                    job.OnUI(() => Rewind(job));
                    break;
                default:
                    throw Fault.Unsupported(Words.NoSuchFeature("name", request.Action));
            }
            return null;
        }

        static void Play(Job job, Run run)
        {
            string id = run.Operation;
            job.OnUI(() =>
            {
                ITxObject operation = job.Study.Get(new[] { id })[0];
                if (!(operation is ITxOperation)) throw Fault.Unsupported(Words.NotPlayable("name", operation.Name));
                if (running != null || paused != id && job.Study.Document.SimulationPlayer.IsSimulationRunning()) throw Fault.Unsupported(Words.StillPlaying());
                job.MustBeAlone();
                if (run.Time != null)
                {
                    Stop(job.Study.Document.SimulationPlayer);
                    measured = run;
                }
                Cue(job.Study, operation);
                Watcher.Announce("playing", operation.Name);
                running = run;
                job.Afterwards(() => Perform(job, run));
            });
            // A Play that keeps the message loop from running can tell of no failure in time.
            if (run.Begun.Task.Wait(PatienceMilliseconds) && run.Begun.Task.Result != null) throw Fault.Failed(Fault.Describe(run.Begun.Task.Result));
        }

        static void Cue(Study study, ITxObject operation)
        {
            string id = study.IdOf(operation), current = study.IdOf(study.Document.CurrentOperation);
            if (current != played) earlier = current;
            // Without a rewind PS may ask whether to reset, or start this operation from where the last ended.
            if (current != null && (current != id || paused != id)) study.Document.SimulationPlayer.Rewind();
            if (current != id) study.Document.CurrentOperation = (ITxOperation)operation;
            played = id;
            paused = null;
        }

        static void Perform(Job job, Run run)
        {
            Exception failure = null;
            try
            {
                job.Afterwards(() => run.Begun.TrySetResult(null), interrupts: true); // from inside Play
                if (!job.Study.IsOpen) throw Fault.Failed(Words.StudyChanging());
                if (run.Time != null) Measure(job, run);
                else if (!run.Halted) job.Study.Document.SimulationPlayer.Play();
            }
            catch (Exception e)
            {
                failure = e;
                run.Error = Fault.Describe(e);
                Log.Write("play: " + e);
            }
            running = null;
            Watcher.Announce("playing", null);
            run.Begun.TrySetResult(failure);
            run.Ended.SetResult(true);
        }

        // It resets here, so that the study is as it was even if the daemon has gone.
        static void Measure(Job job, Run run)
        {
            TxDocument document = job.Study.Document;
            try
            {
                if (!run.Halted) run.Seconds = run.Time(document.SimulationPlayer, document.CurrentOperation);
            }
            finally
            {
                Stop(document.SimulationPlayer);
                Rewind(job);
            }
        }

        static Map Outcome(Job job, string id)
        {
            var outcome = new Map();
            job.OnUI(() =>
            {
                if (measured == null || measured.Operation != id) return;
                if (measured == running) outcome.With("playing", true);
                else if (measured.Error != null) outcome.With("error", measured.Error);
                else if (!measured.Halted && measured.Seconds > 0) outcome.With("seconds", measured.Seconds);
            });
            return outcome;
        }

        // Whether PS heeds a command from inside Play is not known, so the answer waits for Play to return.
        static void Halt(Job job, Action<TxSimulationPlayer> command)
        {
            Run run = null;
            job.OnUI(() =>
            {
                command(job.Study.Document.SimulationPlayer);
                run = running;
                if (run != null) run.Halted = true;
            });
            if (run != null && !run.Ended.Task.Wait(PatienceMilliseconds)) throw Fault.Failed(Words.StillPlaying());
        }

        static void Pause(Study study, TxSimulationPlayer player)
        {
            if (running == null && !player.IsSimulationRunning()) return;
            Units.Part<Action<TxSimulationPlayer>>("pause")(player);
            paused = study.IdOf(study.Document.CurrentOperation);
        }

        static void Stop(TxSimulationPlayer player)
        {
            if (running != null || paused != null || player.IsSimulationRunning()) player.Stop();
            paused = null;
        }

        // Changing the current operation may reset a simulation, so the user's own comes back only here.
        static void Rewind(Job job)
        {
            job.MustBeAlone();
            Study study = job.Study;
            string current = study.IdOf(study.Document.CurrentOperation);
            if (current == null) return;
            study.Document.SimulationPlayer.Rewind();
            ITxObject operation;
            if (current == played && earlier != null && study.Find(new[] { earlier }).TryGetValue(earlier, out operation))
                study.Document.CurrentOperation = (ITxOperation)operation;
            played = earlier = null;
            TxApplication.RefreshDisplay();
        }
    }
}
