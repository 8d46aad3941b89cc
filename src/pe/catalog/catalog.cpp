#include "pe/catalog/catalog.hpp"

#include "core/overloaded.hpp"
#include "core/text.hpp"

namespace ampsim::pe {
namespace {

template <class Kind>
std::vector<std::shared_ptr<const Kind>> only(const std::vector<CatalogObject>& objects) {
  std::vector<std::shared_ptr<const Kind>> result;
  for (const CatalogObject& object : objects) {
    if (auto pointer = object_as<Kind>(object)) result.push_back(std::move(pointer));
  }
  return result;
}

}  // namespace

std::string_view database_of(const CatalogObject& object) {
  return std::visit(
      Overloaded{[](std::monostate) { return std::string_view(); },
                 [](const DatabasePointer& database) { return std::string_view(database->name); },
                 [](const auto& member) { return std::string_view(member->database); }},
      object);
}

std::string_view name_of(const CatalogObject& object) {
  return std::visit(Overloaded{[](std::monostate) { return std::string_view(); },
                               [](const DatabasePointer&) { return std::string_view(); },
                               [](const auto& member) { return std::string_view(member->name); }},
                    object);
}

Catalog::Key Catalog::key_of(std::string_view database, std::string_view name) {
  return {to_upper(trim_trailing_blanks(database)), to_upper(trim_trailing_blanks(name))};
}

size_t Catalog::bucket_of(const Key& key) {
  return std::hash<std::string>()(key.first + key.second) % kBuckets;
}

Catalog::Bucket& Catalog::copy_bucket(const Key& key) {
  std::shared_ptr<const Bucket>& shared = buckets_[bucket_of(key)];
  const auto copy = shared ? std::make_shared<Bucket>(*shared) : std::make_shared<Bucket>();
  shared = copy;
  return *copy;
}

CatalogObject Catalog::find(const Key& key) const {
  const std::shared_ptr<const Bucket>& bucket = buckets_[bucket_of(key)];
  if (!bucket) return {};
  const auto found = bucket->find(key);
  return found == bucket->end() ? CatalogObject() : found->second;
}

CatalogObject Catalog::find(std::string_view database, std::string_view name) const {
  return find(key_of(database, name));
}

TablePointer Catalog::find_table(std::string_view database, std::string_view name) const {
  return object_as<Table>(find(database, name));
}

ViewPointer Catalog::find_view(std::string_view database, std::string_view name) const {
  return object_as<View>(find(database, name));
}

DatabasePointer Catalog::find_database(std::string_view name) const {
  return object_as<Database>(find(name, ""));
}

std::vector<CatalogObject> Catalog::objects() const {
  Bucket all;
  for (const auto& bucket : buckets_) {
    if (bucket) all.insert(bucket->begin(), bucket->end());
  }
  return values_of(std::move(all));
}

std::vector<CatalogObject> Catalog::objects_in(std::string_view database) const {
  const Key own_entry = key_of(database, "");
  Bucket members;
  for (const auto& bucket : buckets_) {
    if (!bucket) continue;
    auto member = bucket->upper_bound(own_entry);
    while (member != bucket->end() && member->first.first == own_entry.first) {
      members.insert(*member++);
    }
  }
  return values_of(std::move(members));
}

std::vector<CatalogObject> Catalog::values_of(Bucket bucket) {
  std::vector<CatalogObject> values;
  for (auto& entry : bucket) values.push_back(std::move(entry.second));
  return values;
}

std::vector<TablePointer> Catalog::tables() const {
  return only<Table>(objects());
}

std::vector<DatabasePointer> Catalog::databases() const {
  return only<Database>(objects());
}

void Catalog::put(CatalogObject object) {
  const Key key = key_of(database_of(object), name_of(object));
  copy_bucket(key)[key] = std::move(object);
}

void Catalog::erase(std::string_view database, std::string_view name) {
  const Key key = key_of(database, name);
  copy_bucket(key).erase(key);
}

std::vector<CatalogChange> Catalog::changes_since(const Catalog& earlier) const {
  std::vector<CatalogChange> changes;
  for (size_t index = 0; index < kBuckets; ++index) {
    if (buckets_[index] == earlier.buckets_[index]) continue;
    if (earlier.buckets_[index]) {
      for (const auto& [key, before] : *earlier.buckets_[index]) {
        if (!exists(find(key))) changes.push_back({before, {}});
      }
    }
    if (!buckets_[index]) continue;
    for (const auto& [key, after] : *buckets_[index]) {
      CatalogObject before = earlier.find(key);
      if (before != after) changes.push_back({std::move(before), after});
    }
  }
  return changes;
}

}  // namespace ampsim::pe
