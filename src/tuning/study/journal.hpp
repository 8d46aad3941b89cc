#pragma once

#include <map>
#include <nlohmann/json.hpp>

#include "tuning/study/prediction.hpp"

namespace ampsim {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Host, name, processor, system, ranks, cores)
}

namespace ampsim::tuning::study {

// One start of a run. A run that was interrupted has several.
struct Start {
  std::string time;
  std::map<std::string, std::string> versions;
  std::vector<Host> hosts;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Start, time, versions, hosts)

// One execution of one script.
struct Measurement {
  size_t script = 0;
  uint32_t repeat = 1;
  uint32_t cores = 0;           // Of all hosts; 0 if the run never got here.
  bool oversubscribed = false;  // Some host had more ranks than cores.
  int error_code = 0;
  std::string error;
  std::map<std::string, double> figures;  // By their columns' names. None unless the script ran.
  Demand demand;
};

// A run's record of what it has done so far: a line of JSON for each start and each measurement.
struct Journal {
  std::vector<Start> starts;
  std::vector<Measurement> measurements;

  // An absent file is an empty journal. A line that a kill has cut short counts for nothing.
  static Journal read(const std::string& path);

  bool has(size_t script, uint32_t repeat) const;
};

class JournalWriter {
 public:
  // Waits for any other writer to end, so the journal is best read only afterwards.
  explicit JournalWriter(std::string path);
  ~JournalWriter();
  JournalWriter(const JournalWriter&) = delete;
  JournalWriter& operator=(const JournalWriter&) = delete;

  void add(const Start& start);
  void add(const Measurement& measurement);

 private:
  void append(std::string_view text);

  std::string path_;
  int descriptor_;
};

}  // namespace ampsim::tuning::study
