#pragma once

#include "core/buffer.hpp"

namespace ampsim::amp {

// Each lane is an equal stretch of the items, with counters of its own. The last takes the rest.
template <size_t kLanes, class BucketOf, class Place>
Buffer<uint32_t> counting_sort_in_lanes(size_t count, size_t bucket_count, BucketOf bucket_of,
                                        Place place) {
  Buffer<uint32_t> counters(bucket_count * kLanes, 0);
  const auto for_each_item = [&, counter = counters.data()](auto action) {
    const size_t length = count / kLanes;
#pragma GCC unroll 4
    for (size_t step = 0; step < length; ++step) {
#pragma GCC unroll 4
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const size_t item = lane * length + step;
        action(item, counter[bucket_of(item) * kLanes + lane]++);
      }
    }
    for (size_t item = length * kLanes; item < count; ++item) {
      action(item, counter[bucket_of(item) * kLanes + kLanes - 1]++);
    }
  };
  for_each_item([](size_t /*item*/, uint32_t /*earlier*/) {});
  Buffer<uint32_t> starts(bucket_count + 1);
  uint32_t total = 0;
  for (size_t bucket = 0; bucket < bucket_count; ++bucket) {
    starts[bucket] = total;
    for (size_t lane = 0; lane < kLanes; ++lane) {
      total += std::exchange(counters[bucket * kLanes + lane], total);
    }
  }
  starts[bucket_count] = total;
  for_each_item(place);
  return starts;
}

// Calls place(item, position) for the items below `count`, with their positions in a stable order
// by bucket_of(item). Returns where each bucket starts, and then their end.
template <class BucketOf, class Place>
Buffer<uint32_t> counting_sort(size_t count, size_t bucket_count, BucketOf bucket_of, Place place) {
  // With fewer, the processor so often meets a counter that it has just raised that it stops
  // reading ahead.
  constexpr size_t kBucketsForOneLane = 1024;
  return bucket_count < kBucketsForOneLane
             ? counting_sort_in_lanes<4>(count, bucket_count, bucket_of, place)
             : counting_sort_in_lanes<1>(count, bucket_count, bucket_of, place);
}

}  // namespace ampsim::amp
