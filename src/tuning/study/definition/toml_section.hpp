#pragma once

#include <toml++/toml.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ampsim::tuning::study {

struct Bounds {
  double least = 0;
  double most = 0;
  bool whole = false;
};

// A table of a user's TOML file. Whatever it refuses, it names the file, the line and the key.
// Wherever a list is read, one value stands for a list of one, and an absent key for none.
class TomlSection {
 public:
  // The whole of a file.
  TomlSection(std::string_view text, const std::string& file);

  // Fails, naming the nearest of these, at any other key.
  void allow_only(const std::vector<std::string>& keys) const;
  bool has(std::string_view key) const { return table_->contains(key); }

  TomlSection section(std::string_view key) const;
  std::optional<std::string> text(std::string_view key) const;
  std::optional<bool> flag(std::string_view key) const;
  std::optional<double> number(std::string_view key, Bounds bounds) const;
  std::vector<std::string> texts(std::string_view key) const;
  std::vector<double> numbers(std::string_view key, Bounds bounds) const;
  // Every key at any depth, as "outer.inner", with its values of any type as text.
  std::map<std::string, std::vector<std::string>> flattened() const;

  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const;

 private:
  explicit TomlSection(std::shared_ptr<const toml::table> table, std::string file)
      : table_(std::move(table)), file_(std::move(file)) {}

  std::vector<const toml::node*> values(std::string_view key) const;
  std::string spelling(std::string_view key, const toml::node& value) const;

  std::shared_ptr<const toml::table> table_;
  std::string file_;
};

}  // namespace ampsim::tuning::study
