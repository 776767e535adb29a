#include "tls/record/record_cipher.hpp"

#include "base/memory.hpp"
#include "base/writer.hpp"

namespace ferrule::tls::detail {
namespace {

// What a record costs beside its text, as if in bytes.
constexpr std::size_t fixed_cost = 128;

std::uint32_t cycles_for(const Aead& aead, Bytes body) {
  return static_cast<std::uint32_t>((body.size() + fixed_cost) * aead.cycles_per_byte);
}

}  // namespace

Status RecordCipher::set(const TrafficKeys& keys, Route route) {
  clear();
  FERRULE_TRY(keys.aead->set_key(key_, keys.key.first(keys.aead->key_size), route));
  iv_ = keys.iv;
  aead_ = keys.aead;
  return Status::ok;
}

void RecordCipher::clear() {
  wipe(key_.storage);
  iv_.clear();
  aead_ = nullptr;
}

AeadMessage RecordCipher::message_of(Nonce& nonce, std::uint64_t number, Bytes associated_data,
                                     MutableBytes body) const {
  store_be64(&nonce[nonce.size() - 8], number);
  xor_bytes(nonce, iv_, nonce);
  return {nonce, associated_data, body.first(body.size() - aead_->tag_size),
          body.last(aead_->tag_size)};
}

Status RecordCipher::seal(std::uint64_t number, Bytes associated_data, MutableBytes body,
                          WorkBudget& budget) const {
  Nonce nonce;
  budget.spend(cycles_for(*aead_, body));
  return aead_->seal(key_, message_of(nonce, number, associated_data, body));
}

Status RecordOpener::open(std::uint64_t number, Bytes associated_data, MutableBytes body,
                          WorkBudget& budget) {
  if (body.size() < aead().tag_size) return Status::record_damaged;
  Nonce nonce;
  const AeadMessage message = message_of(nonce, number, associated_data, body);
  Status status = Status::ok;
  if (!is_opening() && message.text.size() <= affordable_size(aead(), budget)) {
    budget.spend(cycles_for(aead(), body));
    status = aead().open(key(), message);
  } else {
    if (!is_opening()) FERRULE_TRY(aead().start_opening(opening_, key(), message));
    status = opening_.poll(budget);
  }
  return status == Status::tag_mismatch ? Status::record_damaged : status;
}

void RecordOpener::clear() {
  opening_.cancel();
  RecordCipher::clear();
}

std::size_t affordable_size(const Aead& aead, const WorkBudget& budget) {
  const std::uint32_t cycles =
      budget.left() > WorkBudget::step_cycles ? budget.left() : WorkBudget::step_cycles;
  return cycles / aead.cycles_per_byte - fixed_cost;
}

AssociatedData12 associated_data_12(std::uint64_t number, ContentType type, std::uint16_t version,
                                    std::size_t text_size) {
  AssociatedData12 data{};
  Writer writer{data};
  writer.u64(number);
  writer.u8(static_cast<std::uint8_t>(type));
  writer.u16(version);
  writer.u16(static_cast<std::uint16_t>(text_size));
  return data;
}

}  // namespace ferrule::tls::detail
