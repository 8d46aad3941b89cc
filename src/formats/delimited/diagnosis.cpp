#include "formats/delimited/diagnosis.hpp"

#include <array>

#include "core/error.hpp"
#include "core/text.hpp"

namespace ampsim::formats {
namespace {

struct Signature {
  std::string_view bytes;
  std::string_view kind;
  std::string_view converter;
};

constexpr std::array kSignatures{
    Signature{"\x1F\x8B", "compressed twice with gzip", "zcat"},
    Signature{"BZh91AY", "compressed with bzip2", "bzcat"},
    Signature{"\xFD\x37zXZ", "compressed with xz", "xzcat"},
    Signature{"\x28\xB5\x2F\xFD", "compressed with zstd", "zstdcat"},
};

constexpr std::string_view kZipSignature = "PK\x03\x04";
constexpr size_t kSampleBytes = 4096;

[[noreturn]] void fail_unconverted(const TextFile& file, std::string_view kind,
                                   std::string_view converter) {
  fail(ErrorCode::BadFile,
       "{0} is {1}. Turn it into plain UTF-8 text on the way in: {2} < {0} | ampsim load TABLE "
       "/dev/stdin",
       file.name(), kind, converter);
}

bool has_only_carriage_returns(std::string_view sample) {
  const std::string_view line = sample.substr(0, sample.find_first_of("\n\""));
  const size_t carriage_return = line.find('\r');
  if (carriage_return == std::string_view::npos) return false;
  const size_t next = sample.find_first_not_of('\r', carriage_return);
  return next != std::string_view::npos && sample.find('\n') == std::string_view::npos;
}

}  // namespace

uint64_t find_start_of_text(TextFile& file) {
  const std::string_view sample = file.read_bytes(0, kSampleBytes);
  for (const Signature& signature : kSignatures) {
    if (sample.starts_with(signature.bytes)) {
      fail_unconverted(file, signature.kind, signature.converter);
    }
  }
  if (sample.starts_with(kZipSignature)) {
    fail(ErrorCode::BadFile, "{} is a ZIP archive or a workbook. Unpack it, or save it as CSV.",
         file.name());
  }
  if (sample.starts_with("\xFF\xFE") || sample.starts_with("\xFE\xFF")) {
    fail(ErrorCode::BadFile, "{} is UTF-16 text. Pass --encoding UTF-16.", file.name());
  }
  if (sample.substr(0, sample.find_first_of("\n\"")).find('\0') != std::string_view::npos) {
    fail(ErrorCode::BadFile,
         "{} is binary or UTF-16: its first line holds a zero byte. For UTF-16, pass "
         "--encoding UTF-16LE or UTF-16BE.",
         file.name());
  }
  if (has_only_carriage_returns(sample)) {
    fail_unconverted(file, "text whose lines end with a carriage return alone", R"(tr '\r' '\n')");
  }
  return sample.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::string shown_delimiter(char delimiter) {
  return delimiter == '\t' ? "tab" : fmt::format("'{}'", delimiter);
}

std::string suggest_delimiter(std::string_view line, char used) {
  const auto uses = [&](char delimiter) { return std::count(line.begin(), line.end(), delimiter); };
  char likeliest = used;
  for (const char candidate : kUsualDelimiters) {
    if (uses(candidate) > uses(likeliest)) likeliest = candidate;
  }
  if (likeliest == used) return {};
  return fmt::format(" The delimiter seems to be {0}: pass --delimiter {0}.",
                     shown_delimiter(likeliest));
}

std::string excerpt(std::string_view text) {
  constexpr size_t kCharacters = 60;
  const std::string_view head = first_characters(text, kCharacters).substr(0, 4 * kCharacters);
  const bool readable = is_valid_utf8(head);
  std::string shown;
  for (const char character : head) {
    const auto byte = static_cast<uint8_t>(character);
    if (byte < ' ' || (byte > '~' && !readable)) {
      shown += fmt::format("\\x{:02X}", byte);
    } else {
      shown += character;
    }
  }
  return head.size() < text.size() ? shown + "..." : shown;
}

}  // namespace ampsim::formats
