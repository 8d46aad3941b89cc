#include "pe/load/decoded_stream.hpp"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>

#include "core/error.hpp"

namespace ampsim::pe {
namespace {

constexpr unsigned kDecodedBlockBytes = 1 << 20;

iconv_t open_converter(const std::string& encoding) {
  if (encoding.empty()) return nullptr;
  iconv_t converter = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<intptr_t>(converter) == -1) {
    fail(ErrorCode::BadSetting, "There is no encoding '{}'. `iconv -l` lists them.", encoding);
  }
  return converter;
}

}  // namespace

bool is_compressed(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return file.get() == 0x1F && file.get() == 0x8B;
}

DecodedStream::DecodedStream(int descriptor, std::string name, const std::string& encoding)
    : name_(std::move(name)),
      encoding_(encoding),
      file_(::gzdopen(descriptor, "rb"), ::gzclose),
      converter_(open_converter(encoding), ::iconv_close) {
  if (!file_) throw std::bad_alloc();
  ::gzbuffer(file_.get(), kDecodedBlockBytes / 4);
}

std::string_view DecodedStream::read() {
  if (!converter_) {
    block_.clear();
    read_block();
    return block_;
  }
  text_.clear();
  while (text_.empty() && read_block()) convert_block();
  if (text_.empty() && !block_.empty()) {
    fail(ErrorCode::Untranslatable, "{} ends in the middle of a {} character.", name_, encoding_);
  }
  if (text_.empty()) flush_converter();
  return text_;
}

bool DecodedStream::read_block() {
  const size_t kept = block_.size();
  block_.resize(kept + kDecodedBlockBytes);
  const int count = ::gzread(file_.get(), block_.data() + kept, kDecodedBlockBytes);
  int status = Z_OK;
  ::gzerror(file_.get(), &status);
  if (status != Z_OK) {
    fail(ErrorCode::BadFile, "Cannot read {}: {}.", name_,
         status == Z_ERRNO ? std::strerror(errno) : "its gzip data is damaged or cut short");
  }
  block_.resize(kept + count);
  return count > 0;
}

void DecodedStream::convert_block() {
  constexpr size_t kGrowth = 4;
  text_.resize(kGrowth * block_.size());
  char* in = block_.data();
  char* out = text_.data();
  size_t in_left = block_.size();
  size_t out_left = text_.size();
  const bool stopped = ::iconv(converter_.get(), &in, &in_left, &out, &out_left) == SIZE_MAX;
  text_.resize(text_.size() - out_left);
  if (line_ == 1 && block_.starts_with("\uFEFF") && !text_.starts_with("\uFEFF")) {
    fail(ErrorCode::BadFile, "{} begins with UTF-8's byte-order mark. Leave out --encoding.",
         name_);
  }
  line_ += std::count(text_.begin(), text_.end(), '\n');
  if (stopped && errno == EILSEQ) {
    fail(ErrorCode::Untranslatable, "{}, line {}: The text is not {}.", name_, line_, encoding_);
  }
  block_.erase(0, block_.size() - in_left);
}

// Some encodings hold a letter back, in case an accent follows it.
void DecodedStream::flush_converter() {
  constexpr size_t kMostHeldBytes = 64;
  text_.resize(kMostHeldBytes);
  char* out = text_.data();
  size_t out_left = text_.size();
  ::iconv(converter_.get(), nullptr, nullptr, &out, &out_left);
  text_.resize(text_.size() - out_left);
}

}  // namespace ampsim::pe
