#include <getopt.h>

#include <array>
#include <iostream>

#include "cli/job.hpp"
#include "suites.hpp"

namespace ampsim::tests {
namespace {

constexpr std::string_view kUsage =
    "Usage: sql_tests [--amps N] [--profile P] [--set KEY=VALUE] FILE...\n"
    "  --statistics     Collects statistics on every table before each query.\n"
    "  --sqlite         The files are from SQLite's suite, as every .gz file is taken to be.\n"
    "  --stride N       Runs every Nth query of such a file.\n"
    "  --show-refusals  Prints its refused queries too.\n"
    "  --seeds N        Runs the generated queries of N seeds; --amps is then the fewest.\n"
    "  --first-seed N\n";

struct Arguments {
  std::vector<std::string> files;
  bool sqlite = false;
  size_t stride = 1;
  bool show_refusals = false;
  uint32_t seed_count = 0;
  uint32_t first_seed = 1;
};

Arguments parse_arguments(int count, char** words, TestSystem& system) {
  const std::array<option, 10> known{{{"amps", required_argument, nullptr, 'a'},
                                      {"profile", required_argument, nullptr, 'p'},
                                      {"set", required_argument, nullptr, 's'},
                                      {"statistics", no_argument, nullptr, 'c'},
                                      {"sqlite", no_argument, nullptr, 'q'},
                                      {"stride", required_argument, nullptr, 'n'},
                                      {"seeds", required_argument, nullptr, 'g'},
                                      {"first-seed", required_argument, nullptr, 'f'},
                                      {"show-refusals", no_argument, nullptr, 'r'}}};
  Arguments arguments;
  for (int letter = 0; (letter = getopt_long(count, words, "", known.data(), nullptr)) != -1;) {
    const std::string value = optarg != nullptr ? optarg : "";
    const size_t equals = value.find('=');
    switch (letter) {
      case 'a': system.amp_count = std::stoul(value); break;
      case 'p': system.settings.profile = value; break;
      case 's':
        system.settings.assignments.emplace_back(value.substr(0, equals), value.substr(equals + 1));
        break;
      case 'c': system.collects_statistics = true; break;
      case 'q': arguments.sqlite = true; break;
      case 'n': arguments.stride = std::max(std::stoul(value), 1UL); break;
      case 'r': arguments.show_refusals = true; break;
      case 'g': arguments.seed_count = std::stoul(value); break;
      case 'f': arguments.first_seed = std::stoul(value); break;
      default: fail(ErrorCode::BadSetting, "{}", kUsage);
    }
  }
  arguments.files.assign(words + optind, words + count);
  if (arguments.files.empty() && arguments.seed_count == 0)
    fail(ErrorCode::BadSetting, "{}", kUsage);
  return arguments;
}

bool run_file(const std::string& file, const TestSystem& system, const Arguments& arguments) {
  try {
    return arguments.sqlite || file.ends_with(".gz")
               ? run_sqlite_file(file, system, arguments.stride, arguments.show_refusals)
               : run_project_file(file, system);
  } catch (const std::exception& error) {
    std::cout << fmt::format("{}: FAILED: {}\n", file, error.what());
    return false;
  }
}

}  // namespace
}  // namespace ampsim::tests

int main(int argument_count, char** words) {
  using namespace ampsim;
  const auto run_tests = [&](pe::Dispatcher& dispatcher) {
    tests::TestSystem system{dispatcher};
    const tests::Arguments arguments = tests::parse_arguments(argument_count, words, system);
    bool passed = arguments.seed_count == 0 ||
                  tests::run_generated_queries(arguments.first_seed, arguments.seed_count, system);
    for (const std::string& file : arguments.files)
      passed &= tests::run_file(file, system, arguments);
    return passed ? 0 : 1;
  };
  return cli::exit_status_of([&] { return cli::run_job(run_tests); });
}
