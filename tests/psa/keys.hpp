// PSA's calls on buffers, keys that are destroyed with their scope, and storage in memory.
#pragma once

#include <algorithm>
#include <fstream>
#include <map>

#include "psa/ferrule.h"
#include "support/reference.hpp"

#define CHECK_PSA(...) CHECK_EQ((__VA_ARGS__), PSA_SUCCESS)
#define REQUIRE_PSA(...) REQUIRE_EQ((__VA_ARGS__), PSA_SUCCESS)

namespace ferrule::test::psa {

inline constexpr psa_key_usage_t any_use = 0xff03;
inline constexpr psa_key_type_t p256_pair = PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_SECP_R1);

inline psa_key_attributes_t attributes_of(psa_key_type_t type, psa_algorithm_t algorithm,
                                          psa_key_usage_t usage = any_use, std::size_t bits = 0) {
  psa_key_attributes_t attributes = psa_key_attributes_init();
  psa_set_key_type(&attributes, type);
  psa_set_key_algorithm(&attributes, algorithm);
  psa_set_key_usage_flags(&attributes, usage);
  psa_set_key_bits(&attributes, bits);
  return attributes;
}

// What a call wrote, or why it did not.
struct Written {
  // `call` takes the output, its size and its length. Under ASan, a write past `room` is seen.
  template <class Call>
  Written(std::size_t room, Call call) : bytes(room) {
    std::size_t length = 12345;
    status = call(bytes.data(), room, &length);
    REQUIRE((status == PSA_SUCCESS ? length <= room : length == 0));
    bytes.resize(length);
  }

  Buffer value() const {
    REQUIRE_PSA(status);
    return bytes;
  }

  Buffer bytes;
  psa_status_t status;
};

// The output of a call whose last three arguments are for that.
#define OUTPUT_OF(room, call, ...)                                                             \
  ::ferrule::test::psa::Written((room),                                                        \
                                [&](std::uint8_t* into, std::size_t most, std::size_t* used) { \
                                  return call(__VA_ARGS__, into, most, used);                  \
                                })
#define IN(buffer) (buffer).data(), (buffer).size()

class TestKey {
 public:
  TestKey() = default;
  TestKey(const psa_key_attributes_t& attributes, Bytes data) {
    REQUIRE_PSA(psa_import_key(&attributes, IN(data), &id));
  }
  TestKey(psa_key_type_t type, psa_algorithm_t algorithm, Bytes data,
          psa_key_usage_t usage = any_use)
      : TestKey{attributes_of(type, algorithm, usage), data} {}
  explicit TestKey(const psa_key_attributes_t& attributes) {
    REQUIRE_PSA(psa_generate_key(&attributes, &id));
  }
  TestKey(const TestKey&) = delete;
  TestKey& operator=(const TestKey&) = delete;
  ~TestKey() { psa_destroy_key(id); }

  operator psa_key_id_t() const { return id; }

  psa_key_id_t id = PSA_KEY_ID_NULL;
};

inline Written exported(psa_key_id_t key) {
  return OUTPUT_OF(PSA_EXPORT_KEY_PAIR_MAX_SIZE, psa_export_key, key);
}
inline Buffer public_key_of(psa_key_id_t key) {
  return OUTPUT_OF(PSA_EXPORT_PUBLIC_KEY_MAX_SIZE, psa_export_public_key, key).value();
}

inline psa_status_t importing(const psa_key_attributes_t& attributes, Bytes data) {
  TestKey key;
  return psa_import_key(&attributes, IN(data), &key.id);
}

inline Buffer joined(Bytes first, Bytes second) {
  Buffer both = buffer_of(first);
  both.insert(both.end(), second.begin(), second.end());
  return both;
}

inline Buffer golden_record(const std::string& name) {
  std::ifstream file{FERRULE_PSA_GOLDEN + name};
  std::string digits;
  for (std::string line; std::getline(file, line);) digits += line.substr(0, line.find('#'));
  REQUIRE_FALSE(digits.empty());
  return from_hex(digits);
}

// Records that outlast a reset. Power fails in the change numbered `failing_change`, which leaves
// its record torn in the way numbered `tear`, and stays off until reset().
class Medium {
 public:
  static constexpr std::size_t never = SIZE_MAX;

  Medium() { CHECK_PSA(reset()); }
  Medium(const Medium&) = delete;
  Medium& operator=(const Medium&) = delete;
  ~Medium() { ferrule_psa_set_storage(nullptr); }

  psa_status_t reset(std::size_t next_failing_change = never) {
    is_off = false;
    changes = 0;
    failing_change = next_failing_change;
    const ferrule_psa_storage_t hook{&read, &write, &remove, this};
    return ferrule_psa_set_storage(&hook);
  }

  std::map<std::uint32_t, Buffer> records;
  std::size_t changes = 0, failing_change = never, tear = 0, most_records = never;
  bool is_off = false;

 private:
  // Tear 0 leaves no record. The others keep tear / 3 bytes, and then nothing, ones or zeros.
  bool loses_power(std::uint32_t number, Buffer content) {
    if (changes++ != failing_change) return false;
    const std::size_t size = content.size();
    content.resize(std::min(size, tear / 3));
    if (tear % 3 != 0) content.resize(size, tear % 3 == 1 ? 0xff : 0);
    records.erase(number);
    if (tear != 0) records[number] = content;
    return is_off = true;
  }

  static psa_status_t read(void* context, std::uint32_t number, std::uint8_t* data,
                           std::size_t size, std::size_t* length) {
    auto& self = *static_cast<Medium*>(context);
    if (self.is_off) return PSA_ERROR_STORAGE_FAILURE;
    if (!self.records.contains(number)) return PSA_ERROR_DOES_NOT_EXIST;
    const Buffer& record = self.records[number];
    *length = record.size();
    std::copy_n(record.begin(), std::min(size, record.size()), data);
    return PSA_SUCCESS;
  }

  static psa_status_t write(void* context, std::uint32_t number, const std::uint8_t* data,
                            std::size_t length) {
    auto& self = *static_cast<Medium*>(context);
    if (self.is_off) return PSA_ERROR_STORAGE_FAILURE;
    CHECK_FALSE(self.records.contains(number));
    if (self.records.size() >= self.most_records) return PSA_ERROR_INSUFFICIENT_STORAGE;
    if (self.loses_power(number, {data, data + length})) return PSA_ERROR_STORAGE_FAILURE;
    self.records[number].assign(data, data + length);
    return PSA_SUCCESS;
  }

  static psa_status_t remove(void* context, std::uint32_t number) {
    auto& self = *static_cast<Medium*>(context);
    if (self.is_off) return PSA_ERROR_STORAGE_FAILURE;
    if (!self.records.contains(number)) return PSA_ERROR_DOES_NOT_EXIST;
    if (self.loses_power(number, self.records[number])) return PSA_ERROR_STORAGE_FAILURE;
    self.records.erase(number);
    return PSA_SUCCESS;
  }
};

}  // namespace ferrule::test::psa
