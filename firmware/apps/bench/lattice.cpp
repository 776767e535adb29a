// Only signing's cost varies much with the input, so most rows time one call.
#include "ferrule/crypto/ml_dsa.hpp"
#include "ferrule/crypto/ml_kem.hpp"
#include "firmware/apps/bench/inputs.hpp"
#include "firmware/apps/bench/row.hpp"

namespace ferrule::app::bench {
namespace {

constexpr std::size_t signed_size = 32;

template <class Set>
using Seed = Buffer<Set::seed_size>;

template <class Set, std::uint32_t Inputs>
Status keygen(Meter& meter, std::uint32_t expected) {
  Checksum sum;
  detail::LatticePrivateKey<Set> key;
  for (std::uint32_t i = 0; i < Inputs; ++i) {
    const Seed<Set> seed{Input::key, i};
    FERRULE_TRY(meter.time([&] { return key.set_seed(seed, meter.route()); }));
    sum.add(key.public_key().bytes());
  }
  return sum.expect(expected);
}

// An expanded private key, with its validation. `expected` is of the public half.
template <class Set>
Status import_key(Meter& meter, std::uint32_t expected) {
  detail::LatticePrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(Seed<Set>{Input::key, 0}, meter.route()));
  FERRULE_TRY(meter.time([&] { return key.set_expanded(key.expanded(), meter.route()); }));
  Checksum sum;
  sum.add(key.public_key().bytes());
  return sum.expect(expected);
}

// Drawing the randomness is part of it, so each result is checked by decapsulating.
template <class Set, std::uint32_t Inputs>
Status encapsulate(Meter& meter, std::uint32_t /*expected*/) {
  std::uint32_t draws = 0;
  Random random{{repeatable_noise, &draws, 8}, {}, meter.route()};
  FERRULE_TRY(random.reseed());
  MlKemPrivateKey<Set> key;
  for (std::uint32_t i = 0; i < Inputs; ++i) {
    FERRULE_TRY(key.set_seed(Seed<Set>{Input::key, i}, meter.route()));
    const MlKemPublicKey<Set> peer = key.public_key();
    Buffer<Set::ciphertext_size> ciphertext;
    Buffer<Set::shared_secret_size> sent, received;
    FERRULE_TRY(meter.time([&] { return ml_kem_encapsulate(peer, random, ciphertext, sent); }));
    FERRULE_TRY(ml_kem_decapsulate(key, ciphertext, received));
    if (sent != received) return Status::self_test_failed;
  }
  return Status::ok;
}

template <class Set, std::uint32_t Inputs>
Status decapsulate(Meter& meter, std::uint32_t expected) {
  Checksum sum;
  MlKemPrivateKey<Set> key;
  for (std::uint32_t i = 0; i < Inputs; ++i) {
    FERRULE_TRY(key.set_seed(Seed<Set>{Input::key, i}, meter.route()));
    const Buffer<32> message{Input::nonce, i};
    const detail::KnownRandomness randomness{message};
    Buffer<Set::ciphertext_size> ciphertext;
    Buffer<Set::shared_secret_size> sent, received;
    FERRULE_TRY(MlKemEncapsulation<Set>{key.public_key(), randomness, ciphertext, sent}.wait());
    FERRULE_TRY(meter.time([&] { return ml_kem_decapsulate(key, ciphertext, received); }));
    sum.add(received);
  }
  return sum.expect(expected);
}

// Hedged signatures have no known answer, so each is verified.
template <class Set>
Status sign(Meter& meter, std::uint32_t /*expected*/) {
  std::uint32_t draws = 0;
  Random random{{repeatable_noise, &draws, 8}, {}, meter.route()};
  FERRULE_TRY(random.reseed());
  MlDsaPrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(Seed<Set>{Input::key}, meter.route()));
  for (std::uint32_t i = 0; i < public_key_inputs; ++i) {
    const Buffer<signed_size> message{Input::message, i};
    Buffer<Set::signature_size> signature;
    FERRULE_TRY(meter.time([&] { return ml_dsa_sign(key, message, random, signature); }));
    FERRULE_TRY(ml_dsa_verify(key.public_key(), message, signature));
  }
  return Status::ok;
}

// `expected` is of the deterministic signatures.
template <class Set, std::uint32_t Inputs>
Status verify(Meter& meter, std::uint32_t expected) {
  MlDsaPrivateKey<Set> key;
  FERRULE_TRY(key.set_seed(Seed<Set>{Input::key}, meter.route()));
  const MlDsaPublicKey<Set> signer = key.public_key();
  Checksum sum;
  for (std::uint32_t i = 0; i < Inputs; ++i) {
    const Buffer<signed_size> message{Input::message, i};
    Buffer<Set::signature_size> signature;
    FERRULE_TRY(ml_dsa_sign_deterministic(key, message, signature));
    FERRULE_TRY(meter.time([&] { return ml_dsa_verify(signer, message, signature); }));
    sum.add(signature);
  }
  return sum.expect(expected);
}

constexpr Row rows[] = {
    {"mlkem512-keygen", 0, keygen<MlKem512, 1>, 0x55fda6cc},
    {"mlkem512-encaps", 0, encapsulate<MlKem512, 1>},
    {"mlkem512-decaps", 0, decapsulate<MlKem512, 1>, 0x150a181e},
    {"mlkem768-keygen", 0, keygen<MlKem768, public_key_inputs>, 0x782381df},
    {"mlkem768-encaps", 0, encapsulate<MlKem768, public_key_inputs>},
    {"mlkem768-decaps", 0, decapsulate<MlKem768, public_key_inputs>, 0x237a6736},
    {"mlkem768-import", 0, import_key<MlKem768>, 0xc3869cf1},
    {"mlkem1024-keygen", 0, keygen<MlKem1024, 1>, 0xbee051fd, RowSet::long_set},
    {"mlkem1024-encaps", 0, encapsulate<MlKem1024, 1>, 0, RowSet::long_set},
    {"mlkem1024-decaps", 0, decapsulate<MlKem1024, 1>, 0x4dd7b915, RowSet::long_set},
    {"mldsa44-keygen", 0, keygen<MlDsa44, 1>, 0x89a1e43d},
    {"mldsa44-sign", 0, sign<MlDsa44>},
    {"mldsa44-verify", 0, verify<MlDsa44, public_key_inputs>, 0xd176cdfc},
    {"mldsa44-import", 0, import_key<MlDsa44>, 0x89a1e43d, RowSet::long_set},
    {"mldsa65-keygen", 0, keygen<MlDsa65, 1>, 0x4fd480be, RowSet::long_set},
    {"mldsa65-sign", 0, sign<MlDsa65>, 0, RowSet::long_set},
    {"mldsa65-verify", 0, verify<MlDsa65, 1>, 0x0f43aa1f, RowSet::long_set},
    {"mldsa87-keygen", 0, keygen<MlDsa87, 1>, 0x4ad8cf8a, RowSet::long_set},
    {"mldsa87-sign", 0, sign<MlDsa87>, 0, RowSet::long_set},
    {"mldsa87-verify", 0, verify<MlDsa87, 1>, 0xf1de3485, RowSet::long_set},
};

}  // namespace

std::span<const Row> lattice_rows() { return rows; }

}  // namespace ferrule::app::bench
