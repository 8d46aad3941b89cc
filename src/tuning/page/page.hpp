#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace ampsim::tuning {

// One HTML file that needs no other file and no network. Its scripts build all that it shows from
// its data, so no text of a user's is ever read as markup.
class Page {
 public:
  // `files` are scripts and style sheets by their paths under src/tuning/, in the order in which
  // they run. They come after Chart.js and the files of this folder.
  Page(std::string title, std::vector<std::string_view> files);

  // For `await Page.data(name)`. Large data is compressed, and unpacked only when it is asked for.
  // A byte that is not UTF-8 becomes U+FFFD.
  void add_data(std::string_view name, const nlohmann::json& data);

  // All or nothing.
  void write(const std::string& path) const;

 private:
  std::string title_;
  std::vector<std::string_view> files_;
  std::string data_elements_;
};

// Fails if a page cannot be written there, or would replace a file that is not such a page.
// Page::write checks this too; a command that runs for long checks before it starts.
void check_page_path(const std::string& path);

}  // namespace ampsim::tuning
