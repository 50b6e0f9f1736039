using System;
using System.Diagnostics;
using System.Threading;
using System.Windows.Forms;
using StandIn;

namespace StandIn
{
    /// <summary>A simulation that only takes its time: nothing moves.</summary>
    static class Simulation
    {
        const double UntimedSeconds = 3;

        public static readonly Stopwatch Clock = new Stopwatch();
        public static Node Operation;
        public static bool InsidePlay;

        public static double Speed = 1;

        static double Length { get { return Operation.Duration > 0 ? Operation.Duration : UntimedSeconds; } }
        public static double Time { get { return Math.Min(Clock.Elapsed.TotalSeconds * Speed, Length); } }
        public static bool HasEnded { get { return Time >= Length; } }

        [OnLoad]
        static void Load()
        {
            Clock.Reset();
            Operation = null;
        }

        public static void Rewind()
        {
            if (InsidePlay) throw World.Breach("a simulation was rewound while it played");
            Clock.Reset();
        }
    }
}

namespace Tecnomatix.Engineering
{
    public sealed partial class TxDocument
    {
        public TxSimulationPlayer SimulationPlayer { get { World.Enter(); return new TxSimulationPlayer(); } }

        public ITxOperation CurrentOperation
        {
            get
            {
                World.Enter();
                return Simulation.Operation == null || Simulation.Operation.Gone ? null : (ITxOperation)Wrapper.For(Simulation.Operation);
            }
            set
            {
                World.Enter("CurrentOperation=");
                if (Simulation.Clock.Elapsed > TimeSpan.Zero) throw World.Breach("the operation was changed without a rewind, so PS asks whether to reset");
                Simulation.Operation = ((Wrapper)value).Use();
            }
        }
    }

    public sealed partial class TxSimulationPlayer
    {
        internal TxSimulationPlayer() { }

        /// <summary>It returns when the simulation ends or is halted, and runs the message loop meanwhile.</summary>
        public void Play() { World.Enter(); Run(1); }

        /// <summary>An operation that is played to its end has a duration from then on.</summary>
        public void PlayWithoutRefresh()
        {
            World.Enter();
            Run(500);
            if (Simulation.HasEnded) Simulation.Operation.Fields["duration"] = Simulation.Time;
        }

        public double CurrentTime { get { World.Enter(); return Simulation.Time; } }

        static void Run(double speed)
        {
            Simulation.Speed = speed;
            if (Simulation.InsidePlay) throw World.Breach("Play was called inside Play");
            Simulation.InsidePlay = true;
            for (Simulation.Clock.Start(); Simulation.Clock.IsRunning && !Simulation.Operation.Gone && !Simulation.HasEnded; Thread.Sleep(1)) Application.DoEvents();
            Simulation.Clock.Stop();
            Simulation.InsidePlay = false;
        }

        public bool IsSimulationRunning() { World.Enter(); return Simulation.Clock.IsRunning; }

        public void Pause() { World.Enter(); Simulation.Clock.Stop(); }

        public void Stop() { World.Enter(); Simulation.Clock.Stop(); }

        public void Rewind() { World.Enter(); Simulation.Rewind(); }
    }
}
