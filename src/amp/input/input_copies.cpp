#include "amp/input/input_copies.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <random>

#include "amp/input/file_delivery.hpp"
#include "bynet/bynet.hpp"
#include "core/error.hpp"
#include "core/host.hpp"

namespace ampsim::amp {
namespace {

// The ranks tell each other a character for each file.
constexpr char kHas = '0';
constexpr char kLacks = '1';

template <class Pipeline, class Visit>
void for_each_input_file(Pipeline& pipeline, const Visit& visit) {
  if (auto* scan = std::get_if<plans::FileScan>(&pipeline.source)) {
    for (auto& file : scan->files) visit(file);
  }
  for (auto& stage : pipeline.stages) {
    if (auto* join = std::get_if<plans::Join>(&stage.operation)) {
      for_each_input_file(join->build, visit);
    }
  }
}

std::vector<std::string> input_paths(const plans::Step& step) {
  std::vector<std::string> paths;
  for_each_input_file(step.pipeline,
                      [&](const plans::InputFile& file) { paths.push_back(file.path); });
  return paths;
}

std::vector<FileIdentity> identities_on_rank_0(const std::vector<std::string>& paths,
                                               bynet::Bynet& bynet) {
  std::vector<FileIdentity> identities(paths.size());
  for (size_t file = 0; bynet.rank() == 0 && file < paths.size(); ++file) {
    identities[file] = identify_file(paths[file]);
  }
  const size_t bytes = identities.size() * sizeof(FileIdentity);
  const std::string message = bynet.broadcast({reinterpret_cast<char*>(identities.data()), bytes});
  std::memcpy(identities.data(), message.data(), bytes);
  return identities;
}

std::string lacked_by_any(const std::vector<std::string>& lacked_by_each, size_t file_count) {
  std::string lacked(file_count, kHas);
  for (const std::string& flags : lacked_by_each) {
    for (size_t file = 0; file < file_count; ++file) {
      if (flags[file] == kLacks) lacked[file] = kLacks;
    }
  }
  return lacked;
}

std::string random_token() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace

bool reads_files(const plans::Command& command) {
  const auto* run = std::get_if<plans::RunStep>(&command);
  return run != nullptr && !input_paths(run->step).empty();
}

std::optional<plans::RunStep> InputCopies::localise(plans::RunStep command) {
  const std::vector<std::string> paths = input_paths(command.step);
  const std::vector<FileIdentity> wanted = identities_on_rank_0(paths, bynet_);
  if (paths != fetched_paths_ || wanted != fetched_) {
    drop();
    if (!fetch(paths, wanted)) return std::nullopt;
    fetched_paths_ = paths;
    fetched_ = wanted;
  }
  for_each_input_file(command.step.pipeline, [&](plans::InputFile& file) {
    if (const auto copy = copies_.find(file.path); copy != copies_.end()) file.path = copy->second;
  });
  return command;
}

void InputCopies::drop() {
  std::error_code ignored;
  if (std::exchange(owns_folder_, false)) std::filesystem::remove_all(folder_, ignored);
  fetched_paths_.clear();
  copies_.clear();
}

bool InputCopies::fetch(const std::vector<std::string>& paths,
                        const std::vector<FileIdentity>& wanted) {
  std::string lacked_here;
  for (size_t file = 0; file < paths.size(); ++file) {
    const bool has = bynet_.rank() == 0 || is_same_file(identify_file(paths[file]), wanted[file]);
    lacked_here += has ? kHas : kLacks;
  }
  const std::string lacked =
      bynet_.broadcast(lacked_by_any(bynet_.gather(lacked_here), paths.size()));
  if (lacked.find(kLacks) == lacked.npos) return true;

  const std::string token = bynet_.broadcast(random_token());
  std::exception_ptr failure;
  try {
    if (lacked_here.find(kLacks) != lacked_here.npos) join_host_folder(token);
  } catch (...) {
    failure = std::current_exception();
  }
  FileDelivery delivery(bynet_, owns_folder_, failure);
  for (size_t file = 0; file < paths.size(); ++file) {
    if (lacked[file] == kHas) continue;
    const std::string copy = fmt::format("{}/{}", folder_, file);
    if (!delivery.deliver(paths[file], copy)) return false;
    if (lacked_here[file] == kLacks) copies_[paths[file]] = copy;
  }
  return true;
}

// The ranks of a host all try to make the same folder, and the one that succeeds fills it.
void InputCopies::join_host_folder(const std::string& token) {
  const char* parent = std::getenv("TMPDIR");
  folder_ =
      fmt::format("{}/ampsim-input-{}-{}", parent != nullptr ? parent : "/tmp", token, host_name());
  owns_folder_ = mkdir(folder_.c_str(), S_IRWXU) == 0;
  if (owns_folder_) return;
  struct stat status {};
  if (errno != EEXIST || lstat(folder_.c_str(), &status) != 0 || status.st_uid != geteuid()) {
    fail(ErrorCode::Storage,
         "Cannot make {} for a copy of the input: {}. TMPDIR can name another folder.", folder_,
         std::strerror(errno));
  }
}

}  // namespace ampsim::amp
