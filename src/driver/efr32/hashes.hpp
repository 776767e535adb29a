// SHA-1 and SHA-2, and HMAC, HKDF and PBKDF2 on them.
#pragma once

#include <new>

#include "driver/efr32/keys.hpp"
#include "driver/efr32/running_hash.hpp"
#include "kernel/sha1/sha1.hpp"
#include "kernel/sha2/sha2.hpp"

namespace ferrule::efr32 {

template <class Chip, JobKind Family>
concept HasFamily = Family == JobKind::sha1 || Family == JobKind::sha256 ||
                    (Family == JobKind::sha512 && Chip::is_vault_high);

template <class Chip>
class Hashes {
  using Transport = typename Chip::Transport;
  using Device = Exchange<Transport>;
  using Running = RunningHash<Transport>;
  using Outcome = job::Outcome;

 public:
  static constexpr std::size_t hash_state_bytes = sizeof(Running);

  template <JobKind Family>
  static bool can(const job::HashMessage<Family>& job) {
    return has(job.algorithm);
  }
  template <JobKind Family>
  static bool gains(const job::HashMessage<Family>& job) {
    return job.size() >= threshold(job.algorithm);
  }
  template <JobKind Family>
  requires HasFamily<Chip, Family>
  static Outcome perform(job::HashMessage<Family>& job) {
    if (job.parts.size() != 1) return hash_parts(job);
    const Bytes message = job.parts[0];
    Transport::hash(job.algorithm.id, message, apart(job.digest, overlap(job.digest, message)));
    return Device::outcome();
  }

  template <JobKind Family>
  static bool can(const job::HashStream<Family>& job) {
    return has(job.algorithm);
  }
  // A stream takes a command or two for every piece, so only long pieces gain. The first must stand
  // for the rest, unless the caller has said that the message is long.
  template <JobKind Family>
  static bool gains(const job::HashStream<Family>& job) {
    const std::size_t least = threshold(job.algorithm);
    return job.input.size() / 2 >= least ||
           (job.size_hint != SIZE_MAX && job.size_hint / 8 >= least);
  }
  template <JobKind Family>
  requires HasFamily<Chip, Family>
  static Outcome perform(job::HashStream<Family>& job) {
    if (job.is_first()) {
      (new (job.stream.storage) Running)->start(initial_chain<Family>(job.algorithm.id));
    }
    Running& running = *std::launder(reinterpret_cast<Running*>(job.stream.storage));
    if (!job.input.empty()) FERRULE_EFR32_TRY(running.absorb(job.algorithm, job.input));
    if (job.digest.empty()) return Outcome::done;
    const Outcome outcome = running.finish(job.algorithm, job.digest);
    running.clear(job.algorithm);
    return outcome;
  }

  // The device takes one buffer. A message in parts is joined if it is as short as those of a key
  // schedule, and otherwise left to be composed from hashes.
  static bool can(const job::Hmac& job) {
    return takes_mac_key(job.algorithm, job.key) &&
           (job.parts.size() == 1 || size_of(job.parts) <= most_joined);
  }
  static bool gains(const job::Hmac& job) {
    const std::size_t size = size_of(job.parts);
    return size + hmac_blocks * job.algorithm.block_size >= threshold(job.algorithm);
  }
  [[gnu::always_inline]] static Outcome perform(job::Hmac& job) {
    Key key;
    FERRULE_EFR32_TRY(mac_key(job.key, key));
    const bool is_whole = job.parts.size() == 1;
    const Bytes message = is_whole ? job.parts[0] : joined(job.parts);
    const bool clash = (is_whole && overlap(job.tag, message)) || overlap(job.tag, key.bytes);
    Transport::hmac(job.algorithm.id, key, message, apart(job.tag, clash));
    return Device::outcome();
  }

  // It is at least two HMACs, and one command.
  static bool can(const job::Hkdf& job) {
    const std::size_t size = job.key.secret.size();
    return has(job.algorithm) && size != 0 && size <= max_key_size &&
           job.output.size() <= most_derived;
  }
  static Outcome perform(job::Hkdf& job) requires(Chip::is_vault_high) {
    Key key;
    FERRULE_EFR32_TRY(Keys<Chip>::describe_symmetric(job.key, types(DeviceKeyType::hmac), key));
    Transport::hkdf(job.algorithm.id, key, job.salt, job.info, derived(job.output));
    return Device::outcome();
  }

