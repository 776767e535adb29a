// What both roles' configurations have in common, and the checks of it.
#pragma once

#include "ferrule/base/work_budget.hpp"
#include "ferrule/tls/algorithms.hpp"
#include "ferrule/tls/credentials.hpp"
#include "ferrule/tls/options.hpp"
#include "tls/message/hello.hpp"

namespace ferrule::tls::detail {

enum class Role : std::uint8_t { client, server };

inline constexpr std::size_t min_record_limit = 64;  // RFC 8449, section 4.

struct Settings {
  template <class Config>
  Settings(Role own_role, const Config& config)
      : role{own_role},
        record_limit{config.record_limit},
        route{config.route},
        budget{config.budget},
        suites{config.suites},
        groups{config.groups},
        alpn{config.alpn},
        identities{config.identities},
        trust{config.trust},
        datagrams{config.datagrams},
        observer{config.observer},
        key_log{config.key_log} {}

  Status check(std::span<const Psk> psks) const;

  // Whether the suite is of that version, and allowed in it.
  bool allows(const CipherSuite& suite, Version version) const;

  Role role;
  std::uint16_t record_limit;
  Route route;
  WorkBudget budget;
  CipherSuites suites;
  Groups groups;
  std::span<const std::string_view> alpn;
  std::span<const Identity> identities;
  const Trust& trust;
  const DatagramSettings& datagrams;
  const CertificateObserver& observer;
  const KeyLog& key_log;
};

// A role's code for the listed versions of one transport; null for one that is not to be spoken.
template <class Code>
struct Versions {
  // A version counts only if `can_use(suite, version)` holds for some suite.
  template <class Listed, class Test>
  Status pick(Listed listed, CipherSuites suites, Test can_use) {
    Status status = Status::no_versions_listed;
    for (const auto* entry : listed) {
      const Version version = entry->version;
      if (version != version_13(is_datagram) && version != version_12(is_datagram)) continue;
      status = Status::no_suites_listed;
      for (const CipherSuite* suite : suites) {
        if (can_use(*suite, version)) (is_13(version) ? v13 : v12) = entry->code;
      }
    }
    return v13 != nullptr || v12 != nullptr ? Status::ok : status;
  }

  Generations generations() const { return {v13 != nullptr, v12 != nullptr, is_datagram}; }
  // For a version that was chosen from generations().
  // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.UndefReturn): the analyser does not see that.
  const Code& of(Version version) const { return is_13(version) ? *v13 : *v12; }

  bool is_datagram = false;
  const Code* v13 = nullptr;
  const Code* v12 = nullptr;
};

constexpr bool uses_psk(SuiteKind kind) {
  return kind == SuiteKind::psk || kind == SuiteKind::ecdhe_psk;
}

// RFC 8422, 5.1.1. Zero for a key that is on no such curve.
constexpr std::uint16_t curve_code_of(pki::KeyType type) {
  switch (type) {
    case pki::KeyType::p256: return 0x0017;
    case pki::KeyType::p384: return 0x0018;
    case pki::KeyType::p521: return 0x0019;
    default: return 0;
  }
}

// The leaf, if the identity is fit to be sent.
Result<pki::Certificate> leaf_of(const Identity& identity);

}  // namespace ferrule::tls::detail
