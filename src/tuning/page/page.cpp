#include "tuning/page/page.hpp"

#include <zlib.h>

#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "formats/replacing_file.hpp"
#include "tuning/output_forms.hpp"
#include "tuning/shipped_files.hpp"

namespace ampsim::tuning {
namespace {

constexpr std::string_view kCommonFiles[]{"page/page.css",  "chart.min.js",  "page/dom.js",
                                          "page/format.js", "page/table.js", "page/charts.js",
                                          "page/page.js"};
constexpr std::string_view kGeneratorMark = R"(<meta name="generator" content="ampsim">)";
// Up to this size data stays as JSON, which grep and a text editor can read.
constexpr size_t kLargestPlainData = 256 << 10;

std::string_view page_file(std::string_view path) {
  for (const ShippedFile& file : page_files()) {
    if (file.path == path) return file.text;
  }
  fail(ErrorCode::Internal, "There is no file src/tuning/{}.", path);
}

// JSON has a "<" only inside strings. Without any, it cannot end its script element.
std::string without_angle_brackets(std::string_view json) {
  std::string escaped;
  for (const char character : json) {
    if (character == '<') {
      escaped += "\\u003c";
    } else {
      escaped += character;
    }
  }
  return escaped;
}

std::string deflated(std::string_view text) {
  uLongf size = compressBound(text.size());
  std::string bytes(size, '\0');
  const int status = compress(reinterpret_cast<Bytef*>(bytes.data()), &size,
                              reinterpret_cast<const Bytef*>(text.data()), text.size());
  ensure(status == Z_OK, "zlib compresses a page's data");
  bytes.resize(size);
  return bytes;
}

// Browsers do without the padding.
std::string base64(std::string_view bytes) {
  using namespace boost::archive::iterators;
  using Digits = base64_from_binary<transform_width<const char*, 6, 8>>;
  return {Digits(bytes.data()), Digits(bytes.data() + bytes.size())};
}

std::string data_element(std::string_view name, const nlohmann::json& data) {
  const std::string json = json_text(data);
  const bool is_plain = json.size() <= kLargestPlainData;
  return fmt::format("<script id=\"data-{}\" type=\"application/{}\">{}</script>\n", name,
                     is_plain ? "json" : "zlib",
                     is_plain ? without_angle_brackets(json) : base64(deflated(json)));
}

bool is_our_page(const std::string& path) {
  std::string start(1024, '\0');
  std::ifstream(path).read(start.data(), static_cast<std::streamsize>(start.size()));
  return start.starts_with("<!doctype html>") && start.find(kGeneratorMark) != start.npos;
}

}  // namespace

Page::Page(std::string title, std::vector<std::string_view> files)
    : title_(std::move(title)), files_(std::move(files)) {
  files_.insert(files_.begin(), std::begin(kCommonFiles), std::end(kCommonFiles));
}

void Page::add_data(std::string_view name, const nlohmann::json& data) {
  data_elements_ += data_element(name, data);
}

void Page::write(const std::string& path) const {
  std::string styles;
  std::string scripts;
  for (const std::string_view file : files_) {
    if (file.ends_with(".css")) {
      styles += fmt::format("<style data-file=\"{}\">\n{}</style>\n", file, page_file(file));
    } else {
      scripts += fmt::format("<script data-file=\"{}\">\n{}</script>\n", file, page_file(file));
    }
  }
  check_page_path(path);
  formats::ReplacingFile file(path);
  file.write(fmt::format(fmt::runtime(page_file("page/page.html")),
                         fmt::arg("generator", kGeneratorMark), fmt::arg("styles", styles),
                         fmt::arg("title", data_element("title", title_)),
                         fmt::arg("data", data_elements_), fmt::arg("scripts", scripts)));
  file.commit();
}

void check_page_path(const std::string& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (path.empty()) fail(ErrorCode::BadFile, "The name of the HTML file is empty.");
  // Opening a pipe just to try it would end its reader's input.
  if (fs::is_fifo(path, ignored)) return;
  if (fs::is_regular_file(path, ignored) && !fs::is_empty(path, ignored) && !is_our_page(path)) {
    fail(ErrorCode::BadFile,
         "{} exists and is not a page that ampsim wrote. Remove it, or give another name.", path);
  }
  const formats::ReplacingFile attempt(path);
}

}  // namespace ampsim::tuning
