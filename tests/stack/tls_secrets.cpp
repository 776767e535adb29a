#include "stack/tls_secrets.hpp"

#include <algorithm>

#include "kernel/edwards/reference.hpp"
#include "kernel/weierstrass/reference.hpp"
#include "stack/derivations.hpp"
#include "support/reference.hpp"

namespace ferrule::test {
namespace {

Buffer all_sent(const Record& side) {
  Buffer wire;
  for (const Buffer& part : side.all("sent")) wire = joined(wire, part);
  return wire;
}

// The draw whose public key the side sent.
template <class PublicKeyOf>
Buffer ephemeral_key(const Record& side, std::size_t size, const PublicKeyOf& public_key_of) {
  const Buffer wire = all_sent(side);
  for (const Buffer& draw : side.all("draw")) {
    if (draw.size() != size) continue;
    // A fragment may end inside the key.
    const Buffer key = public_key_of(draw);
    for (const Bytes half : {Bytes{key}.first(16), Bytes{key}.last(16)}) {
      if (text_of(wire).find(text_of(half)) != std::string_view::npos) return draw;
    }
  }
  return {};
}

// Empty if no key was agreed.
Buffer agree_on_curve(Secrets& secrets, const Conversation& talk, const char* name) {
  const ReferenceCurve curve{name};
  const auto scalar = [&](const Buffer& draw) {
    Integer number = Integer::from_bytes(draw);
    BN_rshift(number.get(), number.get(), int(8 * curve.size - curve.bits));
    return number;
  };
  Integer product = 1;
  for (const Record* side : {&talk.client, &talk.server}) {
    const Buffer draw = ephemeral_key(
        *side, curve.size, [&](const Buffer& each) { return curve.times_generator(scalar(each)); });
    if (draw.empty()) return {};
    secrets.add("an ephemeral key", scalar(draw));
    product = product * scalar(draw);
  }
  return curve.number(curve.first_of(curve.times_generator(product)));
}

Buffer agree_by_x25519(Secrets& secrets, const Conversation& talk) {
  const auto half = [](const Buffer& key) {
    return OpensslRawKey{EVP_PKEY_X25519, key}.public_key();
  };
  const Buffer own = ephemeral_key(talk.client, 32, half),
               peers = ephemeral_key(talk.server, 32, half);
  if (own.empty() || peers.empty()) return {};
  secrets.add("an ephemeral key", own);
  secrets.add("an ephemeral key", peers);
  Buffer shared = OpensslRawKey{EVP_PKEY_X25519, own}.agree(half(peers));
  if (talk.group == &tls::x25519) return shared;

  // The ML-KEM key is sent just before the other, and the server draws its message after its key.
  const Buffer wire = all_sent(talk.client);
  const std::size_t end = text_of(wire).rfind(text_of(half(own)));
  const Buffer key_hash = reference::hash("SHA3-256", Bytes{wire}.subspan(end - 1184, 1184));
  const std::vector<Buffer> draws = talk.server.all("draw");
  const Buffer& message = *(std::find(draws.begin(), draws.end(), peers) - 1);
  secrets.add("ML-KEM's message", message);
  Buffer encapsulated = reference::hash("SHA3-512", joined(message, key_hash));
  secrets.add("ML-KEM's secret and coins", encapsulated);
  encapsulated.resize(32);
  return joined(encapsulated, shared);
}

Buffer shared_secret(Secrets& secrets, const Conversation& talk) {
  if (talk.group == nullptr) return {};
  if (talk.group == &tls::secp256r1) return agree_on_curve(secrets, talk, "prime256v1");
  if (talk.group->name[0] == 's') return agree_on_curve(secrets, talk, talk.group->name);
  return agree_by_x25519(secrets, talk);
}

// The lines of both key logs whose labels hold `part`, as the client's random and the secret.
std::vector<std::pair<Buffer, Buffer>> logged(Secrets& secrets, const Conversation& talk,
                                              const char* part) {
  std::vector<std::pair<Buffer, Buffer>> found;
  for (const Record* side : {&talk.client, &talk.server}) {
    for (const Buffer& bytes : side->all("key log")) {
      const std::string_view line = text_of(bytes), digits = line.substr(line.rfind(' ') + 1);
      if (line.find(part) == std::string_view::npos) continue;
      found.emplace_back(from_hex(line.substr(line.find(' ') + 1, 64)), from_hex(digits));
      secrets.add(std::string{line.substr(0, line.find(' '))}, found.back().second);
    }
  }
  return found;
}

std::size_t key_size_of(const tls::CipherSuite& suite) {
  return std::string_view{suite.name}.find("AES_128") != std::string_view::npos ? 16 : 32;
}

// RFC 8446, 7.1, and RFC 9147, 5.9.
class Schedule {
 public:
  explicit Schedule(const Conversation& talk)
      : hash_{talk.suite.hash->name},
        size_{talk.suite.hash->digest_size},
        key_size_{key_size_of(talk.suite)},
        prefix_{talk.is_dtls ? "dtls13" : "tls13 "} {}

