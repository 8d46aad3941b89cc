#include "tuning/study/study_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>

#include "formats/replacing_file.hpp"
#include "tuning/study/journal.hpp"

namespace ampsim::tuning {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Script, name, text)
}

namespace ampsim::tuning::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Point, ranks, amps, scale, profile, variables, settings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Study, case_name, setup, scripts, points, amps_follow_ranks,
                                   scale_follows_ranks, repeats, warm_up)

namespace {

constexpr std::string_view kStudyFile = "study.json";

// Empty if there is none.
std::string_view first_difference(const Study& left, const Study& right) {
  using Json = nlohmann::json;
  if (Json(left.setup) != Json(right.setup)) return "set-up";
  if (Json(left.scripts) != Json(right.scripts)) return "scripts";
  if (left.repeats != right.repeats || left.warm_up != right.warm_up) return "repeats";
  return Json(left) == Json(right) ? "" : "sweep";
}

// Fails if some text would not come back from the file as it is.
std::string text_of_study(const Study& study) {
  try {
    return nlohmann::json(study).dump(1) + "\n";
  } catch (const nlohmann::json::type_error&) {
    fail(ErrorCode::BadFile, "A script or a value of the study is not in UTF-8. Save it as such.");
  }
}

}  // namespace

StudyFolder::~StudyFolder() {
  if (lock_ >= 0) ::close(lock_);
}

void StudyFolder::claim(const Study& study) {
  const std::string text = text_of_study(study);
  lock();
  if (!std::filesystem::exists(file(kStudyFile))) {
    check_is_empty();
    write(kStudyFile, text);
  } else if (const std::string_view part = first_difference(read_study(), study); !part.empty()) {
    fail(ErrorCode::BadFile,
         "'{}' holds a study that differs from this one in its {}. Give -o another folder.", path(),
         part);
  }
  std::filesystem::create_directory(file("runs"));
}

Study StudyFolder::read_study() const {
  try {
    return nlohmann::json::parse(bteq::read_file(file(kStudyFile)));
  } catch (const nlohmann::json::exception&) {
    fail(ErrorCode::BadFile, "'{}' is not a study's record of itself. Give -o another folder.",
         file(kStudyFile));
  }
}

void StudyFolder::write(std::string_view name, std::string_view text) const {
  formats::ReplacingFile target(file(name));
  target.write(text);
  target.commit();
}

void StudyFolder::lock() {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (!error) lock_ = ::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock_ < 0) {
    fail(ErrorCode::BadFile, "Cannot use '{}' as a folder: {}.", path(),
         error ? error.message() : std::strerror(errno));
  }
  // Any other error is that of a file system without locks.
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    fail(ErrorCode::BadFile, "A study is already running in '{}'.", path());
  }
}

void StudyFolder::check_is_empty() const {
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    const std::string name = entry.path().filename();
    const bool is_left_by_a_kill = name.starts_with(kStudyFile) && name.ends_with(".partial");
    if (is_left_by_a_kill) continue;
    fail(ErrorCode::BadFile, "'{}' holds {} and no study. Give -o a new or an empty folder.",
         path(), name);
  }
}

}  // namespace ampsim::tuning::study
