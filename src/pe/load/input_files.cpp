#include "pe/load/input_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "core/cancellation.hpp"
#include "core/error.hpp"
#include "pe/load/decoded_stream.hpp"

namespace ampsim::pe {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

[[noreturn]] void fail_unreadable(const std::string& name) {
  const std::string_view advice =
      name.starts_with("/dev/fd/")
          ? " mpirun passes on no pipe but standard input: pipe into it, and load /dev/stdin."
          : "";
  fail(ErrorCode::BadFile, "Cannot read {}: {}.{}", name, std::strerror(errno), advice);
}

[[noreturn]] void fail_uncopied(const std::string& name, const std::string& path) {
  fail(ErrorCode::BadFile, "Cannot copy {} to {}: {}. TMPDIR can name another folder.", name, path,
       std::strerror(errno));
}

}  // namespace

InputFiles::Copies::~Copies() {
  for (const std::string& path : paths) std::remove(path.c_str());
}

InputFiles::InputFiles(std::span<const std::string> names, const std::string& encoding) {
  for (const std::string& name : names) {
    const std::string source = name == "-" ? "/dev/stdin" : name;
    std::error_code unnamed;
    std::string path = fs::canonical(source, unnamed).string();
    // The kernel's own files claim to be regular and empty.
    const bool is_stream = unnamed || !fs::is_regular_file(path) || path.starts_with("/proc/");
    if (is_stream || !encoding.empty() || is_compressed(path)) path = copy_stream(source, encoding);
    if (::access(path.c_str(), R_OK) != 0) fail_unreadable(name);
    files_.push_back({name, path, fs::file_size(path)});
  }
}

std::string InputFiles::copy_stream(const std::string& name, const std::string& encoding) {
  const int descriptor = ::open(name.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) fail_unreadable(name);
  DecodedStream source(descriptor, name, encoding);

  std::string path = fs::absolute(fs::temp_directory_path() / "ampsim-load-XXXXXX").string();
  const File copy(::fdopen(::mkstemp(path.data()), "wb"));
  if (!copy) fail_uncopied(name, path);
  copies_.paths.push_back(path);

  for (std::string_view block = source.read(); !block.empty(); block = source.read()) {
    check_cancelled();
    if (std::fwrite(block.data(), block.size(), 1, copy.get()) != 1) fail_uncopied(name, path);
  }
  if (std::fflush(copy.get()) != 0) fail_uncopied(name, path);
  if (std::ftell(copy.get()) == 0 && !fs::is_regular_file(name)) {
    fail(ErrorCode::BadFile, "{} gave no data. Did the command that feeds it fail?", name);
  }
  return path;
}

}  // namespace ampsim::pe
