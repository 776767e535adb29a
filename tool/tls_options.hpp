// The options of `connect` and `serve` that say how to speak: versions, algorithms and sizes.
#pragma once

#include "ferrule/tls/connection.hpp"
#include "tool/command.hpp"
#include "tool/socket.hpp"

namespace ferrule::tool {

class TlsOptions {
 public:
  explicit TlsOptions(CommandLine& line);
  // After the line is parsed. Throws UsageError.
  void resolve();

  // Those of tls::all_client_versions or tls::all_server_versions that are to be spoken.
  template <class List>
  auto versions_among(const List& all) const {
    std::vector<typename List::value_type> picked;
    for (const auto* entry : all) {
      if (!version || version == entry->version) picked.push_back(entry);
    }
    return picked;
  }

  struct Export {
    std::string label;
    std::size_t size;
  };

  Transport transport = Transport::stream;
  std::optional<tls::Version> version;  // None is either version of TLS.
  std::vector<const tls::CipherSuite*> suites;
  std::vector<const tls::Group*> groups;
  std::vector<std::string_view> alpn;
  std::uint16_t record_limit = 0;
  tls::DatagramSettings datagrams;
  std::optional<Export> exported;
  double handshake_seconds = 30;

 private:
  void resolve_version();
  void resolve_datagrams();

  std::optional<std::string> tls_, dtls_, export_;
  std::vector<std::string> suite_names_, group_names_, alpn_names_;
  std::optional<std::uint32_t> record_limit_, mtu_;
  bool cid_ = false;
};

bool is_for_version_13(const tls::CipherSuite& suite);

}  // namespace ferrule::tool
