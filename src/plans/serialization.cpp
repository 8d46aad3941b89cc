#include "plans/serialization.hpp"

#include <boost/archive/binary_iarchive.hpp>
#include <boost/archive/binary_oarchive.hpp>
#include <sstream>

#include "plans/fields.hpp"

namespace ampsim::plans {
namespace {

constexpr unsigned kArchiveFlags = boost::archive::no_header | boost::archive::no_codecvt;

// Saves or loads a value, by the archive's direction. Boost before 1.84 knows neither
// std::optional nor std::variant, and it tracks objects by address, so it is given only leaves.
template <class Archive>
class Transfer {
 public:
  explicit Transfer(std::streambuf& stream) : archive_(stream, kArchiveFlags) {}

  void operator()(std::string& text) { archive_& text; }

  template <class Element>
  void operator()(std::vector<Element>& elements) {
    elements.resize(agreed(elements.size()));
    if constexpr (std::is_trivially_copyable_v<Element>) {
      bytes(elements.data(), elements.size() * sizeof(Element));
    } else {
      for (Element& element : elements) (*this)(element);
    }
  }

  template <class Content>
  void operator()(std::optional<Content>& optional) {
    if (!agreed(optional.has_value())) return;
    if (!optional) optional.emplace();
    (*this)(*optional);
  }

  template <class... Alternatives>
  void operator()(std::variant<Alternatives...>& variant) {
    const size_t index = agreed(variant.index());
    if (index != variant.index()) {
      size_t candidate = 0;
      ((candidate++ == index ? void(variant.template emplace<Alternatives>()) : void()), ...);
    }
    std::visit(*this, variant);
  }

  template <class Plain>
  void operator()(Plain& value) {
    if constexpr (std::is_trivially_copyable_v<Plain>) {
      bytes(&value, sizeof value);
    } else {
      for_each_field(value, [this](auto& field) { (*this)(field); });
    }
  }

 private:
  template <class Number>
  Number agreed(Number number) {
    archive_& number;
    return number;
  }

  void bytes(void* data, size_t size) {
    if constexpr (Archive::is_saving::value) {
      archive_.save_binary(data, size);
    } else {
      archive_.load_binary(data, size);
    }
  }

  Archive archive_;
};

template <class Message>
std::string save(const Message& message) {
  std::stringbuf stream;
  // Saving goes through the same code as loading, and changes nothing.
  Transfer<boost::archive::binary_oarchive>{stream}(const_cast<Message&>(message));
  return std::move(stream).str();
}

template <class Message>
Message load(std::string_view bytes) {
  std::stringbuf stream{std::string(bytes)};
  Message message;
  Transfer<boost::archive::binary_iarchive>{stream}(message);
  return message;
}

}  // namespace

std::string serialize(const Command& command) {
  return save(command);
}

std::string serialize(const Report& report) {
  return save(report);
}

Command deserialize_command(std::string_view bytes) {
  return load<Command>(bytes);
}

Report deserialize_report(std::string_view bytes) {
  return load<Report>(bytes);
}

}  // namespace ampsim::plans
