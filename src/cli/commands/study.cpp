#include <iomanip>
#include <sstream>

#include "bynet/launch.hpp"
#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/signals.hpp"
#include "tuning/study/run_study.hpp"

namespace ampsim::cli {
namespace {

// Splits at blanks, except inside double quotes. No shell ever sees the words.
Take into_words(tuning::study::Words& words) {
  return [&words](const std::string& text) {
    std::istringstream stream(text);
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
  };
}

class StudyCommand : public Command {
  Help help() const override {
    return {"study",
            "Sweeps scripts over ranks, AMPs, scale, skew and settings",
            {{"Run a shipped study; start it without mpirun", "ampsim study quick -o quick"},
             {"Run your own on two hosts; the same command resumes it",
              "ampsim study joins.toml -o joins --mpirun-options '-H a:8,b:8'"},
             {"Submit each run as a Slurm job",
              "ampsim study joins.toml -o joins --launcher slurm --sbatch-options '-t 30'"},
             {"Predict wall times with a core for each AMP",
              "ampsim study duplication -o duplication --machine machine.toml"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("STUDY.toml",
                       "A study file, or a shipped study: quick, strong-scaling, weak-scaling, "
                       "skew or duplication",
                       into(name_));
    arguments.required("-o,--output DIR", "A new folder, or this study's own to resume it",
                       into(folder_));
    arguments.optional("--machine FILE.toml", "From 'calibrate': adds predicted wall times",
                       into(machine_file_));
    arguments.optional("--launcher mpirun|slurm", "What starts the runs (default: mpirun)",
                       [this](const std::string& name) { choose_launcher(name); });
    arguments.optional("--mpirun-options WORDS", "Given to each run's mpirun",
                       into_words(launch_.mpirun_options));
    arguments.optional("--sbatch-options WORDS", "Given to each run's sbatch",
                       into_words(launch_.sbatch_options));
    arguments.optional("--amps N", "In place of the study's AMPs", [this](const std::string& text) {
      amps_ = whole_number(text, 1, kMaxAmps);
    });
    declare_settings(arguments, settings_);
    declare_scripts(arguments, scripts_);
  }

  void choose_launcher(const std::string& name) {
    if (name != "mpirun" && name != "slurm") {
      fail(ErrorCode::BadSetting, "'{}' is neither mpirun nor slurm", name);
    }
    launch_.through_slurm = name == "slurm";
  }

  int run() override {
    if (bynet::has_launcher()) {
      fail(ErrorCode::BadSetting,
           "Start a study without mpirun: it launches its runs itself, on the ranks that its file "
           "lists. --mpirun-options passes options on.");
    }
    bynet::refuse_split_job();
    if (!launch_.through_slurm && !launch_.sbatch_options.empty()) {
      fail(ErrorCode::BadSetting, "--sbatch-options needs --launcher slurm.");
    }
    tuning::study::StudyFile file =
        tuning::study::read_study_file(name_, {amps_, settings_.profile, settings_.config_file,
                                               settings_.assignments, scripts_.variables});
    if (machine_file_) file.machine_file = machine_file_;
    launch_.allow_os = scripts_.allow_os;
    end_job_on_signals();
    return tuning::study::run_study(file, folder_, launch_);
  }

  std::string name_;
  std::string folder_;
  std::optional<std::string> machine_file_;
  std::optional<uint32_t> amps_;
  tuning::study::LaunchOptions launch_;
  SettingSources settings_{.profile = ""};
  bteq::ScriptOptions scripts_;
};

}  // namespace

CommandPointer study_command() {
  return std::make_unique<StudyCommand>();
}

}  // namespace ampsim::cli
