#include "amp/storage/files/hdf5_skeleton.hpp"

#include <hdf5.h>

#include <array>

#include "core/error.hpp"

namespace ampsim::amp {
namespace {

constexpr size_t kImageIncrement = 4096;
constexpr size_t kMetadataBytesPerArray = 1024;
// Up to this size it costs nothing to let the image span the arrays.
constexpr size_t kSmallFileBytes = size_t{256} << 10;

template <class Result>
Result checked(Result result) {
  if (result < 0) fail(ErrorCode::Storage, "The HDF5 library could not lay out a new file.");
  return result;
}

// Closes any kind of HDF5 object.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }
  void close() { checked(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

 private:
  hid_t id_;
};

// Makes the library build the file in `image`, which then outlasts the close. Asking for a copy
// before the close would give a superblock with a wrong checksum.
void build_in(std::vector<std::byte>& image, hid_t access) {
  H5FD_file_image_callbacks_t callbacks{};
  callbacks.udata = &image;
  callbacks.udata_copy = [](void* target) { return target; };
  callbacks.udata_free = [](void* /*target*/) { return herr_t{0}; };
  callbacks.image_free = [](void*, H5FD_file_image_op_t, void*) { return herr_t{0}; };
  callbacks.image_realloc = [](void*, size_t size, H5FD_file_image_op_t, void* target) -> void* {
    auto& bytes = *static_cast<std::vector<std::byte>*>(target);
    try {
      bytes.resize(size);
    } catch (const std::bad_alloc&) {
      return nullptr;
    }
    return bytes.data();
  };
  checked(H5Pset_fapl_core(access, kImageIncrement, false));
  checked(H5Pset_file_image_callbacks(access, &callbacks));
}

Handle create_file(const FileContents& contents, const std::string& path,
                   std::vector<std::byte>& image) {
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  build_in(image, access);
  // The first format whose metadata has checksums.
  checked(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
  checked(H5Pset_alignment(access, 1, kArrayAlignment));
  checked(H5Pset_small_data_block_size(access, 0));
  size_t data_bytes = 0;
  for (const Array& array : contents.arrays) data_bytes += array.bytes.size();
  if (data_bytes > kSmallFileBytes) {
    // With all metadata at the front, the image ends before the first array.
    checked(H5Pset_meta_block_size(access, (contents.arrays.size() + 4) * kMetadataBytesPerArray));
  }

  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  checked(H5Pset_obj_track_times(creation, false));
  // A plain list of names is smaller and quicker than a tree, up to far wider tables than most.
  checked(H5Pset_link_phase_change(creation, 256, 128));
  return Handle(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access));
}

void write_attribute(hid_t object, const char* name, hid_t type, const void* value) {
  const Handle space(H5Screate(H5S_SCALAR));
  const Handle attribute(H5Acreate2(object, name, type, space, H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, value));
}

void write_attributes(hid_t object, const std::vector<Attribute>& attributes) {
  for (const Attribute& attribute : attributes) {
    if (const auto* text = std::get_if<std::string>(&attribute.value)) {
      const Handle type(H5Tcopy(H5T_C_S1));
      checked(H5Tset_size(type, text->size() + 1));
      checked(H5Tset_cset(type, H5T_CSET_UTF8));
      write_attribute(object, attribute.name, type, text->c_str());
    } else {
      write_attribute(object, attribute.name, H5T_STD_I64LE, &std::get<int64_t>(attribute.value));
    }
  }
}

hid_t word_type(const Array& array) {
  if ((array.entry.flags & kFloatElements) != 0) return H5T_IEEE_F64LE;
  switch (array.entry.element_bytes) {
    case 1: return array.is_unsigned ? H5T_STD_U8LE : H5T_STD_I8LE;
    case 2: return array.is_unsigned ? H5T_STD_U16LE : H5T_STD_I16LE;
    case 4: return array.is_unsigned ? H5T_STD_U32LE : H5T_STD_I32LE;
    default: return array.is_unsigned ? H5T_STD_U64LE : H5T_STD_I64LE;
  }
}

// Contiguous, placed at once, and never filled.
Handle dataset_properties() {
  Handle properties(H5Pcreate(H5P_DATASET_CREATE));
  checked(H5Pset_alloc_time(properties, H5D_ALLOC_TIME_EARLY));
  checked(H5Pset_fill_time(properties, H5D_FILL_TIME_NEVER));
  checked(H5Pset_obj_track_times(properties, false));
  return properties;
}

// Returns the offset of the array's bytes; 0 if it has none.
uint64_t place(hid_t file, hid_t properties, const Array& array) {
  const size_t element_bytes = array.entry.element_bytes;
  const std::array<hsize_t, 2> shape{array.bytes.size() / element_bytes,
                                     element_bytes / sizeof(uint64_t)};
  const Handle space(H5Screate_simple(shape[1] > 1 ? 2 : 1, shape.data(), nullptr));
  const Handle dataset(H5Dcreate2(file, array.name.c_str(), word_type(array), space, H5P_DEFAULT,
                                  properties, H5P_DEFAULT));
  write_attributes(dataset, array.attributes);
  if (array.bytes.empty()) return 0;
  const haddr_t offset = H5Dget_offset(dataset);
  ensure(offset != HADDR_UNDEF && offset % kArrayAlignment == 0, "HDF5 aligns each array");
  return offset;
}

uint64_t size_of(hid_t file) {
  hsize_t bytes = 0;
  checked(H5Fget_filesize(file, &bytes));
  return bytes;
}

void place_directory(hid_t file, hid_t properties, Skeleton& skeleton) {
  // The directory's own metadata may push it into further blocks.
  const size_t checksums = checksum_blocks(size_of(file)) + 4;
  skeleton.directory_bytes = sizeof(DirectoryHeader) + checksums * sizeof(uint64_t) +
                             skeleton.array_offsets.size() * sizeof(ArrayEntry);
  Array directory{.name = "file.directory",
                  .entry = {.element_bytes = sizeof(uint64_t)},
                  .bytes = Buffer<std::byte>(skeleton.directory_bytes),
                  .is_unsigned = true};
  skeleton.directory_offset = place(file, properties, directory);
}

}  // namespace

Skeleton lay_out(const FileContents& contents, const std::string& path) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  Skeleton skeleton;
  Handle file = create_file(contents, path, skeleton.image);
  write_attributes(file, contents.attributes);
  const Handle properties = dataset_properties();
  for (const Array& array : contents.arrays) {
    skeleton.array_offsets.push_back(place(file, properties, array));
  }
  place_directory(file, properties, skeleton);
  skeleton.file_bytes = size_of(file);
  file.close();
  return skeleton;
}

}  // namespace ampsim::amp
