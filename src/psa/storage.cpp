// Persistent keys in the application's records. docs/api/psa.md gives the format.
//
// Before a key's record is written or removed, record 0 is made to name it, and afterwards record 0
// is removed. So if record 0 is whole, the record that it names may be torn, and must go; and any
// other record that fails its checksum was damaged later, and is reported.
#include "base/reader.hpp"
#include "base/writer.hpp"
#include "crypto/wrapped_key_format.hpp"
#include "psa/ferrule.h"
#include "psa/key_material.hpp"
#include "psa/policy.hpp"

namespace ferrule::psa {
namespace {

constexpr std::uint32_t key_magic = 'F' << 16 | 'P' << 8 | 'K',
                        note_magic = 'F' << 16 | 'P' << 8 | 'N';
constexpr std::uint8_t record_version = 1;
constexpr std::uint32_t note_number = 0;
constexpr std::size_t note_size = 12;

using Record = Secret<FERRULE_PSA_RECORD_SIZE(key_capacity)>;

constinit ferrule_psa_storage_t medium{};

// The record, or as much of it as fits.
psa_status_t read_record(std::uint32_t number, MutableBytes room, Bytes& record) {
  std::size_t length = 0;
  FERRULE_PSA_TRY(medium.read(medium.context, number, room.data(), room.size(), &length));
  record = room.first(length < room.size() ? length : room.size());
  return PSA_SUCCESS;
}

psa_status_t write_record(std::uint32_t number, Writer& writer) {
  writer.u32(detail::crc32_of(writer.written()));
  return medium.write(medium.context, number, writer.written().data(), writer.written().size());
}

psa_status_t remove_record(std::uint32_t number) {
  const psa_status_t status = medium.remove(medium.context, number);
  return status == PSA_ERROR_DOES_NOT_EXIST ? PSA_SUCCESS : status;
}

// Reads the checksum that ends `record`.
bool is_whole(Bytes record, Reader& reader) {
  const Bytes covered = record.first(record.size() - reader.unread().size());
  return reader.u32() == detail::crc32_of(covered) && reader.status() == Status::ok;
}

psa_status_t recover() {
  std::array<std::uint8_t, note_size> room{};
  Bytes note;
  const psa_status_t status = read_record(note_number, room, note);
  if (status == PSA_ERROR_DOES_NOT_EXIST) return PSA_SUCCESS;
  // A store may report a torn record itself.
  if (status != PSA_ERROR_DATA_CORRUPT) FERRULE_PSA_TRY(status);
  Reader reader{note};
  const bool is_note = reader.u24() == note_magic;
  const std::uint8_t version = reader.u8();
  const psa_key_id_t id = reader.u32();
  if (is_note && is_whole(note, reader)) {
    FERRULE_PSA_TRY(require(version == record_version, PSA_ERROR_DATA_INVALID));
    FERRULE_PSA_TRY(remove_record(id));
  }
  return remove_record(note_number);
}

psa_status_t write_note(psa_key_id_t id) {
  std::array<std::uint8_t, note_size> room{};
  Writer writer{room};
  writer.u24(note_magic);
  writer.u8(record_version);
  writer.u32(id);
  return write_record(note_number, writer);
}

struct StoredRecord {
  psa_key_attributes_t attributes{};
  Bytes material;
};

psa_status_t read_key_record(psa_key_id_t id, Record& room, StoredRecord& stored) {
  Bytes record;
  const psa_status_t status = read_record(id, room, record);
  FERRULE_PSA_TRY(status == PSA_ERROR_DOES_NOT_EXIST ? PSA_ERROR_INVALID_HANDLE : status);
  Reader reader{record};
  const bool is_key = reader.u24() == key_magic;
  const std::uint8_t version = reader.u8();
  FERRULE_PSA_TRY(require(is_key && reader.status() == Status::ok, PSA_ERROR_DATA_CORRUPT));
  FERRULE_PSA_TRY(require(version == record_version, PSA_ERROR_DATA_INVALID));
  psa_key_attributes_t& attributes = stored.attributes;
  attributes.id = reader.u32();
  attributes.lifetime = reader.u32();
  attributes.usage = reader.u32();
  attributes.algorithm = reader.u32();
  attributes.type = reader.u16();
  attributes.bits = reader.u16();
  const std::uint32_t size = reader.u32();
  // Firmware with other settings may have stored it.
  if (size > key_capacity && record.size() == room.size()) return PSA_ERROR_NOT_SUPPORTED;
  stored.material = reader.take(size);
  FERRULE_PSA_TRY(require(is_whole(record, reader), PSA_ERROR_DATA_CORRUPT));
  return require(attributes.id == id && !PSA_KEY_LIFETIME_IS_VOLATILE(attributes.lifetime),
                 PSA_ERROR_DATA_INVALID);
}

psa_status_t load_stored(psa_key_id_t id, Key& key) {
  FERRULE_PSA_TRY(recover());
  Record room;
  StoredRecord stored;
  FERRULE_PSA_TRY(read_key_record(id, room, stored));
  key.attributes = stored.attributes;
  key.attributes.usage = with_implied_usage(stored.attributes.usage);
  psa_status_t status = PSA_ERROR_NOT_SUPPORTED;
  if (key.is_local()) {
    status = import_material(key, stored.material);
  } else if (key_devices != nullptr) {
    copy_bytes(stored.material, key.resize(stored.material.size()));
    status = key_devices->open(key);
  }
  return status == PSA_ERROR_INVALID_ARGUMENT ? PSA_ERROR_DATA_INVALID : status;
}

psa_status_t write_key_record(const Key& key, Record& room) {
  const psa_key_attributes_t& attributes = key.attributes;
  Writer writer{room};
  writer.u24(key_magic);
  writer.u8(record_version);
  writer.u32(attributes.id);
  writer.u32(attributes.lifetime);
  writer.u32(attributes.usage);
  writer.u32(attributes.algorithm);
  writer.u16(attributes.type);
  writer.u16(static_cast<std::uint16_t>(attributes.bits));
  writer.u32(static_cast<std::uint32_t>(key.size));
  writer.bytes(key.material());
  return write_record(attributes.id, writer);
}

psa_status_t save_stored(const Key& key) {
  FERRULE_PSA_TRY(recover());
  Record room;
  Bytes existing;
  psa_status_t status = read_record(key.attributes.id, room, existing);
  if (status == PSA_SUCCESS) return PSA_ERROR_ALREADY_EXISTS;
  if (status != PSA_ERROR_DOES_NOT_EXIST) return status;

  status = write_note(key.attributes.id);
  if (status == PSA_SUCCESS) status = write_key_record(key, room);
  if (status == PSA_SUCCESS) status = remove_record(note_number);
  // If undoing it fails too, the next use tries again.
  if (status != PSA_SUCCESS) recover();
  return status;
}

// A damaged key can be destroyed, which frees its identifier.
psa_status_t remove_stored(psa_key_id_t id) {
  FERRULE_PSA_TRY(recover());
  Record room;
  StoredRecord stored;
  const psa_status_t found = read_key_record(id, room, stored);
  const bool is_unusable = found == PSA_ERROR_DATA_CORRUPT || found == PSA_ERROR_DATA_INVALID ||
                           found == PSA_ERROR_NOT_SUPPORTED;
  if (!is_unusable) FERRULE_PSA_TRY(found);
  const bool is_read_only =
      PSA_KEY_LIFETIME_GET_PERSISTENCE(stored.attributes.lifetime) == PSA_KEY_PERSISTENCE_READ_ONLY;
  FERRULE_PSA_TRY(
      require(!is_read_only || found == PSA_ERROR_DATA_CORRUPT, PSA_ERROR_NOT_PERMITTED));

  // A full store must still let a key go, although a loss of power may then leave it damaged.
  const psa_status_t noted = write_note(id);
  if (noted != PSA_ERROR_INSUFFICIENT_STORAGE) FERRULE_PSA_TRY(noted);
  FERRULE_PSA_TRY(remove_record(id));
  return remove_record(note_number);
}

constexpr KeyStore record_store{&load_stored, &save_stored, &remove_stored};

}  // namespace
}  // namespace ferrule::psa

using namespace ferrule::psa;

psa_status_t ferrule_psa_set_storage(const ferrule_psa_storage_t* storage) {
  if (storage == nullptr) {
    attach(nullptr);
    return PSA_SUCCESS;
  }
  FERRULE_PSA_TRY(
      require(storage->read != nullptr && storage->write != nullptr && storage->remove != nullptr));
  medium = *storage;
  attach(&record_store);
  return recover();
}
