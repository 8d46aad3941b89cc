#pragma once

#include <map>
#include <optional>

#include "amp/input/file_identity.hpp"
#include "plans/command.hpp"

namespace ampsim::bynet {
class Bynet;
}

namespace ampsim::amp {

// Lets every AMP read its share of a load's files, as rank 0 sees them. A rank that finds the very
// same file reads it in place. Other hosts are sent a copy, one for all their ranks.
class InputCopies {
 public:
  explicit InputCopies(bynet::Bynet& bynet) : bynet_(bynet) {}
  ~InputCopies() { drop(); }
  InputCopies(const InputCopies&) = delete;
  InputCopies& operator=(const InputCopies&) = delete;

  // Every rank calls this before a step that reads files. It gives the step with the paths that
  // this rank is to read, or nothing if another rank has failed.
  std::optional<plans::RunStep> localise(plans::RunStep command);

  // The copies last until this is called, since a load may read its files more than once.
  void drop();

 private:
  bool fetch(const std::vector<std::string>& paths, const std::vector<FileIdentity>& wanted);
  void join_host_folder(const std::string& token);

  bynet::Bynet& bynet_;
  std::vector<std::string> fetched_paths_;
  std::vector<FileIdentity> fetched_;
  std::map<std::string, std::string> copies_;  // Of those that this rank lacks.
  std::string folder_;
  bool owns_folder_ = false;  // It then receives the copies for its host.
};

bool reads_files(const plans::Command& command);

}  // namespace ampsim::amp
