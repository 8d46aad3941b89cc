#pragma once

#include "bteq/script_runner.hpp"
#include "cli/arguments.hpp"
#include "cli/setting_sources.hpp"
#include "core/row_hash.hpp"
#include "pe/session/session.hpp"

// The options that several commands share.
namespace ampsim::cli {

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
  // A command that has nothing to do in a new database clears this, and makes none.
  bool makes_database = true;

  void declare(Arguments& arguments);
  pe::Session open(pe::Dispatcher& dispatcher) const;
};

}  // namespace ampsim::cli
