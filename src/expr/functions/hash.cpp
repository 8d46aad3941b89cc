#include "core/fingerprint.hpp"
#include "core/row_hash.hpp"
#include "expr/functions/per_row.hpp"
#include "expr/functions/typing.hpp"

// Where a row would live: its hash, the hash's bucket, and the bucket's AMP.
namespace ampsim::expr {
namespace {

constexpr size_t kHashBytes = 4;
constexpr int64_t kLastBucket = (1 << kBucketBits) - 1;

Vector hash_rows(const Call& call) {
  const Buffer<uint32_t> hashes =
      call.arguments.empty() ? Buffer<uint32_t>(call.rows, UINT32_MAX) : row_hashes(call.arguments);
  TextPoolBuilder pool;
  for (const uint32_t hash : hashes) {
    char* bytes = pool.extend(kHashBytes);
    for (size_t index = 0; index < kHashBytes; ++index)
      bytes[index] = static_cast<char>(hash >> (24 - 8 * index));
    pool.end_entry();
  }
  return Vector::of_text(pool.finish());
}

int64_t hash_bucket(std::optional<std::string_view> bytes) {
  if (!bytes) return kLastBucket;
  uint32_t hash = 0;
  for (size_t index = 0; index < kHashBytes; ++index) {
    hash = hash << 8 | (index < bytes->size() ? static_cast<uint8_t>((*bytes)[index]) : 0);
  }
  return bucket_of(hash);
}

// HASHBUCKET(HASHROW(...)) need not spell the hash as bytes.
NodePointer compile_hash_bucket(const Expression& call, Compiler& compiler) {
  const bool is_of_row = !call.arguments.empty() && call.arguments[0].is_call("hashrow") &&
                         !call.arguments[0].arguments.empty();
  if (!is_of_row) return compiler.apply(call, call.arguments, per_row<hash_bucket>());
  Expression row = call.arguments[0];
  row.type = call.type;
  return compiler.apply(row, row.arguments, [](const Call& key) {
    Buffer<uint32_t> buckets = row_hashes(key.arguments);
    for (uint32_t& bucket : buckets) bucket = bucket_of(bucket);
    return Vector(buckets.as<int32_t>(), {0, kLastBucket});
  });
}

Vector fingerprint_rows(const Call& call) {
  return Vector(fingerprints({call.rows, call.arguments}, call.argument_types).as<int64_t>());
}

// The binder adds the AMP count as a last argument. With that alone, the result is the last AMP.
Expression type_amp(Expression call) {
  if (call.arguments.size() == 2) return typed(std::move(call), kInteger);
  return make_call("-", list_of(std::move(call.arguments[0]), make_integer(1)));
}

int64_t primary_amp(int64_t bucket, int64_t amp_count) {
  if (bucket < 0 || bucket > kLastBucket) {
    fail(ErrorCode::BadArgument, "{} is not a hash bucket: they run from 0 to {}.", bucket,
         kLastBucket);
  }
  return amp_of_bucket(static_cast<uint32_t>(bucket), static_cast<uint32_t>(amp_count));
}

int64_t fallback_amp(int64_t bucket, int64_t amp_count) {
  return (primary_amp(bucket, amp_count) + 1) % amp_count;
}

}  // namespace

std::vector<Function> hash_functions() {
  using enum Takes;
  return {
      {"hashrow",
       {any_number_of(Any)},
       returns({.id = TypeId::Byte, .length = kHashBytes}),
       hash_rows,
       kHandlesNulls},
      {"hashbucket", {optional(Bytes)}, returns(kInteger), compile_hash_bucket},
      {"fingerprint", {Any, any_number_of(Any)}, returns(kBigInt), fingerprint_rows, kHandlesNulls},
      {"hashamp", {Integer, optional(Integer)}, type_amp, per_row<primary_amp>(), kCanFail},
      {"hashbakamp", {Integer, optional(Integer)}, type_amp, per_row<fallback_amp>(), kCanFail},
  };
}

}  // namespace ampsim::expr
