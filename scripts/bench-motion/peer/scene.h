// A workcell on FCL, read from what peer.go writes.
#pragma once

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>
#include <malloc.h>

#include <ctime>
#include <fstream>
#include <memory>
#include <vector>

using Posture = std::vector<double>;
using Vec = fcl::Vector3d;
using Pose = fcl::Transform3d;

inline double cpuSeconds() { return double(clock()) / CLOCKS_PER_SEC; }

inline double heapBytes() { return double(mallinfo2().uordblks + mallinfo2().hblkhd); }

// Reader reads a file of doubles.
struct Reader {
  std::ifstream file;
  explicit Reader(const char* path) : file(path, std::ios::binary) {}
  double number() {
    double x;
    if (!file.read(reinterpret_cast<char*>(&x), sizeof x)) throw std::runtime_error("the input is cut short");
    return x;
  }
  int whole() { return int(number()); }
  Posture numbers(size_t count) {
    Posture values(count);
    for (auto& x : values) x = number();
    return values;
  }
  Vec vec() { return Vec(numbers(3).data()); }
};

struct Shape {
  fcl::BVHModel<fcl::OBBRSSd> tree;
  Vec centre, half, corner;
  bool solid;
};

struct Joint {
  bool slides;
  double low, high;
};

struct Link {
  int parent;
  bool slides;
  Vec axis, point;
  std::vector<std::pair<int, double>> drives;
  Pose pose;
};

struct Body {
  Shape* shape;
  int link;
  Pose atZero, pose;
  Vec centre, half;  // of its box in the world

  void place(const Pose& at) {
    pose = at;
    centre = pose * shape->centre;
    half = pose.linear().cwiseAbs() * shape->half;
  }
  Vec gapTo(const Body& other) const { return (centre - other.centre).cwiseAbs() - half - other.half; }
  // FCL's meshes are hollow, and a workcell's boxes are filled.
  bool holds(const Body& other) const {
    if (!shape->solid) return false;
    Vec corner = pose.inverse() * (other.pose * other.shape->corner);
    return ((corner - shape->centre).cwiseAbs() - shape->half).maxCoeff() <= 0;
  }
};

struct Pair {
  Body *a, *b;
  bool keepsClearance;
};

struct Scene {
  std::vector<std::unique_ptr<Shape>> shapes;
  std::vector<Joint> joints;
  std::vector<Link> links;
  std::vector<Body> bodies;
  std::vector<Pair> pairs;
  double buildSeconds = 0, buildBytes = 0;

  explicit Scene(Reader& in) {
    for (int n = in.whole(); n > 0; n--) readShape(in);
    for (int n = in.whole(); n > 0; n--) joints.push_back({in.whole() != 0, in.number(), in.number()});
    for (int n = in.whole(); n > 0; n--) {
      links.push_back({in.whole(), in.whole() != 0, in.vec(), in.vec(), {}, Pose::Identity()});
      for (int drives = in.whole(); drives > 0; drives--) links.back().drives.push_back({in.whole(), in.number()});
    }
    bodies.resize(in.whole());
    for (auto& body : bodies) {
      body.shape = shapes[in.whole()].get();
      body.link = in.whole();
      for (int i = 0; i < 16; i++) body.atZero.matrix()(i / 4, i % 4) = in.number();
      body.place(body.atZero);
    }
    for (int n = in.whole(); n > 0; n--) pairs.push_back({&bodies[in.whole()], &bodies[in.whole()], in.whole() != 0});
  }

  void readShape(Reader& in) {
    auto shape = std::make_unique<Shape>();
    shape->solid = in.whole() != 0;
    std::vector<Vec> corners(3 * size_t(in.whole()));
    std::vector<fcl::Triangle> triangles;
    Eigen::AlignedBox3d bounds;
    for (auto& corner : corners) bounds.extend(corner = in.vec());
    for (size_t i = 0; i < corners.size(); i += 3) triangles.emplace_back(i, i + 1, i + 2);
    shape->centre = bounds.center();
    shape->half = bounds.sizes() / 2;
    shape->corner = corners[0];
    double seconds = cpuSeconds(), bytes = heapBytes();
    shape->tree.beginModel(triangles.size(), corners.size());
    shape->tree.addSubModel(corners, triangles);
    shape->tree.endModel();
    buildSeconds += cpuSeconds() - seconds;
    buildBytes += heapBytes() - bytes;
    shapes.push_back(std::move(shape));
  }

  void stand(const Posture& posture) {
    for (auto& link : links) {
      double value = 0;
      for (auto [joint, ratio] : link.drives) value += ratio * posture[joint];
      Pose own = Pose::Identity();
      if (link.slides) {
        own.translation() = value * link.axis;
      } else {
        own.linear() = Eigen::AngleAxisd(value * M_PI / 180, link.axis).toRotationMatrix();
        own.translation() = link.point - own.linear() * link.point;
      }
      link.pose = link.parent < 0 ? own : links[link.parent].pose * own;
    }
    for (auto& body : bodies) {
      if (body.link >= 0) body.place(links[body.link].pose * body.atZero);
    }
  }

  bool touches(const Posture& posture) {
    stand(posture);
    for (auto& [a, b, keepsClearance] : pairs) {
      if (a->gapTo(*b).maxCoeff() > 0) continue;
      fcl::CollisionRequestd request;
      fcl::CollisionResultd result;
      if (fcl::collide<double>(&a->shape->tree, a->pose, &b->shape->tree, b->pose, request, result)) return true;
      if (a->holds(*b) || b->holds(*a)) return true;
    }
    return false;
  }

  // One result serves all pairs, so that FCL prunes by the least distance so far.
  double least(const Posture& posture) {
    stand(posture);
    fcl::DistanceRequestd request;
    fcl::DistanceResultd result;
    for (auto& [a, b, keepsClearance] : pairs) {
      if (!keepsClearance || a->gapTo(*b).cwiseMax(0).norm() >= result.min_distance) continue;
      if (a->holds(*b) || b->holds(*a)) return 0;
      fcl::distance<double>(&a->shape->tree, a->pose, &b->shape->tree, b->pose, request, result);
    }
    return result.min_distance;
  }
};
