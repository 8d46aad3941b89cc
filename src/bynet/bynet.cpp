#include "bynet/bynet.hpp"

#include <chrono>
#include <climits>
#include <exception>

#include "bynet/cancellation_relay.hpp"
#include "bynet/launch.hpp"
#include "bynet/same_build.hpp"
#include "bynet/start_up.hpp"
#include "bynet/waiter.hpp"
#include "core/log.hpp"

namespace ampsim::bynet {
namespace {

int as_count(size_t number) {
  check_mpi(number <= INT_MAX ? MPI_SUCCESS : MPI_ERR_COUNT, "Sizing a message");
  return static_cast<int>(number);
}

// Parts laid end to end, one for each rank, as MPI describes them.
struct Parts {
  std::vector<int> counts;
  std::vector<int> starts;
  size_t total = 0;

  void add(size_t count) {
    counts.push_back(as_count(count));
    starts.push_back(as_count(total));
    total += count;
  }
};

// What a rank tells another at the start of a round.
struct Announcement {
  uint64_t frames = 0;  // For that other rank.
  Progress progress = Progress::Finished;
  bool sends_any = false;  // To any rank. If none does, the round is over.
};

Round round_alone(const Bytes& frames, Progress progress) {
  if (progress == Progress::Failed) return {progress};
  return {progress, {frames}};
}

}  // namespace

struct Bynet::Channel {
  Channel(int rank, int rank_count) : relay(rank, rank_count) {
    check_mpi(MPI_Type_contiguous(kFrameBytes, MPI_BYTE, &frame), "MPI_Type_contiguous");
    check_mpi(MPI_Type_commit(&frame), "MPI_Type_commit");
  }
  ~Channel() { MPI_Type_free(&frame); }

  CancellationRelay relay;
  HostShare host = find_host_share();
  Waiter waiter{host.ranks > host.cores};
  MPI_Datatype frame = MPI_DATATYPE_NULL;
  Traffic traffic;

  // Runs one of MPI's non-blocking collectives on all ranks, to its end.
  template <class Start, class... Arguments>
  void collective(Awaited awaited, Start start, Arguments... arguments) {
    MPI_Request request = MPI_REQUEST_NULL;
    const auto began = std::chrono::steady_clock::now();
    check_mpi(start(arguments..., MPI_COMM_WORLD, &request), "Starting a collective");
    const std::chrono::duration<double> starting = std::chrono::steady_clock::now() - began;
    const double seconds = starting.count() + waiter.wait(request, awaited);
    traffic.wait_seconds += seconds;
    if (awaited == Awaited::Transfer) traffic.transfer_seconds += seconds;
  }

  bool all_agree(bool holds) {
    int all_hold = holds ? 1 : 0;
    collective(Awaited::Transfer, MPI_Iallreduce, MPI_IN_PLACE, &all_hold, 1, MPI_INT, MPI_LAND);
    return all_hold != 0;
  }

