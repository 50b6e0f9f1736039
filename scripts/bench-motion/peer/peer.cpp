// The peers of bench-motion: FCL for contact and distance, and OMPL on FCL for planning.
// It reads a scene, and then answers the requests on its input. All numbers are doubles.
#include <ompl/base/spaces/RealVectorStateSpace.h>
#include <ompl/geometric/SimpleSetup.h>
#include <ompl/geometric/planners/rrt/RRTConnect.h>

#include <cstdio>

#include "scene.h"

namespace ob = ompl::base;
namespace og = ompl::geometric;

// As in peer.go.
enum Request { Done, Touches, Least, Sample, Plan };

static void answer(double x) { fwrite(&x, sizeof x, 1, stdout); }

template <class Check>
static void checkPostures(Scene& scene, Reader& in, Check check) {
  std::vector<Posture> postures(in.whole());
  for (auto& posture : postures) posture = in.numbers(scene.joints.size());
  std::vector<double> results;
  results.reserve(postures.size());
  double start = cpuSeconds();
  for (auto& posture : postures) results.push_back(check(posture));
  answer(cpuSeconds() - start);
  for (double result : results) answer(result);
}

static bool touchesOnMove(Scene& scene, Reader& in) {
  Posture from = in.numbers(scene.joints.size()), to = in.numbers(scene.joints.size()), posture = from;
  int steps = in.whole();
  for (int step = 0; step <= steps; step++) {
    for (size_t i = 0; i < posture.size(); i++) posture[i] = from[i] + (to[i] - from[i]) * step / steps;
    if (scene.touches(posture)) return true;
  }
  return false;
}

// plan moves the first joints, in radians and metres. It answers with its time, and the postures of its path.
static void plan(Scene& scene, Reader& in) {
  const double sampling = 0.0005, range = 0.3;
  Posture from = in.numbers(scene.joints.size()), to = in.numbers(scene.joints.size()), posture = from;
  int moved = in.whole();
  double limit = in.number();
  auto unit = [&](int i) { return scene.joints[i].slides ? 1000 : 180 / M_PI; };
  auto space = std::make_shared<ob::RealVectorStateSpace>();
  for (int i = 0; i < moved; i++) space->addDimension(scene.joints[i].low / unit(i), scene.joints[i].high / unit(i));
  auto postureOf = [&](const ob::State* state) -> Posture& {
    for (int i = 0; i < moved; i++) posture[i] = state->as<ob::RealVectorStateSpace::StateType>()->values[i] * unit(i);
    return posture;
  };
  ob::ScopedState<> start(space), goal(space);
  for (int i = 0; i < moved; i++) {
    start[i] = from[i] / unit(i);
    goal[i] = to[i] / unit(i);
  }
  og::SimpleSetup setup(space);
  setup.setStateValidityChecker([&](const ob::State* state) { return !scene.touches(postureOf(state)); });
  setup.getSpaceInformation()->setStateValidityCheckingResolution(sampling / space->getMaximumExtent());
  setup.setStartAndGoalStates(start, goal);
  auto planner = std::make_shared<og::RRTConnect>(setup.getSpaceInformation());
  planner->setRange(range);
  setup.setPlanner(planner);

  double began = cpuSeconds();
  setup.solve(ob::PlannerTerminationCondition([&] { return cpuSeconds() - began > limit; }));
  double searching = cpuSeconds() - began;
  std::vector<ob::State*> states;
  if (setup.haveExactSolutionPath()) {
    setup.simplifySolution();
    states = setup.getSolutionPath().getStates();
  }
  answer(searching);
  answer(cpuSeconds() - began);
  answer(states.size());
  for (auto* state : states) {
    for (double x : postureOf(state)) answer(x);
  }
}

int main() {
  ompl::msg::setLogLevel(ompl::msg::LOG_ERROR);
  ompl::RNG::setSeed(1);
  Reader in("/dev/stdin");
  Scene scene(in);
  answer(scene.buildSeconds);
  answer(scene.buildBytes);
  for (;;) {
    fflush(stdout);
    switch (in.whole()) {
      case Touches:
        checkPostures(scene, in, [&](const Posture& posture) { return scene.touches(posture); });
        break;
      case Least:
        checkPostures(scene, in, [&](const Posture& posture) { return scene.least(posture); });
        break;
      case Sample:
        answer(touchesOnMove(scene, in));
        break;
      case Plan:
        plan(scene, in);
        break;
      default:
        return 0;
    }
  }
}