  // More work would trip the device's watchdog, and each block of output is a round of iterations.
  static bool can(const job::Pbkdf2& job) {
    if (!takes_mac_key(job.algorithm, job.key) || job.output.size() > most_derived) return false;
    const std::size_t digest_size = job.algorithm.digest_size;
    const std::size_t blocks = (job.output.size() + digest_size - 1) / digest_size;
    return job.iterations <= most_iterations && job.iterations * blocks <= most_iterations;
  }
  static bool gains(const job::Pbkdf2& job) { return job.iterations > 1; }
  static Outcome perform(job::Pbkdf2& job) requires(Chip::is_vault_high) {
    Key key;
    FERRULE_EFR32_TRY(mac_key(job.key, key));
    Transport::pbkdf2(job.algorithm.id, key, job.salt, job.iterations, derived(job.output));
    return Device::outcome();
  }

 private:
  static constexpr std::size_t max_key_size = 128, most_joined = 160;
  static constexpr std::size_t most_derived = Staging::capacity - max_key_size;
  static constexpr std::size_t hmac_blocks = 6;  // About what software spends beside the message.
  static constexpr std::uint32_t most_iterations = 16384;
  static_assert(max_key_size + most_joined + max_digest_size <= Staging::capacity);

  static bool has(const HashAlgorithm& hash) {
    if (hash.id == HashId::sha384 || hash.id == HashId::sha512) return Chip::is_vault_high;
    return hash.id == HashId::sha256 || hash.id == HashId::sha224 || hash.id == HashId::sha1;
  }

  static std::size_t threshold(const HashAlgorithm& hash) {
    if (hash.id == HashId::sha1) return Chip::thresholds.sha1;
    return hash.block_size == 64 ? Chip::thresholds.sha256 : Chip::thresholds.sha512;
  }

  template <JobKind Family>
  static auto initial_chain(HashId id) {
    if constexpr (Family == JobKind::sha1) {
      return std::span{kernel::sha1_initial_chain};
    } else if constexpr (Family == JobKind::sha256) {
      return std::span{kernel::sha224_and_256_initial_chains[id != HashId::sha224]};
    } else {
      return std::span{id == HashId::sha384 ? kernel::sha384_initial_chain
                                            : kernel::sha512_initial_chain};
    }
  }

  template <JobKind Family>
  [[gnu::noinline]] static Outcome hash_parts(job::HashMessage<Family>& job) {
    Running running;
    running.start(initial_chain<Family>(job.algorithm.id));
    Outcome outcome = Outcome::done;
    for (const Bytes part : job.parts) {
      if (outcome == Outcome::done) outcome = running.absorb(job.algorithm, part);
    }
    if (outcome == Outcome::done) outcome = running.finish(job.algorithm, job.digest);
    running.clear(job.algorithm);
    return outcome;
  }

  // The device takes no output that overlaps part of an input.
  static MutableBytes apart(MutableBytes output, bool overlaps) {
    return overlaps ? Device::staging().result_for(output, output.size()) : output;
  }

  // To the device it is a key, and so whole words. A shorter output is the start of a longer one.
  static MutableBytes derived(MutableBytes output) {
    return Device::staging().result_for(output, whole_words(output.size()));
  }

  static std::size_t size_of(std::span<const Bytes> parts) {
    std::size_t size = 0;
    for (const Bytes part : parts) size += part.size();
    return size;
  }

  [[gnu::always_inline]] static Bytes joined(std::span<const Bytes> parts) {
    std::uint8_t* const start = Device::staging().take(0).data();
    std::size_t size = 0;
    for (const Bytes& part : parts) {
      copy_words_inline(part.data(), part.size(), start + size);
      size += part.size();
    }
    return Device::staging().take(size);
  }

  static bool takes_mac_key(const HashAlgorithm& hash, const job::Key& key) {
    return has(hash) && key.secret.size() <= hash.block_size;
  }

  // HMAC pads its key with zeros (RFC 2104, section 2), so the device gets one or more whole words.
  [[gnu::always_inline]] static Outcome mac_key(const job::Key& given, Key& key) {
    const std::size_t size = given.secret.size();
    const auto address = reinterpret_cast<std::uintptr_t>(given.secret.data());
    if (size != 0 && (size | address) % 4 == 0) [[likely]] {
      key = {static_cast<std::uint32_t>(size), given.secret};
      return Outcome::done;
    }
    if (given.device.owner != EngineId::none) {
      return Keys<Chip>::describe_held(given.device, types(DeviceKeyType::hmac), key);
    }
    const MutableBytes padded = Device::staging().take(size == 0 ? 4 : whole_words(size));
    copy_words(given.secret, padded.data());
    key = {static_cast<std::uint32_t>(padded.size()), padded};
    return Outcome::done;
  }
};

}  // namespace ferrule::efr32
