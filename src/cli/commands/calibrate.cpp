#include <iostream>

#include "bynet/hardware.hpp"
#include "cli/commands/commands.hpp"
#include "core/error.hpp"
#include "core/log.hpp"
#include "tuning/study/machine_file.hpp"

namespace ampsim::cli {
namespace {

class CalibrateCommand : public Command {
  Help help() const override {
    return {
        "calibrate",
        "Measures the network between ranks, for a study's predictions",
        {{"Measure this machine's shared memory", "mpirun -np 2 ampsim calibrate -o machine.toml"},
         {"Measure a cluster, with a rank on each core",
          "mpirun --hostfile hosts ampsim calibrate -o cluster.toml"}}};
  }

  void declare(Arguments& arguments) override {
    arguments.optional("-o,--output FILE.toml", "The machine file, which is also printed",
                       into(path_));
  }

  int run() override {
    return run_on_ranks([this](bynet::Bynet& bynet) {
      if (bynet.rank_count() < 2) {
        fail(ErrorCode::BadSetting,
             "There is no network to measure on one rank. Run 'mpirun -np 2 ampsim calibrate', or "
             "on more ranks.");
      }
      const std::vector<Host> hosts = bynet::describe_hosts(bynet);
      const Network network = bynet::measure_network(bynet);
      if (bynet.rank() > 0) return 0;
      const std::string text = tuning::study::machine_file_text(network, hosts);
      std::cout << text;
      if (path_) tuning::study::write_machine_file(*path_, text);
      for (const Host& host : hosts) {
        if (host.ranks <= host.cores) continue;
        log(LogLevel::Warning, "{} had more ranks than cores, so these figures are too slow.",
            host.name);
      }
      return 0;
    });
  }

  std::optional<std::string> path_;
};

}  // namespace

CommandPointer calibrate_command() {
  return std::make_unique<CalibrateCommand>();
}

}  // namespace ampsim::cli
