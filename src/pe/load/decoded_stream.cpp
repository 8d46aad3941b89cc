#include "pe/load/decoded_stream.hpp"

#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <utility>

#include "core/error.hpp"

namespace ampsim::pe {
namespace {

constexpr unsigned kDecodedBlockBytes = 1 << 20;
constexpr std::string_view kGzipSignature = "\x1F\x8B";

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
  std::string start(kGzipSignature.size(), '\0');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  return start == kGzipSignature;
}

DecodedStream::DecodedStream(int descriptor, std::string name, const std::string& encoding)
    : name_(std::move(name)),
      encoding_(encoding),
      file_(::fdopen(descriptor, "rb"), ::fclose),
      converter_(open_converter(encoding), ::iconv_close) {
  if (!file_) throw std::bad_alloc();
  read_input();
  if (!input_.starts_with(kGzipSignature)) return;
  constexpr int kGzipWindowBits = 16 + MAX_WBITS;
  unpacker_.reset(new z_stream{});
  if (inflateInit2(unpacker_.get(), kGzipWindowBits) != Z_OK) throw std::bad_alloc();
}

void DecodedStream::EndUnpacking::operator()(z_stream* stream) const {
  ::inflateEnd(stream);
  delete stream;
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

bool DecodedStream::read_input() {
  input_.resize(kDecodedBlockBytes);
  input_.resize(std::fread(input_.data(), 1, input_.size(), file_.get()));
  if (std::ferror(file_.get()) != 0) {
    fail(ErrorCode::BadFile, "Cannot read {}: {}.", name_, std::strerror(errno));
  }
  unused_input_ = input_;
  return !input_.empty();
}

bool DecodedStream::read_block() {
  const size_t kept = block_.size();
  while (block_.size() == kept) {
    const bool has_input = !unused_input_.empty() || read_input();
    if (!has_input && !is_inside_member_) return false;
    if (unpacker_) {
      unpack_input();
    } else {
      block_ += std::exchange(unused_input_, {});
    }
  }
  return true;
}

// A gzip file is a series of members. gzread would silently drop whatever else follows one.
void DecodedStream::unpack_input() {
  z_stream& stream = *unpacker_;
  const size_t kept = block_.size();
  block_.resize(kept + kDecodedBlockBytes);
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(unused_input_.data()));
  stream.avail_in = static_cast<uInt>(unused_input_.size());
  stream.next_out = reinterpret_cast<Bytef*>(block_.data() + kept);
  stream.avail_out = kDecodedBlockBytes;
  const int status = ::inflate(&stream, Z_NO_FLUSH);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK && status != Z_STREAM_END) {
    fail(ErrorCode::BadFile,
         "Cannot read {}: its gzip data is damaged or cut short, or other bytes follow it.", name_);
  }
  unused_input_.remove_prefix(unused_input_.size() - stream.avail_in);
  block_.resize(block_.size() - stream.avail_out);
  is_inside_member_ = status != Z_STREAM_END;
  if (!is_inside_member_) ::inflateReset(&stream);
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
