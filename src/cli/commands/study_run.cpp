#include "bynet/hardware.hpp"
#include "bynet/same_build.hpp"
#include "cli/commands/commands.hpp"
#include "tuning/study/running/measuring.hpp"

namespace ampsim::cli {
namespace {

class StudyRunCommand : public Command {
  Help help() const override {
    return {
        .name = "study-run",
        .summary = "Measures one point of a study, as 'study' has it do",
        .examples = {{"Finish the second run of a study", "mpirun -np 2 ampsim study-run quick 2"}},
        .is_hidden = true};
  }

  void declare(Arguments& arguments) override {
    arguments.required("DIR", "The study's folder", into(folder_));
    arguments.required("RUN", "The run's number", [this](const std::string& text) {
      setting_.run = whole_number(text, 1, UINT32_MAX) - 1;
    });
    arguments.flag("--allow-os", "Lets .OS run shell commands", setting_.allow_os);
  }

  int run() override {
    return run_on_ranks([this](bynet::Bynet& bynet) {
      setting_.hosts = bynet::describe_hosts(bynet);
      setting_.versions = {{"ampsim", AMPSIM_VERSION},
                           {"build", bynet::checksum_of_program()},
                           {"compiler", __VERSION__},
                           {"MPI", bynet::mpi_version()}};
      return lead_or_serve(bynet, [this](pe::Dispatcher& dispatcher) {
        tuning::study::measure_point(tuning::study::StudyFolder(folder_), setting_, dispatcher);
        return 0;
      });
    });
  }

  std::string folder_;
  tuning::study::RunSetting setting_;
};

}  // namespace

CommandPointer study_run_command() {
  return std::make_unique<StudyRunCommand>();
}

}  // namespace ampsim::cli
