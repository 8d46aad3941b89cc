#include "pe/maintenance/reconfig.hpp"

#include "cli/commands/commands.hpp"
#include "cli/common_options.hpp"
#include "cli/statements.hpp"

namespace ampsim::cli {
namespace {

class ReconfigCommand : public JobCommand {
  Help help() const override {
    return {"reconfig",
            "Moves a database to another number of AMPs, all or nothing",
            {{"Move to 64 AMPs", "ampsim reconfig --db shop --amps 64"},
             {"Grow to one AMP for each of eight ranks, with 1 GB of memory each",
              "mpirun -np 8 ampsim reconfig --db shop --amps 8 --set limits.memory=1GB"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.required("--db DIR", "The database", into(folder_));
    arguments.required(
        "--amps N", "The new number of AMPs, at least one for each rank",
        [this](const std::string& text) { amp_count_ = whole_number(text, 1, kMaxAmps); });
    declare_settings(arguments, settings_);
    declare_format(arguments, format_);
  }

  int lead(pe::Dispatcher& dispatcher) override {
    return print_outcome(pe::reconfigure(dispatcher, folder_, amp_count_, settings_.resolve()),
                         format_);
  }

  std::string folder_;
  uint32_t amp_count_ = 0;
  SettingSources settings_;
  formats::OutputFormat format_ = formats::OutputFormat::Table;
};

}  // namespace

CommandPointer reconfig_command() {
  return std::make_unique<ReconfigCommand>();
}

}  // namespace ampsim::cli
