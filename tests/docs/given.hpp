// What the manual's fragments take as given: first the names that many pages use, then each page's
// own. Nothing here is defined, since the fragments are compiled and not linked.
#pragma once

#include <array>
#include <optional>

#include "engine/composed/composed.hpp"
#include "engine/software/software.hpp"
#include "every_header.hpp"  // The test writes it.
#include "job/dispatcher.hpp"

namespace given {

using namespace ferrule;

extern Bytes message, header, body, nonce, digest, received, seed, file, context;
extern MutableBytes secret, plaintext, ciphertext, output, piece, tag, signature, to_send;
extern Random random;
void do_other_work();
void log(std::string_view text);

namespace page_aead {
extern const AesKey key;
}

namespace page_ciphers {
extern const AesKey key;
extern Bytes blocks;
extern std::array<std::uint8_t, 16> iv, counter;
extern MutableBytes last_block;
}  // namespace page_ciphers

namespace page_curves {
extern const EcPrivateKey<P256> key;
extern const EcPublicKey<P256> own, peer;
bool flash_has_more();
Bytes next_chunk();
}  // namespace page_curves

namespace page_device_keys {
extern Bytes flash;
}

namespace page_edwards {
extern const Ed25519PublicKey vendor;
extern std::span<const Bytes> image_pages;
extern Bytes theirs;
}  // namespace page_edwards

namespace page_finite_field {
extern Bytes p, q, g, x, y;
}

namespace page_hashes {
extern Bytes key;
extern MutableBytes first, second;
}  // namespace page_hashes

namespace page_macs {
extern Bytes one_time_key;
}

namespace page_post_quantum {
extern Bytes stored_seed, bytes_in_flash;
void send(Bytes data);
}  // namespace page_post_quantum

namespace page_random {
extern MutableBytes nonce;
extern Bytes serial_number, entropy, personalization, additional_input, fresh_entropy;
extern int adc;
}  // namespace page_random

namespace page_rsa {
extern const RsaPrivateKey key;
extern const RsaPublicKey theirs;
extern Bytes modulus, exponent;
}  // namespace page_rsa

namespace page_sm2 {
extern const EcPrivateKey<Sm2Curve> key;
extern const EcPublicKey<Sm2Curve> public_key, peer_key, peer_ephemeral_key;
extern Bytes own_id, peer_id, peer_confirmation;
extern MutableBytes session_key;
}  // namespace page_sm2

namespace page_certificates {
extern const std::uint8_t roots_der[412], crls_der[300];
inline constexpr pki::TrustAnchors anchors{roots_der};
inline constexpr std::array schemes{&pki::ecdsa_p256_sha256};
inline constexpr pki::TimePolicy time = pki::TimePolicy::at(0);
extern const DeviceKey device_key;
extern MutableBytes file;
}  // namespace page_certificates

namespace page_tls {
extern const tls::ClientConfig config;
extern const EcPrivateKey<P256> key;
inline constexpr auto& suites = tls::all_suites;
inline constexpr auto& groups = tls::all_groups;
extern tls::Buffers buffers;
extern Bytes chain_der;
extern MutableBytes retained_ram;
std::int64_t seconds();
}  // namespace page_tls

namespace page_dtls {
extern const tls::ServerConfig config;
extern Bytes identity, key, address;
extern MutableBytes receive_buffer, send_buffer, scratch, flight, datagram;
extern tls::DatagramBuffers buffers;
extern tls::Listener listener;
extern std::optional<tls::DatagramServer> slot;
std::uint32_t milliseconds();
void wake_at(std::uint32_t time);
void send_to(Bytes data, Bytes to);
}  // namespace page_dtls

namespace page_efr32 {
#define NVIC_SystemReset() do_other_work()
}  // namespace page_efr32

namespace page_offload {
struct MyDevice;
extern const EcPrivateKey<P384> key;
extern Bytes peer_bytes;
}  // namespace page_offload

namespace page_public_key {
extern const EcPrivateKey<P256> key;
extern const EcPublicKey<P256> peer;
}  // namespace page_public_key

namespace page_simulator {
void halt(const char* reason);
}

namespace page_stm32_pka_saes {
using page_public_key::peer;
extern Bytes scalar;
}  // namespace page_stm32_pka_saes

}  // namespace given
