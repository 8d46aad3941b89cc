#pragma once

#include <array>
#include <map>
#include <variant>

#include "pe/catalog/objects.hpp"
#include "pe/catalog/table.hpp"

namespace ampsim::pe {

using TablePointer = std::shared_ptr<const Table>;
using ViewPointer = std::shared_ptr<const View>;
using MacroPointer = std::shared_ptr<const Macro>;
using DatabasePointer = std::shared_ptr<const Database>;

// Tables, views and macros share one set of names in each database. A database's own entry has
// the empty name.
using CatalogObject =
    std::variant<std::monostate, TablePointer, ViewPointer, MacroPointer, DatabasePointer>;

struct CatalogChange {
  CatalogObject before;
  CatalogObject after;
};

// Every definition and every live segment, as a value. A copy shares nearly all of its memory with
// the original, so keeping one is how a transaction is undone. Names are case-blind.
class Catalog {
 public:
  // These give nothing, or null, if there is no such object.
  CatalogObject find(std::string_view database, std::string_view name) const;
  TablePointer find_table(std::string_view database, std::string_view name) const;
  ViewPointer find_view(std::string_view database, std::string_view name) const;
  DatabasePointer find_database(std::string_view name) const;

  // Ordered by database and name.
  std::vector<CatalogObject> objects() const;
  std::vector<CatalogObject> objects_in(std::string_view database) const;
  std::vector<TablePointer> tables() const;
  std::vector<DatabasePointer> databases() const;

  // Adds the object, or replaces the one of its name.
  void put(CatalogObject object);
  void erase(std::string_view database, std::string_view name);

  std::vector<CatalogChange> changes_since(const Catalog& earlier) const;

 private:
  using Key = std::pair<std::string, std::string>;
  using Bucket = std::map<Key, CatalogObject>;
  // A change copies one bucket and a comparison skips those that are shared, so neither costs much
  // more with thousands of tables than with one.
  static constexpr size_t kBuckets = 128;

  static Key key_of(std::string_view database, std::string_view name);
  static size_t bucket_of(const Key& key);
  static std::vector<CatalogObject> values_of(Bucket bucket);
  CatalogObject find(const Key& key) const;
  Bucket& copy_bucket(const Key& key);

  std::array<std::shared_ptr<const Bucket>, kBuckets> buckets_;
};

// The object as one kind, or null if it is of another.
template <class Kind>
std::shared_ptr<const Kind> object_as(const CatalogObject& object) {
  const auto* pointer = std::get_if<std::shared_ptr<const Kind>>(&object);
  return pointer ? *pointer : nullptr;
}

inline bool exists(const CatalogObject& object) {
  return object.index() != 0;
}

std::string_view database_of(const CatalogObject& object);
std::string_view name_of(const CatalogObject& object);

}  // namespace ampsim::pe
