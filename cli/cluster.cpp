#include "cli/cluster.h"

#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <thread>

#ifdef HEARSAY_MPI
#include <mpi.h>
#endif

namespace hearsay::cli {

#ifdef HEARSAY_MPI

// By default, a failure in any of these calls ends the job.
Cluster::Cluster() : is_joined_(std::getenv("PMIX_RANK") != nullptr) {
  if (!is_joined_) {
    return;  // Alone, MPI would start a daemon for nothing.
  }
  const auto ask = [](auto question, MPI_Comm group) {
    int answer = 0;
    question(group, &answer);
    return static_cast<unsigned>(answer);
  };
  int threading = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threading);
  rank_ = ask(MPI_Comm_rank, MPI_COMM_WORLD);
  size_ = ask(MPI_Comm_size, MPI_COMM_WORLD);
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  on_this_machine_ = ask(MPI_Comm_size, machine);
  MPI_Comm_free(&machine);
}

#else

Cluster::Cluster() = default;

#endif

void Cluster::disband() const {
  if (is_joined_) {
#ifdef HEARSAY_MPI
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
#endif
  }
}

unsigned Cluster::cores() const {
  // A batch system, or mpirun, may have bound the process to only some.
  const unsigned share = std::thread::hardware_concurrency() / on_this_machine_;
  cpu_set_t bound;
  const bool is_bound = sched_getaffinity(0, sizeof bound, &bound) == 0;
  return std::max(1U, is_bound ? std::min(share, static_cast<unsigned>(CPU_COUNT(&bound))) : share);
}

}  // namespace hearsay::cli