  Buffer expand(const Buffer& secret, const char* label, std::size_t size = 0) const {
    return expand_label(hash_, secret, prefix_ + label, {}, size == 0 ? size_ : size);
  }
  Buffer derive(const Buffer& secret, const char* label, const Buffer& messages = {}) const {
    return expand_label(hash_, secret, prefix_ + label, reference::hash(hash_, messages), size_);
  }
  Buffer extract(const Buffer& salt, const Buffer& input) const {
    return reference::hmac(hash_, salt.empty() ? Buffer(size_) : salt,
                           input.empty() ? Buffer(size_) : input);
  }
  void add_keys(Secrets& secrets, const std::string& name, const Buffer& secret) const {
    secrets.add(name + " key", expand(secret, "key", key_size_));
    secrets.add(name + " IV", expand(secret, "iv", 12));
    secrets.add(name + " key for record numbers", expand(secret, "sn", key_size_));
    secrets.add(name + " key for Finished", expand(secret, "finished"));
  }

 private:
  const char* hash_;
  std::size_t size_, key_size_;
  std::string prefix_;
};

Buffer first_record(const Record& side) {
  const Buffer wire = all_sent(side);
  return buffer_of(Bytes{wire}.subspan(5, std::size_t{wire.at(3)} << 8 | wire.at(4)));
}

}  // namespace

void add_handshake_secrets(Secrets& secrets, const Conversation& talk) {
  const Buffer shared = shared_secret(secrets, talk);
  secrets.add("the shared secret", shared);
  if (talk.suite.kind != tls::detail::SuiteKind::tls13) return;

  const Schedule schedule{talk};
  const Buffer early = schedule.extract({}, talk.psk);
  if (!talk.psk.empty()) {
    secrets.add("the early secret", early);
    secrets.add("the salt of the handshake secret", schedule.derive(early, "derived"));
    for (const char* label : {"ext binder", "res binder"}) {
      secrets.add("the binder's secret", schedule.derive(early, label));
      schedule.add_keys(secrets, "the binder's", schedule.derive(early, label));
    }
  }
  const auto traffic = logged(secrets, talk, "HANDSHAKE_TRAFFIC");
  if (traffic.empty()) return;
  REQUIRE_EQ(shared.empty(), talk.group == nullptr);
  const Buffer handshake = schedule.extract(schedule.derive(early, "derived"), shared);
  secrets.add("the handshake secret", handshake);
  secrets.add("the salt of the master secret", schedule.derive(handshake, "derived"));
  secrets.add("the master secret", schedule.extract(schedule.derive(handshake, "derived"), {}));
  // DTLS keeps these, to answer a flight that is sent again.
  if (talk.is_dtls) return;
  for (const auto& line : traffic) schedule.add_keys(secrets, "a handshake", line.second);
  // This shows that the secrets above are those that the devices had.
  const Buffer hellos = joined(first_record(talk.client), first_record(talk.server));
  REQUIRE_EQ(schedule.derive(handshake, "c hs traffic", hellos), traffic.front().second);
}

void add_traffic_secrets(Secrets& secrets, const Conversation& talk) {
  const Schedule schedule{talk};
  (void)logged(secrets, talk, "EXPORTER");
  for (const auto& line : logged(secrets, talk, "TRAFFIC")) {
    Buffer secret = line.second;
    for (int updates = 0; updates <= 2; ++updates) {
      secrets.add("a traffic secret", secret);
      schedule.add_keys(secrets, "a traffic", secret);
      secret = schedule.expand(secret, "traffic upd");
    }
  }
  // RFC 5246, 6.3. The server's random is the draw that follows its version on the wire.
  const Buffer wire = all_sent(talk.server);
  for (const auto& [client_random, master] : logged(secrets, talk, "CLIENT_RANDOM")) {
    const std::string_view version = talk.is_dtls ? "\xfe\xfd" : "\x03\x03";
    for (const Buffer& draw : talk.server.all("draw")) {
      const std::size_t at = text_of(wire).find(std::string{version}.append(text_of(draw), 0, 24));
      if (at == std::string_view::npos) continue;
      const Buffer seed = concatenated({buffer_of(bytes_of("key expansion")),
                                        buffer_of(Bytes{wire}.subspan(at + 2, 32)), client_random});
      const std::size_t keys_size = 2 * key_size_of(talk.suite);
      secrets.add("a traffic key", prf_of_tls12(talk.suite.hash->name, master, seed, keys_size));
    }
  }
}

}  // namespace ferrule::test
