#pragma once

namespace hearsay::cli {

/// This process's place among those that `mpirun` started. Without that, or without the MPI build, it is alone.
class Cluster {
 public:
  Cluster();

  [[nodiscard]] unsigned rank() const { return rank_; }
  [[nodiscard]] unsigned size() const { return size_; }
  /// This process's share of the cores of its machine.
  [[nodiscard]] unsigned cores() const;

  /// Waits for every other process to get here. One that exits without it ends the whole job.
  void disband() const;

 private:
  bool is_joined_ = false;
  unsigned rank_ = 0;
  unsigned size_ = 1;
  unsigned on_this_machine_ = 1;
};

}  // namespace hearsay::cli