  // The rest of a round once the announcements are in. `transfer` fills the receiving buffer.
  template <class Transfer>
  Round finish_round(std::span<const Announcement> announcements, Transfer transfer) {
    Round round;
    Parts incoming;
    bool any_sends = false;
    for (const Announcement& announcement : announcements) {
      round.progress = std::max(round.progress, announcement.progress);
      any_sends = any_sends || announcement.sends_any;
      incoming.add(announcement.frames);
    }
    if (round.progress == Progress::Failed) return round;
    Bytes received;
    if (any_sends) {
      try {
        received = Bytes(incoming.total * kFrameBytes);
      } catch (const std::exception&) {
        round.out_of_memory = true;
      }
      if (!all_agree(!round.out_of_memory)) {
        round.progress = Progress::Failed;
        return round;
      }
      transfer(received.data(), incoming);
    }
    for (size_t rank = 0; rank < announcements.size(); ++rank) {
      round.from_rank.push_back(
          received.slice(incoming.starts[rank] * kFrameBytes, incoming.counts[rank] * kFrameBytes));
    }
    return round;
  }
};

Bynet::Bynet() {
  if (has_launcher()) {
    start_mpi();
    check_mpi(MPI_Comm_rank(MPI_COMM_WORLD, &rank_), "MPI_Comm_rank");
    check_mpi(MPI_Comm_size(MPI_COMM_WORLD, &rank_count_), "MPI_Comm_size");
    if (rank_count_ == 1) MPI_Finalize();
  }
  start_logging(rank_);
  if (rank_count_ == 1) {
    refuse_split_job();
  } else {
    channel_ = std::make_unique<Channel>(rank_, rank_count_);
    require_same_build(*this);
  }
}

Bynet::~Bynet() {
  if (!channel_) return;
  channel_.reset();
  MPI_Finalize();
}

int Bynet::ranks_on_host() const {
  return channel_ ? channel_->host.ranks : 1;
}

std::string Bynet::broadcast(std::string message) {
  if (!channel_) return message;
  channel_->relay.begin_command();
  uint64_t size = message.size();
  channel_->collective(Awaited::Ranks, MPI_Ibcast, &size, 1, MPI_UINT64_T, 0);
  message.resize(size);
  channel_->collective(Awaited::Transfer, MPI_Ibcast, message.data(), as_count(size), MPI_BYTE, 0);
  return message;
}

std::vector<std::string> Bynet::gather(std::string_view message) {
  if (!channel_) return {std::string(message)};
  const int size = as_count(message.size());
  std::vector<int> sizes(rank_ == 0 ? rank_count_ : 0);
  channel_->collective(Awaited::Ranks, MPI_Igather, &size, 1, MPI_INT, sizes.data(), 1, MPI_INT, 0);
  Parts parts;
  for (const int part_size : sizes) parts.add(part_size);
  std::string all(parts.total, '\0');
  // A sender may still have to wait for rank 0 to finish its own AMPs' work.
  channel_->collective(rank_ == 0 ? Awaited::Transfer : Awaited::Ranks, MPI_Igatherv,
                       message.data(), size, MPI_BYTE, all.data(), parts.counts.data(),
                       parts.starts.data(), MPI_BYTE, 0);
  std::vector<std::string> messages;
  for (size_t rank = 0; rank < sizes.size(); ++rank) {
    messages.push_back(all.substr(parts.starts[rank], parts.counts[rank]));
  }
  return messages;
}

Round Bynet::redistribute(const Bytes& frames, std::span<const size_t> sizes, Progress progress) {
  if (!channel_) return round_alone(frames, progress);
  Parts outgoing;
  std::vector<Announcement> told;
  for (const size_t size : sizes) {
    outgoing.add(size / kFrameBytes);
    told.push_back({size / kFrameBytes, progress, !frames.empty()});
  }
  std::vector<Announcement> heard(rank_count_);
  constexpr int kSize = sizeof(Announcement);
  channel_->collective(Awaited::Ranks, MPI_Ialltoall, told.data(), kSize, MPI_BYTE, heard.data(),
                       kSize, MPI_BYTE);
  return channel_->finish_round(heard, [&](std::byte* received, const Parts& incoming) {
    channel_->collective(Awaited::Transfer, MPI_Ialltoallv, frames.data(), outgoing.counts.data(),
                         outgoing.starts.data(), channel_->frame, received, incoming.counts.data(),
                         incoming.starts.data(), channel_->frame);
    channel_->traffic.bytes_sent += frames.size() - sizes[rank_];
  });
}

Round Bynet::duplicate(const Bytes& frames, Progress progress) {
  if (!channel_) return round_alone(frames, progress);
  const Announcement told{frames.size() / kFrameBytes, progress, !frames.empty()};
  std::vector<Announcement> heard(rank_count_);
  constexpr int kSize = sizeof(Announcement);
  channel_->collective(Awaited::Ranks, MPI_Iallgather, &told, kSize, MPI_BYTE, heard.data(), kSize,
                       MPI_BYTE);
  return channel_->finish_round(heard, [&](std::byte* received, const Parts& incoming) {
    channel_->collective(Awaited::Transfer, MPI_Iallgatherv, frames.data(), as_count(told.frames),
                         channel_->frame, received, incoming.counts.data(), incoming.starts.data(),
                         channel_->frame);
    channel_->traffic.bytes_sent += frames.size() * (rank_count_ - 1);
  });
}

Traffic Bynet::take_traffic() {
  return channel_ ? std::exchange(channel_->traffic, {}) : Traffic();
}

}  // namespace ampsim::bynet
