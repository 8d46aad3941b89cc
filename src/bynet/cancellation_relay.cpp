#include "bynet/cancellation_relay.hpp"

#include <mpi.h>

#include "bynet/start_up.hpp"

namespace ampsim::bynet {
namespace {

constexpr int kNoticeTag = 3110;

bool notice_has_arrived() {
  int arrived = 0;
  check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, kNoticeTag, MPI_COMM_WORLD, &arrived, MPI_STATUS_IGNORE),
            "MPI_Iprobe");
  return arrived != 0;
}

}  // namespace

CancellationRelay::CancellationRelay(int rank, int rank_count)
    : rank_(rank), link_count_(rank == 0 ? rank_count - 1 : 1), watch_([this] { look(); }) {}

CancellationRelay::~CancellationRelay() {
  send({});
  while (closed_links_ < link_count_) receive();
}

void CancellationRelay::begin_command() {
  ++command_;
  if (rank_ > 0) withdraw_cancellation();
}

void CancellationRelay::look() {
  while (notice_has_arrived()) receive();
  if (heard_.command == command_) cancel(heard_.cause);

  const Notice own{command_, pending_cancellation()};
  const bool is_news =
      own.cause == Cancellation::Termination
          ? sent_.cause != own.cause
          : rank_ == 0 && own.cause != Cancellation::None && sent_.command != own.command;
  if (!is_news) return;
  send(own);
  sent_ = own;
}

void CancellationRelay::send(const Notice& notice) const {
  for (int link = 0; link < link_count_; ++link) {
    const int other = rank_ == 0 ? link + 1 : 0;
    check_mpi(MPI_Send(&notice, sizeof notice, MPI_BYTE, other, kNoticeTag, MPI_COMM_WORLD),
              "MPI_Send");
  }
}

void CancellationRelay::receive() {
  check_mpi(MPI_Recv(&heard_, sizeof heard_, MPI_BYTE, MPI_ANY_SOURCE, kNoticeTag, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE),
            "MPI_Recv");
  if (heard_.cause == Cancellation::None) ++closed_links_;
  if (heard_.cause == Cancellation::Termination) cancel(heard_.cause);
}

}  // namespace ampsim::bynet
