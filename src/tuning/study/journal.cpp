#include "tuning/study/journal.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

#include "core/error.hpp"
#include "tuning/output_forms.hpp"

namespace ampsim::tuning::study {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Demand, cpu_seconds, steps, exchanges, link_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, script, repeat, cores, oversubscribed, error_code,
                                   error, figures, demand)

Journal Journal::read(const std::string& path) {
  Journal journal;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    try {
      const auto entry = nlohmann::json::parse(line);
      if (entry.contains("start")) {
        journal.starts.push_back(entry.at("start"));
      } else {
        journal.measurements.push_back(entry.at("measurement"));
      }
    } catch (const nlohmann::json::exception&) {
      continue;
    }
  }
  return journal;
}

bool Journal::has(size_t script, uint32_t repeat) const {
  return std::any_of(measurements.begin(), measurements.end(), [&](const Measurement& taken) {
    return taken.script == script && taken.repeat == repeat;
  });
}

JournalWriter::JournalWriter(std::string path)
    : path_(std::move(path)),
      descriptor_(::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(ErrorCode::BadFile, "Cannot open {}: {}.", path_, std::strerror(errno));
  // Unchecked: some parallel file systems have no locks, and a study must still run on them.
  ::flock(descriptor_, LOCK_EX);
  char last = '\n';
  const off_t size = ::lseek(descriptor_, 0, SEEK_END);
  if (size > 0 && ::pread(descriptor_, &last, 1, size - 1) == 1 && last != '\n') append("\n");
}

JournalWriter::~JournalWriter() {
  ::close(descriptor_);
}

void JournalWriter::add(const Start& start) {
  append(json_text({{"start", start}}) + "\n");
}

void JournalWriter::add(const Measurement& measurement) {
  append(json_text({{"measurement", measurement}}) + "\n");
}

// No sync: it would disturb the next measurement, and what a power cut loses is measured again.
void JournalWriter::append(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor_, text.data(), text.size());
    if (count < 0) fail(ErrorCode::Storage, "Cannot write {}: {}.", path_, std::strerror(errno));
    text.remove_prefix(count);
  }
}

}  // namespace ampsim::tuning::study
