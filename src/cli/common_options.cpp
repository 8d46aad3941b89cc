#include "cli/common_options.hpp"

#include "bteq/words.hpp"
#include "core/error.hpp"
#include "pe/catalog/database_folder.hpp"

namespace ampsim::cli {
namespace {

formats::OutputFormat format_named(const std::string& name) {
  if (name == "table") return formats::OutputFormat::Table;
  if (name == "csv") return formats::OutputFormat::Csv;
  if (name == "jsonl") return formats::OutputFormat::JsonLines;
  fail(ErrorCode::BadSetting, "'{}' is none of table, csv and jsonl", name);
}

void define_variable(bteq::Variables& variables, const std::string& text) {
  auto [name, value] = assignment(text);
  if (bteq::leading_word(name) != name) {
    fail(ErrorCode::BadSetting, "a name has only letters, digits and underscores");
  }
  variables[name] = std::move(value);
}

}  // namespace

void declare_settings(Arguments& arguments, SettingSources& settings) {
  arguments.optional("--profile classic|modern", "The optimizer's generation",
                     into(settings.profile));
  arguments.optional("--config FILE.toml", "Settings from a file", into(settings.config_file));
  arguments.optional(
      "--set KEY=VALUE", "A setting; wins over --config",
      [&](const std::string& text) { settings.assignments.push_back(assignment(text)); });
}

void declare_scripts(Arguments& arguments, bteq::ScriptOptions& scripts) {
  arguments.optional("--var NAME=VALUE", "Fills ${NAME} and $NAME in scripts",
                     [&](const std::string& text) { define_variable(scripts.variables, text); });
  arguments.flag("--allow-os", "Lets .OS run shell commands", scripts.allow_os);
}

void declare_format(Arguments& arguments, formats::OutputFormat& format) {
  arguments.optional("--format table|csv|jsonl", "Of results",
                     [&](const std::string& text) { format = format_named(text); });
}

void SessionOptions::declare(Arguments& arguments) {
  arguments.optional("--db DIR",
                     makes_database ? "The database, made if absent (default: a temporary one)"
                                    : "The database, which must exist",
                     into(database.folder));
  arguments.optional(
      "--amps N", "AMPs of a new database (default: one for each rank)",
      [this](const std::string& text) { database.amp_count = whole_number(text, 1, kMaxAmps); });
  declare_settings(arguments, settings);
  declare_scripts(arguments, scripts);
  declare_format(arguments, format);
}

pe::Session SessionOptions::open(pe::Dispatcher& dispatcher) const {
  if (!makes_database && database.folder) pe::DatabaseFolder::existing(*database.folder);
  return {dispatcher, database, settings.resolve()};
}

}  // namespace ampsim::cli
