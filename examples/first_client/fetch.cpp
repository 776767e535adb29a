// A whole TLS client: it checks the server's chain, name and dates, sends `ask`, and gives the
// answer to `sink`.
#include <ferrule/tls/tls.hpp>

using namespace ferrule;

Status fetch(const char* name, pki::TrustAnchors roots, pki::UnixTime now, Bytes ask,
             const tls::Transport& io, Status (*sink)(Bytes)) {
  static std::uint8_t in[tls::full_record_size], out[1024], work[tls::client_scratch_size];
  const pki::ChainPolicy trust{roots, pki::all_schemes, pki::TimePolicy::at(now)};
  const tls::ClientConfig config{.versions = tls::all_client_versions,
                                 .suites = tls::all_suites,
                                 .groups = tls::all_groups,
                                 .trust = trust};
  Random random{board_entropy};
  tls::Client client{config, name, random, {in, out, work}};
  FERRULE_TRY(tls::Blocking(client, io).write(ask));
  return tls::Blocking(client, io).read_to_end(sink);
}
