#pragma once

#include <filesystem>

#include "tuning/study/study.hpp"

namespace ampsim::tuning::study {

// Where a study keeps its state and its results. Runs are numbered from 0 here, and from 1 in
// files.
class StudyFolder {
 public:
  explicit StudyFolder(const std::string& path) : path_(std::filesystem::absolute(path)) {}
  ~StudyFolder();
  StudyFolder(const StudyFolder&) = delete;
  StudyFolder& operator=(const StudyFolder&) = delete;

  // Takes the folder for this study, making it if need be. Fails, having changed nothing, if it
  // holds a different study or anything else, or if another process has taken it.
  void claim(const Study& study);
  // The study that has claimed it.
  Study read_study() const;

  std::string path() const { return path_; }
  std::string file(std::string_view name) const { return path_ / name; }
  std::string journal(size_t run) const { return file(fmt::format("runs/{}.jsonl", run + 1)); }
  std::string log(size_t run) const { return file(fmt::format("runs/{}.log", run + 1)); }

  // All or nothing.
  void write(std::string_view name, std::string_view text) const;

 private:
  void lock();
  void check_is_empty() const;

  std::filesystem::path path_;
  int lock_ = -1;
};

}  // namespace ampsim::tuning::study
