#include "psa/keys.hpp"

namespace ferrule::test::psa {
namespace {

constexpr psa_key_id_t stored_id = 0x1234;
const Buffer stored_secret = from_hex("000102030405060708090a0b0c0d0e0f");

psa_status_t storing(psa_key_id_t id = stored_id, const Buffer& secret = stored_secret) {
  psa_key_attributes_t attributes = attributes_of(PSA_KEY_TYPE_AES, PSA_ALG_ECB_NO_PADDING,
                                                  PSA_KEY_USAGE_ENCRYPT | PSA_KEY_USAGE_EXPORT);
  psa_set_key_id(&attributes, id);
  return psa_import_key(&attributes, IN(secret), &id);
}

TEST_CASE("the records are the golden files, which load after a reset") {
  Medium medium;
  REQUIRE_PSA(storing());
  CHECK(medium.records.size() == 1);
  CHECK(medium.records[stored_id] == golden_record("format1_aes128.hex"));

  medium.records = {{stored_id, joined(golden_record("format1_aes128.hex"), Buffer(5000, 0xff))}};
  REQUIRE_PSA(medium.reset(1));
  const Buffer block = from_hex("00112233445566778899aabbccddeeff");
  CHECK(OUTPUT_OF(16, psa_cipher_encrypt, stored_id, PSA_ALG_ECB_NO_PADDING, IN(block)).value() ==
        from_hex("69c4e0d86a7b0430d8cdb78070b4c55a"));
  CHECK(storing() == PSA_ERROR_ALREADY_EXISTS);
  CHECK(psa_destroy_key(stored_id) == PSA_ERROR_STORAGE_FAILURE);
  CHECK(medium.records[0] == golden_record("format1_note.hex"));
}

TEST_CASE("a provisioned read-only key verifies, and cannot be destroyed") {
  Medium medium;
  medium.records[7] = golden_record("format1_read_only.hex");
  const Buffer signature = from_hex(
      "e5564300c360ac729086e2cc806e828a84877f1eb8e5d974d873e06522490155"
      "5fb8821590a33bacc61e39701cf9b46bd25bf5f0595bbe24655141438e7a100b");
  CHECK(psa_destroy_key(7) == PSA_ERROR_NOT_PERMITTED);
  CHECK_PSA(psa_verify_message(7, PSA_ALG_PURE_EDDSA, nullptr, 0, IN(signature)));
  CHECK(medium.changes == 0);
}

// Cuts the power in each change that `action` makes, tearing its record at each byte, and again in
// each change of the recovery. Returns how many of those left the key there, and how many did not.
template <class Action>
std::pair<int, int> cut_power_everywhere(bool starts_with_key, Action action) {
  const Buffer whole = golden_record("format1_aes128.hex"),
               neighbour = golden_record("format1_read_only.hex");
  Medium medium;
  std::pair<int, int> outcomes;
  for (std::size_t change = 0;; ++change) {
    for (medium.tear = 0; medium.tear <= 3 * whole.size(); ++medium.tear) {
      for (const std::size_t in_recovery : {Medium::never, std::size_t{0}, std::size_t{1}}) {
        INFO("change ", change, ", tear ", medium.tear, ", then ", in_recovery);
        medium.records = {{7, neighbour}};
        if (starts_with_key) medium.records[stored_id] = whole;
        REQUIRE_PSA(medium.reset(change));
        const psa_status_t status = action();
        if (!medium.is_off) {
          CHECK_PSA(status);
          CHECK(change == 3);
          return outcomes;
        }
        REQUIRE(status == PSA_ERROR_STORAGE_FAILURE);
        medium.reset(in_recovery);
        REQUIRE_PSA(medium.reset());

        const Written key = exported(stored_id);
        const bool is_there = key.status == PSA_SUCCESS;
        REQUIRE((is_there ? key.bytes == stored_secret : key.status == PSA_ERROR_INVALID_HANDLE));
        REQUIRE(medium.records.size() == (is_there ? 2 : 1));  // No piece of it is left behind.
        REQUIRE(medium.records[7] == neighbour);
        REQUIRE(storing() == (is_there ? PSA_ERROR_ALREADY_EXISTS : PSA_SUCCESS));
        ++(is_there ? outcomes.first : outcomes.second);
      }
    }
  }
}

TEST_CASE("a loss of power while a key is stored or destroyed leaves all of it or none") {
  const auto stored = cut_power_everywhere(false, [] { return storing(); });
  const auto destroyed = cut_power_everywhere(true, [] { return psa_destroy_key(stored_id); });
  CHECK(std::min({stored.first, stored.second, destroyed.first, destroyed.second}) > 0);
}

TEST_CASE("a write that fails without a reset is undone at the next use") {
  Medium medium;
  medium.tear = 60;
  medium.failing_change = 1;
  CHECK(storing() == PSA_ERROR_STORAGE_FAILURE);
  CHECK(exported(stored_id).status == PSA_ERROR_STORAGE_FAILURE);
  medium.is_off = false;
  CHECK(exported(stored_id).status == PSA_ERROR_INVALID_HANDLE);
  CHECK(medium.records.empty());
}

TEST_CASE("a record that was damaged later is reported and kept, until it is destroyed") {
  Medium medium;
  const Buffer whole = golden_record("format1_aes128.hex");
  const auto loading = [&](const Buffer& record, psa_key_id_t id = stored_id) {
    medium.records[id] = record;
    REQUIRE_PSA(medium.reset());
    const psa_status_t status = exported(id).status;
    CHECK(storing(id) == PSA_ERROR_ALREADY_EXISTS);
    CHECK_PSA(psa_destroy_key(id));
    CHECK(medium.records.empty());
    return status;
  };
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    Buffer damaged = whole;
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
    CHECK(loading(damaged) ==
          (bit / 8 == 3 ? PSA_ERROR_DATA_INVALID : PSA_ERROR_DATA_CORRUPT));  // The version.
  }
  for (std::size_t size = 0; size < whole.size(); ++size)
    CHECK(loading(buffer_of(Bytes{whole}.first(size))) == PSA_ERROR_DATA_CORRUPT);
  CHECK(loading(whole, stored_id + 1) == PSA_ERROR_DATA_INVALID);
  CHECK(loading(golden_record("format1_slot.hex"), 9) ==
        PSA_ERROR_NOT_SUPPORTED);  // There is no device.
}

TEST_CASE("there may be more persistent keys than slots, and a full store still lets one go") {
  Medium medium;
  constexpr std::uint8_t count = FERRULE_PSA_KEY_SLOTS + 5;
  const TestKey unstored{PSA_KEY_TYPE_AES, PSA_ALG_GCM, stored_secret};
  medium.most_records = count + 1;
  for (std::uint8_t id = 1; id <= count; ++id) REQUIRE_PSA(storing(id, Buffer(16, id)));
  CHECK(storing() == PSA_ERROR_INSUFFICIENT_STORAGE);
  CHECK(medium.records.size() == count);
  for (std::uint8_t id = 1; id <= count; ++id) CHECK(exported(id).value() == Buffer(16, id));
  CHECK(exported(unstored).value() == stored_secret);

  CHECK_PSA(psa_purge_key(count));
  medium.is_off = true;
  CHECK(exported(count).status == PSA_ERROR_STORAGE_FAILURE);
  medium.is_off = false;
  medium.most_records = count;
  CHECK_PSA(psa_destroy_key(1));
  CHECK(psa_destroy_key(1) == PSA_ERROR_INVALID_HANDLE);
}

}  // namespace
}  // namespace ferrule::test::psa
