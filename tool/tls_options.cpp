#include "tool/tls_options.hpp"

#include <algorithm>
#include <charconv>

#include "tool/spelling.hpp"
#include "tool/waiting.hpp"

namespace ferrule::tool {
namespace {

constexpr std::uint32_t longest_udp_payload = 65507;

// The names that OpenSSL and the rest of this command have for the curves.
std::string iana_name(const std::string& name) {
  for (const std::string bits : {"256", "384", "521"}) {
    if (is_same_name(name, "p" + bits)) return "secp" + bits + "r1";
  }
  return name == "prime256v1" ? "secp256r1" : name;
}

template <class List>
std::string names_in(const List& all) {
  std::string names;
  for (const auto* item : all) names.append(names.empty() ? "" : ", ").append(item->name);
  return names;
}

// Those named, in that order, or else all.
template <class List>
auto pick(const List& all, const std::vector<std::string>& names, const std::string& what) {
  std::vector<typename List::value_type> picked;
  for (const std::string& name : names) {
    const auto found = std::find_if(all.begin(), all.end(), [&](const auto* item) {
      return is_same_name(item->name, iana_name(name));
    });
    if (found == all.end()) {
      throw UsageError{std::string{"there is no "}.append(what).append(" '").append(name).append(
          "' among " + names_in(all))};
    }
    if (std::find(picked.begin(), picked.end(), *found) == picked.end()) picked.push_back(*found);
  }
  if (picked.empty()) picked.assign(all.begin(), all.end());
  return picked;
}

std::uint16_t size_within(const std::string& option, std::uint32_t size, std::size_t least,
                          std::size_t most) {
  if (size >= least && size <= most) return static_cast<std::uint16_t>(size);
  throw UsageError{option + " takes " + std::to_string(least) + " to " + std::to_string(most) +
                   " bytes"};
}

TlsOptions::Export parse_export(const std::string& text) {
  const std::size_t colon = text.rfind(':');
  const char* const end = text.data() + text.size();
  std::uint32_t size = 0;
  if (colon == std::string::npos || colon == 0 ||
      std::from_chars(text.data() + colon + 1, end, size).ptr != end) {
    throw UsageError{"--export '" + text + "' is not LABEL:LENGTH, such as EXPORTER-test:32"};
  }
  return {text.substr(0, colon), size_within("--export", size, 1, 4096)};
}

}  // namespace

// Only the older suites have a key exchange in their names.
bool is_for_version_13(const tls::CipherSuite& suite) {
  return std::string_view{suite.name}.find("_WITH_") == std::string_view::npos;
}

TlsOptions::TlsOptions(CommandLine& line) {
  line.optional("--tls", tls_, "Speak only this version of TLS: 1.2 or 1.3", "VERSION");
  line.optional("--dtls", dtls_, "Speak DTLS, over UDP: 1.2 or 1.3", "VERSION");
  line.optional("--suite", suite_names_, "May repeat, the best first: " + names_in(tls::all_suites),
                "IANA_NAME");
  line.optional("--group", group_names_, "May repeat, the best first: " + names_in(tls::all_groups),
                "NAME");
  line.optional("--alpn", alpn_names_, "A protocol, such as http/1.1; may repeat", "NAME");
  line.optional("--record-limit", record_limit_, "Ask for records of at most this many bytes", "N");
  line.optional("--mtu", mtu_, "DTLS: the longest datagram to send (1200)", "N");
  line.flag("--cid", cid_, "DTLS: negotiate Connection ID");
  line.optional("--export", export_, "Print this much keying material on standard error",
                "LABEL:LENGTH");
  line.optional("--timeout", handshake_seconds, "The longest that a handshake may take (30)",
                "SECONDS");
}

void TlsOptions::resolve() {
  check_seconds("--timeout", handshake_seconds);
  suites = pick(tls::all_suites, suite_names_, "suite");
  groups = pick(tls::all_groups, group_names_, "group");
  alpn.assign(alpn_names_.begin(), alpn_names_.end());
  if (record_limit_) record_limit = size_within("--record-limit", *record_limit_, 64, 16384);
  if (export_) exported = parse_export(*export_);
  resolve_version();
  resolve_datagrams();
}

void TlsOptions::resolve_version() {
  using tls::Version;
  if (tls_ && dtls_) throw UsageError{"give --tls or --dtls, not both"};
  const auto suits = [&](bool is_13) {
    return std::any_of(suites.begin(), suites.end(),
                       [=](const auto* suite) { return is_for_version_13(*suite) == is_13; });
  };
  const std::optional<std::string> number = dtls_ ? dtls_ : tls_;
  if (!number) {
    if (suits(true) != suits(false)) version = suits(true) ? Version::tls13 : Version::tls12;
    return;
  }
  if (number != "1.2" && number != "1.3") {
    throw UsageError{"there is no version '" + *number + "' here, only 1.2 and 1.3"};
  }
  const bool is_13 = number == "1.3";
  if (!suits(is_13)) throw UsageError{names_in(suites) + " is not for version " + *number};
  if (!is_13 && groups == std::vector{&tls::x25519_ml_kem768}) {
    throw UsageError{names_in(groups) + " is not for version 1.2"};
  }
  if (dtls_) {
    transport = Transport::datagram;
    version = is_13 ? Version::dtls13 : Version::dtls12;
  } else {
    version = is_13 ? Version::tls13 : Version::tls12;
  }
}

void TlsOptions::resolve_datagrams() {
  if (!dtls_ && (mtu_ || cid_)) throw UsageError{"--mtu and --cid need --dtls"};
  datagrams.first_timeout = 400;
  datagrams.longest_timeout = 3000;
  datagrams.max_retransmissions = UINT8_MAX;  // --timeout says when to give up.
  if (mtu_) {
    datagrams.mtu =
        size_within("--mtu", *mtu_, tls::DatagramSettings::min_mtu, longest_udp_payload);
  }
  if (cid_) datagrams.connection_id_size = 8;
  const bool names_ccm8 =
      !suite_names_.empty() &&
      std::find(suites.begin(), suites.end(), &tls::tls13_aes128_ccm8_sha256) != suites.end();
  if (names_ccm8) datagrams.ccm8_forgery_limit = 128;
}

}  // namespace ferrule::tool
