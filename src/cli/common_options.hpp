#pragma once

#include "bteq/script_runner.hpp"
#include "cli/arguments.hpp"
#include "cli/setting_sources.hpp"
#include "pe/session/session.hpp"

// The options that several commands share.
namespace ampsim::cli {

inline constexpr uint32_t kMaxAmps = 4096;

// --db and --amps.
void declare_database(Arguments& arguments, pe::DatabaseOptions& database);
// --profile, --config and --set.
void declare_settings(Arguments& arguments, SettingSources& settings);
// --var and --allow-os.
void declare_scripts(Arguments& arguments, bteq::ScriptOptions& scripts);
// --format.
void declare_format(Arguments& arguments, formats::OutputFormat& format);

// What every command that runs statements takes.
struct SessionOptions {
  pe::DatabaseOptions database;
  SettingSources settings;
  bteq::ScriptOptions scripts;
  formats::OutputFormat format = formats::OutputFormat::Table;

  void declare(Arguments& arguments);
  pe::Session open(pe::Dispatcher& dispatcher) const;
};

}  // namespace ampsim::cli
