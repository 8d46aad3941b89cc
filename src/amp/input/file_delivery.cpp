#include "amp/input/file_delivery.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "bynet/bynet.hpp"
#include "core/cancellation.hpp"

namespace ampsim::amp {
namespace {

using bynet::Progress;

constexpr size_t kDeliveryRoundBytes = 4 << 20;
constexpr size_t kSmallestPieceBytes = 64 << 10;

// A piece is its length, that many bytes of the file, and padding to a whole frame.
using PieceLength = uint64_t;

struct OutgoingPieces {
  bynet::Bytes frames;
  std::vector<size_t> sizes;
  Progress progress = Progress::Finished;
};

void read_piece(std::ifstream& file, const std::string& path, std::span<const size_t> receivers,
                OutgoingPieces& outgoing) {
  std::string piece(std::max(kDeliveryRoundBytes / receivers.size(), kSmallestPieceBytes), '\0');
  file.read(piece.data() + sizeof(PieceLength), piece.size() - sizeof(PieceLength));
  if (file.fail() && !file.eof()) {
    fail(ErrorCode::BadFile, "Cannot read {}: {}.", path, std::strerror(errno));
  }
  const PieceLength length = file.gcount();
  std::memcpy(piece.data(), &length, sizeof length);
  piece.resize((sizeof length + length + bynet::kFrameBytes - 1) & ~(bynet::kFrameBytes - 1));

  outgoing.frames = bynet::Bytes(piece.size() * receivers.size());
  for (size_t index = 0; index < receivers.size(); ++index) {
    std::memcpy(&outgoing.frames[index * piece.size()], piece.data(), piece.size());
    outgoing.sizes[receivers[index]] = piece.size();
  }
  if (!file.eof()) outgoing.progress = Progress::MoreToSend;
}

void append_piece(const bynet::Bytes& piece, const std::string& path) {
  PieceLength length = 0;
  std::memcpy(&length, piece.data(), sizeof length);
  std::ofstream file(path, std::ios::binary | std::ios::app);
  file.write(reinterpret_cast<const char*>(piece.data()) + sizeof length, length);
  file.close();
  if (!file) {
    fail(ErrorCode::Storage,
         "Cannot write {}, a copy of input that this host cannot see: {}. TMPDIR can name another "
         "folder.",
         path, std::strerror(errno));
  }
}

}  // namespace

FileDelivery::FileDelivery(bynet::Bynet& bynet, bool is_receiver, std::exception_ptr failure)
    : bynet_(bynet), is_receiver_(is_receiver), failure_(std::move(failure)) {
  const std::vector<std::string> wishes = bynet_.gather(is_receiver ? "send" : "");
  for (size_t rank = 0; rank < wishes.size(); ++rank) {
    if (!wishes[rank].empty()) receivers_.push_back(rank);
  }
}

template <class Action>
void FileDelivery::attempt(Action action) {
  try {
    if (!failure_) action();
  } catch (...) {
    failure_ = std::current_exception();
  }
}

// The last round carries nothing. It tells every rank that all the copies are complete.
bool FileDelivery::deliver(const std::string& source, const std::string& copy) {
  std::ifstream file;
  if (!receivers_.empty()) file.open(source, std::ios::binary);
  for (bool is_sent = false;;) {
    OutgoingPieces outgoing{.sizes = std::vector<size_t>(bynet_.rank_count())};
    attempt([&] {
      check_cancelled();
      if (!receivers_.empty() && !is_sent) read_piece(file, source, receivers_, outgoing);
    });
    const bynet::Round round = bynet_.redistribute(outgoing.frames, outgoing.sizes,
                                                   failure_ ? Progress::Failed : outgoing.progress);
    if (failure_) std::rethrow_exception(failure_);
    if (round.out_of_memory) throw std::bad_alloc();
    if (round.progress == Progress::Failed) return false;
    if (is_sent) return true;
    if (is_receiver_) attempt([&] { append_piece(round.from_rank[0], copy); });
    is_sent = round.progress == Progress::Finished;
  }
}

}  // namespace ampsim::amp
